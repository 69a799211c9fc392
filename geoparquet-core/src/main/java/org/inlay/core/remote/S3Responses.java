package org.inlay.core.remote;

import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import org.inlay.core.StorageException;
import org.inlay.core.storage.FetchedBytes;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.IoThreads;
import org.inlay.core.storage.RemoteStorage;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.core.exception.ApiCallTimeoutException;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Turns what the SDK returns and throws into Inlay's terms. */
final class S3Responses {
  private S3Responses() {}

  /** Reads an object, and hangs up on any rest of it, which closing the body would download. */
  static Optional<FetchedBytes> read(
      SdkHttpResponse head, AbortableInputStream body, WebResponse.Reader reader)
      throws StorageException {
    WebResponse answer =
        new WebResponse(
            head.statusCode(),
            name -> {
              String value = head.firstMatchingHeader(name).orElse(null);
              return name.equals("ETag") ? quoted(value) : value;
            },
            body);
    try {
      FetchedBytes bytes = reader.read(answer);
      answer.drain();
      return Optional.ofNullable(bytes);
    } catch (StorageException e) {
      throw e;
    } catch (IOException e) {
      // The SDK retries a fault in the body only when told to.
      throw RetryableException.create("the answer stalled or was cut short");
    } finally {
      body.abort();
    }
  }

  /** In the form that listings and headers share: whole seconds, and a tag in quotes. */
  static FileInfo version(
      String name, long size, @Nullable Instant modified, @Nullable String etag) {
    return new FileInfo(
        name, size, modified == null ? 0 : modified.getEpochSecond() * 1000, quoted(etag));
  }

  private static @Nullable String quoted(@Nullable String etag) {
    return etag == null || etag.endsWith("\"") ? etag : '"' + etag + '"';
  }

  static int status(SdkException e) {
    return e instanceof S3Exception answer ? answer.statusCode() : 0;
  }

  /** The server's own words are left out, since some repeat the request's credentials. */
  static IOException fault(String location, String auth, SdkException e) {
    if (e instanceof AbortedException) {
      return IoThreads.interrupted();
    }
    if (e instanceof ApiCallTimeoutException) {
      return RemoteStorage.pastDeadline(location);
    }
    if (e.getCause() instanceof StorageException own) {
      return own;
    }
    if (!(e instanceof S3Exception answer)) {
      return new StorageException(
          location, String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
    }
    String code = answer.awsErrorDetails() == null ? null : answer.awsErrorDetails().errorCode();
    if ("ExpiredToken".equals(code) || "TokenRefreshRequired".equals(code)) {
      String renewed =
          auth.equals("keys") ? "the keys and s3_session_token" : "the AWS credentials";
      return new StorageException(location, "the session token has expired; renew " + renewed);
    }
    String remedy =
        switch (answer.statusCode()) {
          case 301, 307, 400 ->
              "InvalidToken".equals(code)
                  ? "; check the session token"
                  : "; check s3_region, s3_endpoint and s3_path_style";
          case 407 -> "; the proxy wants a valid user and password";
          case 401, 403 -> "; access is denied with s3_auth=" + auth;
          default -> "";
        };
    return new StorageException(
        location,
        "S3 answered HTTP " + answer.statusCode() + (code == null ? "" : " " + code) + remedy);
  }
}
