package org.inlay.core.dataset;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.inlay.core.DataException;
import org.inlay.core.Log;
import org.inlay.core.StorageException;
import org.inlay.core.cache.DataCache;
import org.inlay.core.geometry.Box;
import org.inlay.core.index.FileIdentity;
import org.inlay.core.index.Index;
import org.inlay.core.parquet.ParquetFile;
import org.inlay.core.read.FileEntry;
import org.inlay.core.read.FileFooter;
import org.inlay.core.schema.Schema;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.IoThreads;
import org.inlay.core.storage.Storage;
import org.inlay.core.storage.StoredFile;
import org.jspecify.annotations.Nullable;

/**
 * Decides which files are a dataset, for the store and for every command, by reconciling a listing
 * with the index and with the record of retired files. A file that matches its entry is not opened;
 * any other is described from its footer, once. For one thread at a time.
 */
public final class DatasetFiles {
  /** A file without a footer that has not changed for this long is not being written. */
  private static final Duration WRITING_TIME = Duration.ofMinutes(1);

  private final DatasetLocation source;
  private final DataCache cache;
  private final Log log;
  private final IoCounters io;
  private final IndexFile ownIndex;
  private final IndexFile outsideIndex;
  private final StoredFileCache storedFiles;
  private final Map<FileInfo, Footer> footers = new ConcurrentHashMap<>();
  private final Map<Schema, Schema> schemas = new ConcurrentHashMap<>();

  /** By name, the last footer of each unindexed file that has been served. */
  private Map<String, Footer> served = Map.of();

  /** When each file without a footer was first seen, as its own time may be another clock's. */
  private final Map<FileInfo, Long> unfinishedSince = new HashMap<>();

  private record Footer(FileEntry entry, Schema schema, @Nullable Box declaredBox) {}

  /**
   * A file of the dataset.
   *
   * @param schema null where the index speaks for the file
   */
  public record Member(FileEntry entry, StoredFile stored, @Nullable Schema schema) {}

  public DatasetFiles(DatasetLocation source, DataCache cache, Log log, IoCounters io) {
    this.source = source;
    this.cache = cache;
    this.log = log;
    this.io = io;
    this.ownIndex = new IndexFile(source.onlyFile() == null ? source.data() : null, log, io);
    this.outsideIndex = new IndexFile(source.hasOutsideIndex() ? source.sidecars() : null, log, io);
    this.storedFiles = new StoredFileCache(cache);
  }

  public Contents reconcile(Listing listing) throws IOException {
    storedFiles.dropLost();
    if (listing.outside().file() != null && !listing.usesOutside()) {
      log.warnOnce(
          source.location()
              + " has changed since its outside index was written, and its own is used; run `inlay index --index-dir` again");
    }
    Index index = listing.used().index();
    Map<String, FileEntry> indexed = new HashMap<>();
    if (index.schema() != null) {
      index.files().forEach(entry -> indexed.put(entry.name(), entry));
    }
    if (source.isRemote()) {
      readFooters(listing, indexed);
    }
    DeclaredBounds claims = new DeclaredBounds(listing.used(), listing);
    List<Member> members = new ArrayList<>();
    List<FileInfo> leftovers = new ArrayList<>();
    RetiredFiles retired = null;
    NestedRetiredFiles nested = null;
    long nextId = index.nextId();
    DataException unfinished = null;
    Map<String, Footer> serving = new HashMap<>();
    for (FileInfo file : listing.files()) {
      FileEntry entry = indexed.get(file.name());
      if (entry != null && (isAsIndexed(entry, file, listing) || stillDescribes(entry, file))) {
        StoredFile stored = stored(source.data(), file);
        stored.expectTail(entry.tail());
        members.add(new Member(entry.withInfo(file), stored, null));
        indexed.remove(file.name());
      } else if (entry != null || isParquet(file, listing)) {
        retired = retired != null ? retired : RetiredFiles.read(source, listing, io);
        try {
          if (isRetired(file, retired)) {
            leftovers.add(file);
            continue;
          }
          Footer footer = footerOrLast(file);
          nested =
              nested != null ? nested : new NestedRetiredFiles(source.data(), listing, log, io);
          if (nested.haveRetired(FileIdentity.of(footer.entry))) {
            continue;
          }
          serving.put(file.name(), footer);
          FileEntry described = claims.apply(footer.entry, footer.declaredBox).withFirstId(nextId);
          members.add(new Member(described, stored(source.data(), file), footer.schema));
          indexed.remove(file.name());
          nextId = described.endId();
        } catch (DataException e) {
          if (!isBeingWritten(file)) {
            throw e;
          }
          log.warnOnce(
              "Leaving out " + source.data().location(file.name()) + ", which has no footer yet");
          unfinished = e;
        }
      }
    }
    for (FileEntry missing : indexed.values()) {
      members.add(new Member(missing, StoredFile.missing(source.data(), missing.info()), null));
    }
    members.sort(Comparator.comparingLong(member -> member.entry.firstId()));
    served = serving;
    forgetAllBut(listing);
    Set<FileIdentity> latest =
        retired == null ? listing.own().index().history().retired() : retired.latest();
    return new Contents(listing, members, leftovers, latest, unfinished);
  }

  /** The index that a commit replaces: the outside one, if the dataset has been given one. */
  public IndexFile indexFile() {
    return source.hasOutsideIndex() ? outsideIndex : ownIndex;
  }

  public Listing list() throws IOException {
    return Listing.of(source, ownIndex, outsideIndex);
  }

  private boolean isRetired(FileInfo file, RetiredFiles retired) throws IOException {
    try {
      return !retired.isEmpty() && retired.contains(FileIdentity.of(footer(file).entry));
    } catch (DataException reportedWhenReadAgain) {
      return false;
    } catch (StorageException e) {
      // A commit has deleted it since the listing.
      if (e.isGone() && retired.mayBeLatest(file)) {
        return true;
      }
      throw e;
    }
  }

  /** Whether a request has found that a file is no longer as it was listed. Thread-safe. */
  boolean hasLostFiles() {
    return storedFiles.anyLost();
  }

  /** Reads, many at a time, the footers that {@link #reconcile} would wait for one by one. */
  private void readFooters(Listing listing, Map<String, FileEntry> indexed) throws IOException {
    List<FileInfo> unknown = new ArrayList<>(listing.files());
    unknown.removeIf(
        file -> footers.containsKey(file) || isAsIndexed(indexed.get(file.name()), file, listing));
    IoThreads.map(
        unknown,
        file -> {
          try {
            return indexed.containsKey(file.name()) || isParquet(file, listing)
                ? footer(file).entry
                : file;
          } catch (DataException reportedWhenReadAgain) {
            return file;
          } catch (StorageException e) {
            if (!e.isGone()) {
              throw e;
            }
            return file;
          }
        });
  }

  /**
   * Whether the listing shows the file to be the one in the entry. An upload gives a file a new
   * time, so the rule for a copy is that the index was put there no earlier than the file. The
   * footer's checksum is still compared before any row is read.
   */
  private boolean isAsIndexed(@Nullable FileEntry entry, FileInfo file, Listing listing) {
    if (entry == null || entry.info().matches(file) || source.isListedByIndex()) {
      return entry != null;
    }
    FileInfo indexFile = listing.own().file();
    return source.isRemote()
        && indexFile != null
        && !listing.usesOutside()
        && entry.info().etag() == null
        && entry.info().size() == file.size()
        && file.modified() >= entry.info().modified() / 1000 * 1000
        && file.modified() <= indexFile.modified();
  }

  /**
   * A copy has a new time but the same footer. A file that has lost its footer keeps its entry, so
   * that it fails only the requests that touch it.
   */
  private boolean stillDescribes(FileEntry entry, FileInfo file) throws IOException {
    try {
      if (entry.fingerprint().equals(footer(file).entry.fingerprint())
          && entry.info().size() == file.size()) {
        return true;
      }
    } catch (DataException e) {
      log.warnOnce(String.valueOf(e.getMessage()));
      return true;
    }
    log.warnOnce(source.data().location(file.name()) + " has changed since `inlay index` ran");
    return false;
  }

  private boolean isParquet(FileInfo file, Listing listing) throws IOException {
    if (source.onlyFile() != null) {
      return true;
    }
    if (source.isRemote() && marksFolder(file, listing)) {
      return false;
    }
    return footers.containsKey(file)
        || (file.size() == 0 && served.containsKey(file.name()))
        || DatasetLayout.isParquet(stored(source.data(), file), io);
  }

  /** An object store has no folders, and some writers mark one with an empty file of its name. */
  private static boolean marksFolder(FileInfo file, Listing listing) {
    return file.size() == 0
        && listing.files().stream().anyMatch(other -> other.name().startsWith(file.name() + "/"));
  }

  private boolean isBeingWritten(FileInfo file) throws IOException {
    StoredFile stored = stored(source.data(), file);
    long now = System.currentTimeMillis();
    long changed = Math.min(file.modified(), unfinishedSince.computeIfAbsent(file, unused -> now));
    return now - changed < WRITING_TIME.toMillis()
        && (file.size() < Integer.BYTES || ParquetFile.startsLikeParquet(stored, io))
        && !ParquetFile.endsLikeParquet(stored, io);
  }

  /** A file that has been served is not new: leaving it out would silently lose its rows. */
  private Footer footerOrLast(FileInfo file) throws IOException {
    try {
      return footer(file);
    } catch (DataException e) {
      Footer last = served.get(file.name());
      if (last == null) {
        throw e;
      }
      log.warnOnce(String.valueOf(e.getMessage()));
      return last;
    }
  }

  private Footer footer(FileInfo file) throws IOException {
    if (file.size() == 0) {
      throw new DataException(source.data().location(file.name()), "the Parquet file has 0 bytes");
    }
    Footer footer = footers.get(file);
    if (footer == null) {
      FileFooter layout = FileFooter.of(stored(source.data(), file), cache, io);
      Schema schema = schemas.computeIfAbsent(layout.schema(), same -> same);
      footer = new Footer(layout.describe(file), schema, layout.declaredBox());
      footers.put(file, footer);
    }
    return footer;
  }

  StoredFile stored(Storage storage, FileInfo file) {
    return storedFiles.of(storage, file);
  }

  private void forgetAllBut(Listing listing) {
    Set<FileInfo> listed = new HashSet<>(listing.files());
    footers.keySet().retainAll(listed);
    unfinishedSince.keySet().retainAll(listed);
    storedFiles.retain(listed);
  }
}
