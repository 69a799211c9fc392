package org.inlay.core.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.regex.Pattern;
import org.inlay.core.StorageException;
import org.inlay.core.storage.FetchedBytes;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.Storage;
import org.jspecify.annotations.Nullable;

/** A folder on a web server. Every request is a GET, as a signed address allows no other. */
final class HttpStorage extends WebStorage {
  /** How S3, Google Cloud Storage and Azure word their refusal of a signed address that is old. */
  private static final Pattern EXPIRED =
      Pattern.compile(
          "ExpiredToken|Request has expired|Signature not valid in the specified time frame");

  HttpStorage(RemoteUri root, Executor workers) {
    super(root, workers);
  }

  @Override
  @Nullable FetchedBytes get(String name, Map<String, String> headers, WebResponse.Reader reader)
      throws IOException {
    return new WebRequest(root.resolve(name), answer -> reader.read(checked(name, answer)))
        .send(headers);
  }

  private WebResponse checked(String name, WebResponse answer) throws IOException {
    int status = answer.status();
    if (isFailure(status)) {
      throw new StorageException(location(name), meaningOf(answer) + " (HTTP " + status + ")");
    }
    if (status < 300
        && answer.header("Content-Encoding").matches("(?i).*(gzip|deflate|br|zstd).*")) {
      throw new StorageException(
          location(name), "the server compresses the file; it must send it as it is");
    }
    return answer;
  }

  /** The server's own words are not repeated, since some hold the request's signature. */
  private static String meaningOf(WebResponse failure) throws IOException {
    if (EXPIRED.matcher(new String(failure.body().readNBytes(4096), UTF_8)).find()) {
      return "the address's token or signature has expired";
    }
    return switch (failure.status()) {
      case 401, 403 -> "access is denied";
      case 407 -> "the proxy wants a valid user and password";
      default -> "the request failed";
    };
  }

  @Override
  public Storage folder(String name) throws IOException {
    return new HttpStorage(root.resolve(name), workers());
  }

  @Override
  public boolean canList() {
    return false;
  }

  @Override
  public List<FileInfo> list(String folder) throws IOException {
    throw cannot("list");
  }

  @Override
  public List<String> children() throws IOException {
    throw cannot("list");
  }

  @Override
  public void write(String name, Content content) throws IOException {
    throw cannot("write");
  }

  @Override
  public void delete(String name) throws IOException {
    throw cannot("delete");
  }

  private StorageException cannot(String verb) {
    return new StorageException(location(""), "HTTP offers no way to " + verb + " files");
  }
}
