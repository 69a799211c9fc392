package org.inlay.core.dataset;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;
import org.inlay.core.DataException;
import org.inlay.core.Log;
import org.inlay.core.StorageException;
import org.inlay.core.cache.DataCache;
import org.inlay.core.index.Index;
import org.inlay.core.sidecar.Sidecar;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.Storage;
import org.jspecify.annotations.Nullable;

/** A file or a directory of GeoParquet that may change while it is in use. Thread-safe. */
public final class Dataset implements AutoCloseable {
  /** How often work is begun before the loss of its files is taken for a fault. */
  public static final int ATTEMPTS = 4;

  /** Only an index that is rewritten without pause makes a lease fail this often. */
  private static final int LEASE_ATTEMPTS = 100;

  private final DatasetLocation source;
  private final Options options;
  private final Log log = new Log();
  private final IoCounters io = new IoCounters();
  private final DatasetFiles files;
  private final BackgroundListing backgroundListing;
  private final RecentLease recent = new RecentLease();
  private final ReentrantLock refreshing = new ReentrantLock();
  private volatile @Nullable Version version;
  private volatile @Nullable Failure failure;

  /** Why the storage failed the last refresh, if it did. */
  private volatile @Nullable StorageException outage;

  /** The version whose index a lease has found replaced. */
  private volatile @Nullable Snapshot superseded;

  /** A refresh that was cut short may have dropped files of the version. Guarded by the lock. */
  private boolean cutShort;

  private volatile boolean refusesUnrelatedFiles;

  /**
   * @param refresh how long a listing is relied on
   * @param crsOverridden whether the caller ignores the CRS that the files declare
   */
  public record Options(DataCache cache, Duration refresh, boolean crsOverridden) {
    public static Options defaults() {
      return new Options(DataCache.shared(), Duration.ofSeconds(5), false);
    }

    /** A remote listing takes time and may cost money. */
    public static Duration usualRefresh(DatasetLocation source) {
      return source.isRemote() ? Duration.ofSeconds(60) : defaults().refresh;
    }
  }

  /**
   * @param settled false if a file was still being written, so that an equal listing is no proof
   * @param listedAt when the listing ended, or each request that waited for a slow one would list
   *     again
   */
  private record Version(Snapshot snapshot, Listing listing, boolean settled, long listedAt) {}

  /** A failure is relied on as long as a listing, or each request would list a broken dataset. */
  private record Failure(DataException fault, long listedAt) {}

  /** Reads nothing yet. Closing the dataset closes the source. */
  public Dataset(DatasetLocation source, Options options) {
    this.source = source;
    this.options = options;
    this.files = new DatasetFiles(source, options.cache(), log, io);
    this.backgroundListing =
        new BackgroundListing(
            options.refresh, () -> awaitVersion().listedAt + options.refresh.toNanos());
  }

  public static Dataset open(Path path) throws IOException {
    return new Dataset(DatasetLocation.local(path), Options.defaults());
  }

  /** For a folder that nobody has said is one table: files that look unrelated are an error. */
  public void refuseUnrelatedFiles() {
    refusesUnrelatedFiles = true;
  }

  /** The index that describes the current version. It lists no file if there is none. */
  public Index index() throws IOException {
    return currentVersion().listing.used().index();
  }

  /** The current version. While one request looks for changes, the others go on with the last. */
  public Snapshot snapshot() throws IOException {
    return currentVersion().snapshot;
  }

  /**
   * The current version, held so that it can be read to the end whatever is committed meanwhile. A
   * local commit is seen at once, as its predecessor may be gone before the next listing is due.
   */
  public Lease lease() throws IOException {
    Path folder = source.localFolder();
    for (int attempt = 1; ; attempt++) {
      Version known = currentVersion();
      if (folder == null) {
        return new Lease(known.snapshot, () -> {});
      }
      Lease shared = recent.share(known.snapshot, () -> isCommitted(known));
      if (shared != null) {
        return shared;
      }
      // A commit replaces the index before it looks for locks, so one of the two sees the other.
      Closeable lock = tryReading(folder, known);
      Lease lease = new Lease(known.snapshot, () -> release(folder, lock, known));
      if (isCommitted(known) || attempt == LEASE_ATTEMPTS) {
        recent.keep(lease);
        return lease;
      }
      lease.close();
      superseded = known.snapshot;
    }
  }

  /** Null in a folder that no commit has written to, and on a file system without locks. */
  private static @Nullable Closeable tryReading(Path folder, Version known) {
    try {
      return LockFile.tryReading(folder, known.listing.own().index().history().generation());
    } catch (IOException e) {
      return null;
    }
  }

  private boolean isCommitted(Version known) throws IOException {
    return source.data().isVersion(Index.FILE_NAME, known.listing.own().file());
  }

  private void release(Path folder, @Nullable Closeable lock, Version known) throws IOException {
    if (lock != null) {
      lock.close();
      if (!isCommitted(known)) {
        new RetainedFiles(folder).sweep();
      }
    }
  }

  private Version currentVersion() throws IOException {
    Version known = version;
    if (known == null
        || failure != null
        || known.snapshot.equals(superseded)
        || !(isFresh(known) || refreshing.isLocked())) {
      known = awaitVersion();
    }
    backgroundListing.noteUse(known.snapshot);
    return known;
  }

  /** Waits for a listing that is due, for a request that has lost its files. */
  public void awaitRefresh() throws IOException {
    awaitVersion();
  }

  private Version awaitVersion() throws IOException {
    StorageException before = outage;
    refreshing.lock();
    try {
      // Trying in turn would hold the last of the waiting requests for everyone's deadline.
      StorageException latest = outage;
      if (latest != null && !latest.equals(before)) {
        throw latest.again();
      }
      Failure failed = failure;
      if (failed != null && isRecent(failed.listedAt)) {
        throw failed.fault.again();
      }
      Version known = version;
      if (known == null || !isFresh(known) || cutShort) {
        Version reusable = cutShort ? null : known;
        cutShort = true;
        known = refreshPersistently(reusable);
        cutShort = false;
        version = known;
        failure = null;
        outage = null;
        superseded = null;
      }
      return known;
    } finally {
      refreshing.unlock();
    }
  }

  /** The reads spent on the index and on footers while opening and refreshing. */
  public IoCounters io() {
    return io;
  }

  private boolean isFresh(Version known) {
    return isRecent(known.listedAt) && !files.hasLostFiles() && !known.snapshot.equals(superseded);
  }

  private boolean isRecent(long time) {
    return System.nanoTime() - time < options.refresh.toNanos();
  }

  /** The index or a file may be replaced between the listing and the reading of it. */
  private Version refreshPersistently(@Nullable Version known) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        return refresh(attempt == 1 ? known : null);
      } catch (DataException e) {
        failure = new Failure(e, System.nanoTime());
        throw e;
      } catch (StorageException e) {
        if (!e.isGone() || attempt == ATTEMPTS) {
          outage = e;
          throw e;
        }
      }
    }
  }

  private Version refresh(@Nullable Version known) throws IOException {
    Path folder = source.localFolder();
    if (folder != null) {
      new RetainedFiles(folder).sweep();
    }
    source.closeRemoved();
    Listing listing = files.list();
    if (known != null && known.settled && listing.equals(known.listing) && !files.hasLostFiles()) {
      return new Version(known.snapshot, listing, true, System.nanoTime());
    }
    Contents contents = files.reconcile(listing);
    contents.requireData(source);
    if (refusesUnrelatedFiles && contents.index().schema() == null) {
      UnrelatedFiles.refuse(contents.members(), source);
    }
    Storage sidecars = listing.usesOutside() ? requireNonNull(source.sidecars()) : source.data();
    Snapshot snapshot =
        new Snapshot(
            source,
            contents,
            options,
            log,
            file -> new Sidecar(files.stored(sidecars, file), options.cache, log));
    return new Version(snapshot, listing, contents.unfinished() == null, System.nanoTime());
  }

  /** Frees the open files and the cached pages. Requests in flight still finish. */
  @Override
  public void close() {
    backgroundListing.stop();
    recent.release();
    source.close();
    options.cache.forget(
        file -> file.storage().equals(source.data()) || file.storage().equals(source.sidecars()));
  }
}
