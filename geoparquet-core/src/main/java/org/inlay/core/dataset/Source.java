package org.inlay.core.dataset;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.inlay.core.DataException;
import org.inlay.core.storage.LocalStorage;
import org.inlay.core.storage.Storage;
import org.jspecify.annotations.Nullable;

/**
 * Where a dataset is.
 *
 * @param name the file's or folder's own
 * @param onlyFile for a dataset of one file, its name in {@code data}
 * @param sidecars where the index and {@code _inlay} are; null where there can be none
 */
public record Source(
    String name, Storage data, @Nullable String onlyFile, @Nullable Storage sidecars)
    implements AutoCloseable {
  static final Pattern PARQUET_EXTENSION = Pattern.compile("(?i)\\.(parquet|geoparquet|parq|pq)$");

  public static Source local(Path path) throws IOException {
    if (!Files.exists(path)) {
      throw new DataException(path.toString(), "no such file or directory");
    }
    Path given = path.toAbsolutePath().normalize().getFileName();
    String name = given == null ? "root" : given.toString();
    Path real = path.toRealPath();
    Path parent = real.getParent();
    if (parent == null || Files.isDirectory(real)) {
      return folder(name, new LocalStorage(path));
    }
    return new Source(name, new LocalStorage(parent), real.getFileName().toString(), null);
  }

  public static Source folder(String name, Storage storage) {
    return new Source(name, storage, null, storage);
  }

  /** For a dataset that cannot be written to. */
  public Source withSidecarsIn(Storage storage) {
    return new Source(name, data, onlyFile, storage);
  }

  public String location() {
    return data.location(onlyFile == null ? "" : onlyFile);
  }

  /** The name without a Parquet extension. */
  public String stem() {
    return PARQUET_EXTENSION.matcher(name).replaceFirst("");
  }

  @Override
  public void close() {
    data.close();
    if (sidecars != null) {
      sidecars.close();
    }
  }
}
