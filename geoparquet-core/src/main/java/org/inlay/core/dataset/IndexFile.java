package org.inlay.core.dataset;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Arrays;
import org.inlay.core.DataException;
import org.inlay.core.Log;
import org.inlay.core.index.Index;
import org.inlay.core.index.IndexReader;
import org.inlay.core.index.IndexWriter;
import org.inlay.core.memory.MemoryBudget;
import org.inlay.core.storage.FetchedBytes;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.Storage;
import org.jspecify.annotations.Nullable;

/**
 * Reads and replaces one {@code _index.json}, which is parsed again only when it changes. For one
 * thread at a time.
 */
public final class IndexFile {
  /** Stands in for the index while a storage without atomic renames replaces it. */
  private static final String SPARE = "_index.spare.json";

  private final @Nullable Storage storage;
  private final Log log;
  private final IoCounters io;
  private @Nullable FileInfo version;
  private Index index = Index.NONE;
  private @Nullable DataException damage;

  IndexFile(@Nullable Storage storage, Log log, IoCounters io) {
    this.storage = storage;
    this.log = log;
    this.io = io;
  }

  /** {@link Index#NONE} if there is none that can be read. */
  public Index read() throws IOException {
    if (storage == null) {
      return Index.NONE;
    }
    accept(storage.readIfChanged(Index.FILE_NAME, version, io));
    if (!isSound() && !storage.replacesAtomically()) {
      FetchedBytes spare = storage.readIfChanged(SPARE, null, io);
      if (spare != null) {
        return parse(spare);
      }
      // The spare is deleted once the index is back.
      accept(storage.readIfChanged(Index.FILE_NAME, version, io));
    }
    return index;
  }

  private void accept(@Nullable FetchedBytes now) throws IOException {
    if (now != null && now.version().equals(version)) {
      return;
    }
    try {
      index = now == null ? Index.NONE : parse(now);
      damage = null;
    } catch (DataException e) {
      log.warnOnce("Reading footers instead of the index: " + e.getMessage());
      index = Index.NONE;
      damage = e;
    }
    version = now == null ? null : now.version();
  }

  private Index parse(FetchedBytes file) throws IOException {
    String location = requireNonNull(storage).location(file.version().name());
    // The entries take about twice the memory of their JSON, which is held too.
    try (var reserved =
        MemoryBudget.shared().reserve(3L * file.bytes().length, location, "reading it")) {
      return IndexReader.parse(file.bytes(), location);
    }
  }

  /** Writes an index if the one there is still the one that was last read, and says whether. */
  public boolean replace(Index next) throws IOException {
    Storage target = requireNonNull(storage);
    byte[] text = IndexWriter.write(next);
    if (isSound() && !target.replacesAtomically()) {
      target.write(SPARE, out -> out.write(text));
    }
    boolean replaced = target.replace(Index.FILE_NAME, version, out -> out.write(text));
    if (!target.replacesAtomically()) {
      target.delete(SPARE);
    }
    return replaced;
  }

  /** Whether the index that is there is this one. If so, it counts as the one last read. */
  public boolean holds(Index expected) throws IOException {
    FetchedBytes now = requireNonNull(storage).readIfChanged(Index.FILE_NAME, null, io);
    if (now == null || !Arrays.equals(now.bytes(), IndexWriter.write(expected))) {
      return false;
    }
    version = now.version();
    index = expected;
    damage = null;
    return true;
  }

  /** Of the last reading; null if there was no such file. */
  public @Nullable FileInfo version() {
    return version;
  }

  private boolean isSound() {
    return version != null && damage == null;
  }

  /** For a dataset whose files nothing else lists. */
  void requireUsable(DatasetLocation source) throws DataException {
    if (version == null) {
      throw new DataException(
          source.location(),
          "neither a .parquet file nor a folder with an _index.json, which `inlay index` writes");
    }
    if (damage != null) {
      throw damage;
    }
  }
}
