package org.inlay.core.remote;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import org.apache.hc.core5.http.HttpStatus;
import org.inlay.core.StorageException;
import org.inlay.core.memory.MemoryBudget;
import org.inlay.core.storage.FetchedBytes;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.IoCounters;
import org.jspecify.annotations.Nullable;

/** Reads files with HTTP's range and conditional requests, which web servers and S3 both answer. */
abstract class WebStorage extends AddressedStorage {
  /** No such file, not that version of it, or one that has no such range. */
  private static final Set<Integer> GONE = Set.of(404, 410, 412, 416);

  /** Up to this size, a file is read from its start when the server ignores Range. */
  private static final int WHOLE_FILE_LIMIT = 16 << 20;

  private static final int PIECE = 64 << 10;

  private static final Pattern CONTENT_RANGE =
      Pattern.compile("(?i)bytes (\\d{1,18})-\\d{1,18}/(\\d{1,18}|\\*)");

  WebStorage(RemoteUri root, Executor workers) {
    super(root, workers);
  }

  /** Sends a GET and gives the answer to the reader, unless its status {@link #isFailure}. */
  abstract @Nullable FetchedBytes get(
      String name, Map<String, String> headers, WebResponse.Reader reader) throws IOException;

  static boolean isFailure(int status) {
    return !GONE.contains(status) && status != 200 && status != 206 && status != 304;
  }

  @Override
  public @Nullable FileInfo stat(String name) throws IOException {
    FetchedBytes first = range(new FileInfo(name, -1, 0, null), 0, 1);
    return first == null ? null : first.version();
  }

  @Override
  public final FetchedBytes fetch(FileInfo file, long offset, int length) throws IOException {
    FetchedBytes part = range(file, offset, length);
    if (part == null) {
      throw StorageException.gone(location(file.name()));
    }
    return part;
  }

  private @Nullable FetchedBytes range(FileInfo file, long offset, int length) throws IOException {
    Map<String, String> headers = new HashMap<>();
    headers.put("Range", "bytes=" + offset + "-" + (offset + length - 1));
    // If-Match compares strongly, so a weak tag would never pass it.
    if (file.etag() != null && file.etag().startsWith("\"")) {
      headers.put("If-Match", file.etag());
    }
    return get(
        file.name(),
        headers,
        answer -> GONE.contains(answer.status()) ? null : readRange(answer, file, offset, length));
  }

  /** The file's expected size stands in for one that the server does not state. */
  private FetchedBytes readRange(WebResponse answer, FileInfo file, long offset, int length)
      throws IOException {
    Matcher range = CONTENT_RANGE.matcher(answer.header("Content-Range"));
    boolean partial = answer.status() == HttpStatus.SC_PARTIAL_CONTENT && range.matches();
    String stated = partial ? range.group(2) : answer.header("Content-Length");
    long size = stated.matches("\\d{1,18}") ? Long.parseLong(stated) : file.size();
    long start = partial ? Long.parseLong(range.group(1)) : 0;
    boolean smallAndWhole = answer.status() == HttpStatus.SC_OK && size <= WHOLE_FILE_LIMIT;
    if (!(partial || smallAndWhole) || size < 0 || start > offset) {
      throw new StorageException(
          location(file.name()), "the server does not honour Range requests, which Parquet needs");
    }
    byte[] bytes = new byte[(int) Math.max(0, Math.min(length, size - offset))];
    answer.body().skipNBytes(Math.min(offset, size) - start);
    if (answer.body().readNBytes(bytes, 0, bytes.length) < bytes.length) {
      throw new EOFException();
    }
    return new FetchedBytes(answer.version(file.name(), size), bytes);
  }

  @Override
  public final @Nullable FetchedBytes readIfChanged(
      String name, @Nullable FileInfo known, IoCounters counters) throws IOException {
    Map<String, String> headers = new HashMap<>(Map.of("Cache-Control", "no-cache"));
    if (known != null && known.etag() != null) {
      headers.put("If-None-Match", known.etag());
    }
    return get(
        name,
        headers,
        answer -> {
          boolean same = answer.status() == HttpStatus.SC_NOT_MODIFIED;
          if (same || GONE.contains(answer.status())) {
            counters.count(0);
            return same && known != null ? FetchedBytes.unchanged(known) : null;
          }
          byte[] bytes = readAll(name, answer.body());
          counters.count(bytes.length);
          return new FetchedBytes(tagged(answer.version(name, bytes.length), bytes), bytes);
        });
  }

  /** The length may be unstated or untrue, so memory is reserved as the bytes arrive. */
  private byte[] readAll(String name, InputStream body) throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    try (var memory = MemoryBudget.shared().open(location(name), "reading it")) {
      for (byte[] piece = body.readNBytes(PIECE);
          piece.length > 0;
          piece = body.readNBytes(PIECE)) {
        // The buffer grows by doubling, and is copied at the end.
        memory.resize(3L * (all.size() + piece.length));
        all.writeBytes(piece);
      }
      return all.toByteArray();
    }
  }

  /** Last-Modified counts whole seconds, so without an ETag the contents name the version. */
  private static FileInfo tagged(FileInfo version, byte[] contents) {
    if (version.etag() != null) {
      return version;
    }
    CRC32C checksum = new CRC32C();
    checksum.update(contents);
    String tag = "W/\"" + checksum.getValue() + "\"";
    return new FileInfo(version.name(), version.size(), version.modified(), tag);
  }
}
