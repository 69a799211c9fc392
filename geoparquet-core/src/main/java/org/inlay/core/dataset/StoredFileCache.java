package org.inlay.core.dataset;

import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.inlay.core.cache.DataCache;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.LocalStorage;
import org.inlay.core.storage.Storage;
import org.inlay.core.storage.StoredFile;
import org.jspecify.annotations.Nullable;

/**
 * One {@link StoredFile} for each version of a file, for as long as it is listed, so that what is
 * cached from it stays in use. Thread-safe.
 */
final class StoredFileCache implements StoredFile.Owner {
  private final DataCache cache;
  private final Map<FileInfo, StoredFile> files = new ConcurrentHashMap<>();
  private final Set<StoredFile> lost = ConcurrentHashMap.newKeySet();

  private record Kept(Object block, long bytes) implements DataCache.Weighed {}

  StoredFileCache(DataCache cache) {
    this.cache = cache;
  }

  StoredFile of(Storage storage, FileInfo file) {
    return files.computeIfAbsent(file, unused -> new StoredFile(storage, file, this));
  }

  @Override
  public void keep(StoredFile file, int number, Object block, int bytes) {
    cache.offer(
        new DataCache.Key(file, DataCache.Kind.BYTES, 0, 0, number), new Kept(block, bytes));
  }

  @Override
  public void lost(StoredFile file) {
    // Requests on an earlier snapshot go on losing files after the change has been noticed.
    if (file.equals(files.get(file.info()))) {
      lost.add(file);
    }
  }

  @Override
  public @Nullable FileInfo retained(StoredFile file) throws IOException {
    return file.storage() instanceof LocalStorage local
        ? new RetainedFiles(local.root()).find(local, file.info())
        : null;
  }

  boolean anyLost() {
    return !lost.isEmpty();
  }

  /** An index may list a replaced file just as before, and the new version must start afresh. */
  void dropLost() {
    Set<StoredFile> gone = Set.copyOf(lost);
    lost.removeAll(gone);
    drop(gone);
  }

  void retain(Set<FileInfo> listed) {
    drop(
        files.values().stream()
            .filter(file -> !listed.contains(file.info()))
            .collect(Collectors.toSet()));
  }

  private void drop(Set<StoredFile> gone) {
    if (!gone.isEmpty()) {
      files.values().removeAll(gone);
      cache.forget(gone::contains);
    }
  }
}
