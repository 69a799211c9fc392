package org.inlay.core.dataset;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.inlay.core.DataException;
import org.inlay.core.remote.RemoteStorages;
import org.inlay.core.remote.RemoteUri;
import org.inlay.core.storage.LocalStorage;
import org.inlay.core.storage.RemoteStorage;
import org.inlay.core.storage.Storage;
import org.jspecify.annotations.Nullable;

/**
 * The storage, local or remote, that holds a dataset's data, and the one that holds its index and
 * sidecars.
 *
 * @param name the file's or folder's own
 * @param onlyFile for a dataset of one file, its name in {@code data}
 * @param sidecars where the index and {@code _inlay} are; null where there can be none
 */
public record DatasetLocation(
    String name, Storage data, @Nullable String onlyFile, @Nullable Storage sidecars)
    implements AutoCloseable {
  public static DatasetLocation local(Path path) throws IOException {
    if (!Files.exists(path)) {
      throw new DataException(path.toString(), "no such file or directory");
    }
    Path given = path.toAbsolutePath().normalize().getFileName();
    String name = given == null ? "root" : given.toString();
    Path real = path.toRealPath();
    Path parent = real.getParent();
    if (parent == null || Files.isDirectory(real)) {
      DatasetLayout.refusePartOfTable(real);
      return folder(name, new LocalStorage(path));
    }
    DatasetLayout.refuseTableAround(parent);
    return new DatasetLocation(name, new LocalStorage(parent), real.getFileName().toString(), null);
  }

  /**
   * An address is that of one file if it has a Parquet extension and there is such a file.
   *
   * @param parameters the store's, for those that say how to connect
   */
  public static DatasetLocation remote(String uri, Map<String, ?> parameters) throws IOException {
    RemoteUri address = RemoteUri.parse(uri);
    String name = address.name();
    if (!address.endsWithSlash() && DatasetLayout.hasParquetExtension(name)) {
      Storage around = RemoteStorages.around(address, parameters);
      if (around.stat(name) != null) {
        return new DatasetLocation(name, around, name, null);
      }
      around.close();
    }
    Storage folder = RemoteStorages.folder(address, parameters);
    DatasetLayout.refusePartOfTable(address, parameters);
    return folder(name, folder);
  }

  /** A remote address, or else a local path. */
  public static DatasetLocation at(String location, Map<String, ?> parameters) throws IOException {
    return RemoteUri.isRemote(location) ? remote(location, parameters) : local(Path.of(location));
  }

  public static DatasetLocation folder(String name, Storage storage) {
    return new DatasetLocation(name, storage, null, storage);
  }

  /** For a dataset that cannot be written to. */
  public DatasetLocation withSidecarsIn(Storage storage) {
    boolean own = onlyFile == null && storage.location("").equals(data.location(""));
    return new DatasetLocation(name, data, onlyFile, own ? data : storage);
  }

  public boolean hasOutsideIndex() {
    return sidecars != null && !sidecars.equals(data);
  }

  /** Null unless the dataset is a local folder. */
  @Nullable Path localFolder() {
    return onlyFile == null && data instanceof LocalStorage local ? local.root() : null;
  }

  /** Fails if the dataset's local folder has gone since it was opened. */
  void requireFolder() throws DataException {
    Path folder = localFolder();
    if (folder != null && !Files.exists(folder)) {
      throw new DataException(location(), "no such directory; was it moved or renamed?");
    }
  }

  public boolean isRemote() {
    return data instanceof RemoteStorage;
  }

  /** Whether the index is the only list of the files. */
  boolean isListedByIndex() {
    return onlyFile == null && !data.canList();
  }

  public String location() {
    return data.location(onlyFile == null ? "" : onlyFile);
  }

  /** The name without a Parquet extension. */
  public String stem() {
    return DatasetLayout.withoutExtension(name);
  }

  void closeRemoved() throws IOException {
    data.closeRemoved();
    if (sidecars != null && !sidecars.equals(data)) {
      sidecars.closeRemoved();
    }
  }

  @Override
  public void close() {
    data.close();
    if (sidecars != null) {
      sidecars.close();
    }
  }
}
