package org.inlay.core.storage;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A folder of files on a local disk, a web server or an object store, which can be listed and read
 * by range. Names are relative to its root and use forward slashes. Thread-safe.
 */
public interface Storage extends AutoCloseable {

  /** The file's place for use in messages; the empty name gives the root's. */
  String location(String name);

  /** Where it cannot, as over HTTP, the index is the only list of a dataset's files. */
  default boolean canList() {
    return true;
  }

  /** Every file below a folder ("" for the root), leaving out those that {@link #isHidden}. */
  List<FileInfo> list(String folder) throws IOException;

  /** The names of the files and folders directly in the root that are not hidden. */
  List<String> children() throws IOException;

  /** Null where the name is not that of a file. */
  @Nullable FileInfo stat(String name) throws IOException;

  /** Reads exactly this range of this version of the file, or fails. */
  byte[] read(FileInfo file, long offset, int length, IoCounters io) throws IOException;

  /** All of a file, unless it is still the known version; null where there is no such file. */
  default @Nullable FetchedBytes readIfChanged(String name, @Nullable FileInfo known, IoCounters io)
      throws IOException {
    FileInfo file = stat(name);
    if (file == null || file.equals(known)) {
      return file == null ? null : FetchedBytes.unchanged(file);
    }
    return new FetchedBytes(file, new StoredFile(this, file).read(0, file.size(), io));
  }

  /** Creates or replaces a file so that readers see all of it or none. */
  void write(String name, Content content) throws IOException;

  /**
   * Writes a file only if the one there is the expected version, or absent where that is null, and
   * says whether it did. Unless a storage overrides this, the test and the write are two steps.
   */
  default boolean replace(String name, @Nullable FileInfo expected, Content content)
      throws IOException {
    boolean unchanged = isVersion(name, expected);
    if (unchanged) {
      write(name, content);
    }
    return unchanged;
  }

  /** Whether a file is this version, or absent where that is null. */
  default boolean isVersion(String name, @Nullable FileInfo expected) throws IOException {
    FileInfo now = stat(name);
    return expected == null ? now == null : now != null && expected.matches(now);
  }

  /** False where a file may be absent for a moment, or after a crash, while it is replaced. */
  default boolean replacesAtomically() {
    return true;
  }

  void delete(String name) throws IOException;

  /** The storage rooted at one of this one's folders. It is closed on its own. */
  Storage folder(String name) throws IOException;

  /** Lets go of files that are no longer there, so that their disk space is freed. */
  default void closeRemoved() throws IOException {}

  /** Frees what is held open. Reads in flight still finish. */
  @Override
  void close();

  /**
   * Hadoop's rule for the names of markers, checksums and work folders. The logs of Delta Lake and
   * Hudi are listed all the same, so that their tables can be recognised.
   */
  static boolean isHidden(String segment) {
    return (segment.startsWith(".") && !segment.equals(".hoodie"))
        || (segment.startsWith("_") && !segment.contains("=") && !segment.equals("_delta_log"));
  }

  /** The bytes of a file to be written. */
  @FunctionalInterface
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }
}
