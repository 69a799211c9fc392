package org.inlay.core.remote;

import static org.inlay.core.remote.S3Responses.status;
import static org.inlay.core.remote.S3Responses.version;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import org.inlay.core.storage.FetchedBytes;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.IoThreads;
import org.inlay.core.storage.RemoteStorage;
import org.inlay.core.storage.Storage;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;

/** The objects below a prefix of an S3 bucket. */
final class S3Storage extends WebStorage {
  private static final int NOT_FOUND = 404;
  private static final int NOT_IMPLEMENTED = 501;

  /** The object has been deleted, is being written by another, or is not the expected version. */
  private static final Set<Integer> OVERTAKEN = Set.of(NOT_FOUND, 409, 412);

  private final S3Client client;
  private final S3Settings settings;
  private final boolean ownsClient;

  private S3Storage(
      RemoteUri root, S3Client client, S3Settings settings, Executor workers, boolean ownsClient) {
    super(root, workers);
    this.client = client;
    this.settings = settings;
    this.ownsClient = ownsClient;
  }

  static RemoteStorage open(RemoteUri root, S3Settings settings) throws IOException {
    return new S3Storage(root, settings.client(), settings, IoThreads.forRequests(), true);
  }

  @Override
  public List<FileInfo> list(String folder) throws IOException {
    return call(folder, key -> new S3Listing(client, root).files(folder));
  }

  @Override
  public List<String> children() throws IOException {
    return call("", key -> new S3Listing(client, root).children());
  }

  @Override
  public @Nullable FileInfo stat(String name) throws IOException {
    String key = key(name);
    try {
      HeadObjectResponse head =
          client.headObject(
              ask ->
                  ask.bucket(root.authority())
                      .key(key)
                      .overrideConfiguration(RetryPolicy::limitRead));
      return version(name, head.contentLength(), head.lastModified(), head.eTag());
    } catch (SdkException e) {
      if (status(e) == NOT_FOUND) {
        return null;
      }
      // The answer to a HEAD has no body to say why it is refused, so a GET asks again.
      if (status(e) == 400 || status(e) == 403) {
        return super.stat(name);
      }
      throw fault(name, e);
    }
  }

  @Override
  @Nullable FetchedBytes get(String name, Map<String, String> headers, WebResponse.Reader reader)
      throws IOException {
    settings.checkEndpoint();
    GetObjectRequest request =
        GetObjectRequest.builder()
            .bucket(root.authority())
            .key(allowed(name).plainPath())
            .overrideConfiguration(RetryPolicy::limitRead)
            .range(headers.get("Range"))
            .ifMatch(headers.get("If-Match"))
            .ifNoneMatch(headers.get("If-None-Match"))
            .build();
    try {
      return client
          .getObject(
              request, (head, body) -> S3Responses.read(head.sdkHttpResponse(), body, reader))
          .orElse(null);
    } catch (SdkException e) {
      if (status(e) < 300 || isFailure(status(e))) {
        throw fault(name, e);
      }
      return reader.read(new WebResponse(status(e), header -> null, InputStream.nullInputStream()));
    }
  }

  @Override
  public void write(String name, Content content) throws IOException {
    try {
      upload(name, content, null, null);
    } catch (SdkException e) {
      throw fault(name, e);
    }
  }

  /**
   * Some services ignore the condition of a write and some reject it, so it is tested first too.
   */
  @Override
  public boolean replace(String name, @Nullable FileInfo expected, Content content)
      throws IOException {
    if (!isVersion(name, expected)) {
      return false;
    }
    try {
      upload(
          name, content, expected == null ? null : expected.etag(), expected == null ? "*" : null);
      return true;
    } catch (SdkException e) {
      if (status(e) == NOT_IMPLEMENTED) {
        return super.replace(name, expected, content);
      }
      if (OVERTAKEN.contains(status(e))) {
        return false;
      }
      throw fault(name, e);
    }
  }

  private void upload(
      String name, Content content, @Nullable String ifMatch, @Nullable String ifNoneMatch)
      throws IOException {
    try (S3Upload upload = new S3Upload(client, root.authority(), key(name))) {
      content.writeTo(upload.stream());
      upload.commit(ifMatch, ifNoneMatch);
    }
  }

  @Override
  public void delete(String name) throws IOException {
    call(name, key -> client.deleteObject(ask -> ask.bucket(root.authority()).key(key)));
  }

  @Override
  public Storage folder(String name) throws IOException {
    return new S3Storage(root.resolve(name), client, settings, workers(), false);
  }

  /** Ends whatever renews the credentials. The connections are shared, so reads still finish. */
  @Override
  public void close() {
    if (ownsClient) {
      client.close();
    }
  }

  private <T> T call(String name, IoThreads.Task<String, T> request) throws IOException {
    try {
      return request.apply(key(name));
    } catch (SdkException e) {
      throw fault(name, e);
    }
  }

  private IOException fault(String name, SdkException e) {
    return S3Responses.fault(location(name), settings.auth(), e);
  }

  private String key(String name) throws IOException {
    return root.resolve(name).plainPath();
  }
}
