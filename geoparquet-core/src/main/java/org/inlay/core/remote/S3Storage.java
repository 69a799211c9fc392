package org.inlay.core.remote;

import java.io.EOFException;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executor;
import org.inlay.core.storage.Fetched;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.RemoteStorage;
import org.inlay.core.storage.Storage;
import org.inlay.core.storage.StorageException;
import org.inlay.core.storage.Traffic;
import org.inlay.core.storage.Workers;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.ResponseTransformer;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The objects below a prefix of an S3 bucket. */
final class S3Storage implements RemoteStorage {
  private static final int NOT_MODIFIED = 304;
  private static final int NOT_FOUND = 404;

  /** No such object, not that version of it, or one that has no such range. */
  private static final Set<Integer> GONE = Set.of(NOT_FOUND, 412, 416);

  private final Address root;
  private final S3Client client;
  private final S3Settings settings;
  private final @Nullable String payer;
  private final Executor workers;

  private S3Storage(Address root, S3Client client, S3Settings settings, Executor workers)
      throws IOException {
    this.root = root;
    this.client = client;
    this.settings = settings;
    this.payer = settings.payer();
    this.workers = workers;
  }

  static RemoteStorage open(Address root, S3Settings settings) throws IOException {
    return new S3Storage(root, settings.client(), settings, Workers.forRequests());
  }

  @Override
  public String location(String name) {
    return root.locationOf(name);
  }

  @Override
  public Executor workers() {
    return workers;
  }

  @Override
  public List<FileInfo> list(String folder) throws IOException {
    String prefix = root.resolve(folder).folderPath();
    List<FileInfo> files = new ArrayList<>();
    try {
      for (ListObjectsV2Response page : pages(prefix, null)) {
        requireWhole(page);
        for (S3Object object : page.contents()) {
          if (isVisible(object.key().substring(prefix.length()))) {
            String name = object.key().substring(root.folderPath().length());
            files.add(version(name, object.size(), object.lastModified(), object.eTag()));
          }
        }
      }
      return files;
    } catch (SdkException e) {
      throw fault(folder, e);
    }
  }

  @Override
  public List<String> children() throws IOException {
    String prefix = root.folderPath();
    List<String> keys = new ArrayList<>();
    try {
      for (ListObjectsV2Response page : pages(prefix, "/")) {
        requireWhole(page);
        page.contents().forEach(object -> keys.add(object.key()));
        page.commonPrefixes().forEach(folder -> keys.add(folder.prefix()));
      }
    } catch (SdkException e) {
      throw fault("", e);
    }
    return keys.stream()
        .map(key -> key.substring(prefix.length()).replaceFirst("/$", ""))
        .filter(S3Storage::isVisible)
        .distinct()
        .sorted()
        .toList();
  }

  /** The SDK takes an empty answer for an empty page, and a missing token for the last one. */
  private void requireWhole(ListObjectsV2Response page) throws StorageException {
    if (page.isTruncated() == null
        || (page.isTruncated() && page.nextContinuationToken() == null)) {
      throw new StorageException(location(""), "the listing is incomplete");
    }
  }

  /** Consoles and Hadoop mark a folder with an empty object whose key ends in a slash. */
  private static boolean isVisible(String name) {
    return Arrays.stream(name.split("/", -1))
        .noneMatch(part -> part.isEmpty() || Storage.isHidden(part));
  }

  private Iterable<ListObjectsV2Response> pages(String prefix, @Nullable String delimiter) {
    return client.listObjectsV2Paginator(
        list ->
            list.bucket(root.authority())
                .prefix(prefix)
                .delimiter(delimiter)
                .encodingType(EncodingType.URL)
                .requestPayer(payer));
  }

  @Override
  public @Nullable FileInfo stat(String name) throws IOException {
    String key = key(name);
    try {
      HeadObjectResponse head =
          client.headObject(ask -> ask.bucket(root.authority()).key(key).requestPayer(payer));
      return version(name, head.contentLength(), head.lastModified(), head.eTag());
    } catch (SdkException e) {
      if (status(e) == NOT_FOUND) {
        return null;
      }
      throw fault(name, e);
    }
  }

  @Override
  public Fetched fetch(FileInfo file, long offset, int length) throws IOException {
    GetObjectRequest request =
        get(file.name()).range(RangeAnswer.header(offset, length)).ifMatch(file.etag()).build();
    ResponseTransformer<GetObjectResponse, Fetched> reader =
        (head, body) -> {
          RangeAnswer answer =
              RangeAnswer.of(head.contentRange(), bodyLength(head), offset, file.size());
          if (answer == null) {
            body.abort();
            throw RangeAnswer.refusal(location(file.name()));
          }
          long present = Math.max(0, Math.min(length, answer.fileSize() - offset));
          return new Fetched(
              version(file.name(), answer.fileSize(), head.lastModified(), head.eTag()),
              present == 0 ? new byte[0] : read(body, answer.skip(), (int) present));
        };
    try {
      return client.getObject(request, reader);
    } catch (SdkException e) {
      throw GONE.contains(status(e))
          ? StorageException.gone(location(file.name()))
          : fault(file.name(), e);
    }
  }

  @Override
  public @Nullable Fetched readIfChanged(String name, @Nullable FileInfo known, Traffic traffic)
      throws IOException {
    GetObjectRequest request = get(name).ifNoneMatch(known == null ? null : known.etag()).build();
    ResponseTransformer<GetObjectResponse, Fetched> reader =
        (head, body) -> {
          long size = bodyLength(head);
          if (size < 0 || size > Storage.largestBuffer()) {
            body.abort();
            throw new StorageException(location(name), "too large for this heap");
          }
          traffic.count(size);
          return new Fetched(
              version(name, size, head.lastModified(), head.eTag()), read(body, 0, (int) size));
        };
    try {
      return client.getObject(request, reader);
    } catch (SdkException e) {
      if (known != null && status(e) == NOT_MODIFIED) {
        return Fetched.unchanged(known);
      }
      if (status(e) == NOT_FOUND) {
        return null;
      }
      throw fault(name, e);
    }
  }

  private static long bodyLength(GetObjectResponse head) {
    return Objects.requireNonNullElse(head.contentLength(), -1L);
  }

  /** The SDK retries a fault in the body only when told to. */
  private static byte[] read(AbortableInputStream body, long skip, int length) {
    try {
      body.skipNBytes(skip);
      byte[] bytes = new byte[length];
      if (body.readNBytes(bytes, 0, length) < length) {
        throw new EOFException();
      }
      return bytes;
    } catch (IOException e) {
      throw RetryableException.create("the answer stalled or was cut short");
    }
  }

  private GetObjectRequest.Builder get(String name) throws IOException {
    return GetObjectRequest.builder().bucket(root.authority()).key(key(name)).requestPayer(payer);
  }

  @Override
  public void write(String name, Content content) throws IOException {
    try (S3Upload upload = new S3Upload(client, root.authority(), key(name), payer)) {
      content.writeTo(upload.stream());
      upload.commit();
    } catch (SdkException e) {
      throw fault(name, e);
    }
  }

  @Override
  public void delete(String name) throws IOException {
    String key = key(name);
    try {
      client.deleteObject(ask -> ask.bucket(root.authority()).key(key).requestPayer(payer));
    } catch (SdkException e) {
      throw fault(name, e);
    }
  }

  @Override
  public Storage folder(String name) throws IOException {
    return new S3Storage(root.resolve(name), client, settings, workers);
  }

  private String key(String name) throws IOException {
    return root.resolve(name).plainPath();
  }

  /** In the form that listings and headers share: whole seconds, and a tag in quotes. */
  private static FileInfo version(
      String name, long size, @Nullable Instant modified, @Nullable String etag) {
    String quoted = etag == null || etag.endsWith("\"") ? etag : '"' + etag + '"';
    return new FileInfo(
        name, size, modified == null ? 0 : modified.getEpochSecond() * 1000, quoted);
  }

  private static int status(SdkException e) {
    return e instanceof S3Exception answer ? answer.statusCode() : 0;
  }

  /** The server's own words are left out, since some repeat the request's credentials. */
  private IOException fault(String name, SdkException e) {
    if (e instanceof AbortedException) {
      return Workers.interrupted();
    }
    if (e.getCause() instanceof StorageException own) {
      return own;
    }
    if (!(e instanceof S3Exception answer)) {
      return new StorageException(
          location(name), String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
    }
    String code = answer.awsErrorDetails() == null ? null : answer.awsErrorDetails().errorCode();
    String remedy =
        switch (answer.statusCode()) {
          case 301, 307, 400 -> "; check s3_region, s3_endpoint and s3_path_style";
          case 401, 403 -> "; access is denied with s3_auth=" + settings.auth();
          default -> "";
        };
    return new StorageException(
        location(name),
        "S3 answered HTTP " + answer.statusCode() + (code == null ? "" : " " + code) + remedy);
  }
}
