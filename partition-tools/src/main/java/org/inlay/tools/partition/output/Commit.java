package org.inlay.tools.partition.output;

import static java.nio.file.StandardOpenOption.READ;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.inlay.core.DataException;
import org.inlay.core.Log;
import org.inlay.core.cache.DataCache;
import org.inlay.core.dataset.Contents;
import org.inlay.core.dataset.DatasetFiles;
import org.inlay.core.dataset.DatasetFiles.Member;
import org.inlay.core.dataset.DatasetLayout;
import org.inlay.core.dataset.DatasetLocation;
import org.inlay.core.dataset.IndexFile;
import org.inlay.core.dataset.LockFile;
import org.inlay.core.dataset.RetainedFiles;
import org.inlay.core.dataset.RetiredFiles;
import org.inlay.core.index.FileIdentity;
import org.inlay.core.index.History;
import org.inlay.core.index.Index;
import org.inlay.core.read.FileEntry;
import org.inlay.core.schema.Schema;
import org.inlay.core.sidecar.Sidecar;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.IoThreads;
import org.inlay.core.storage.LocalStorage;
import org.inlay.core.storage.Storage;
import org.inlay.tools.index.IndexWorkers;
import org.inlay.tools.index.Indexer;
import org.jspecify.annotations.Nullable;

/**
 * Publishes a change to a dataset by replacing its index, which nothing else may do. A local folder
 * is locked from the start, and on any storage the index is replaced only if it is still the one
 * that the commit started from.
 *
 * <p>A commit that adds files replaces the index twice. {@link #announce} records them as retired,
 * which hides them while they arrive and makes any other unfinished commit fail. {@link #publish}
 * lists them, and retires the files that they replace. Wherever a run is killed, the index is thus
 * true to the folder, and the next commit deletes what it calls retired.
 */
public final class Commit implements Closeable {
  private final DatasetLocation dataset;
  private final Storage storage;
  private final @Nullable Path folder;
  private final Log log = new Log();
  private final DatasetFiles files;
  private final IndexFile indexFile;
  private final boolean hadLockFile;
  private final @Nullable Closeable lock;
  private @Nullable Contents base;

  /** The files to delete again if the commit ends now. */
  private Set<FileIdentity> announced = Set.of();

  /** Takes the lock, or fails at once if another commit has it. */
  Commit(DatasetLocation dataset) throws IOException {
    if (dataset.sidecars() == null) {
      throw new DataException(
          dataset.location(), "an index is for a directory, and this is a file");
    }
    this.dataset = dataset;
    this.storage = dataset.sidecars();
    this.folder = storage instanceof LocalStorage local ? local.root() : null;
    this.files = new DatasetFiles(dataset, new DataCache(0), log, new IoCounters());
    this.indexFile = files.indexFile();
    this.hadLockFile = folder != null && !LockFile.create(folder);
    this.lock = folder == null ? null : LockFile.tryCommitting(folder);
    if (folder != null && lock == null) {
      throw new DataException(folder.toString(), "another `inlay` command is writing here");
    }
  }

  /**
   * Indexes the files that are there, which keep their ids, and so accepts the loss of any others.
   *
   * @param workers null has this process read the files
   */
  public static Index reindex(
      DatasetLocation dataset, Indexer.Options options, @Nullable IndexWorkers workers)
      throws IOException {
    try (Commit commit = new Commit(dataset)) {
      return commit.reindex(new Indexer(dataset, options, workers));
    }
  }

  Index reindex(Indexer indexer) throws IOException {
    Contents present = base().withoutMissing();
    present.requireData(dataset);
    Index own = present.listing().own().index();
    History old = own.history();
    History history =
        dataset.hasOutsideIndex()
            ? new History(old.generation(), old.since(), Set.of(), own.digest(), old.properties())
            : new History(
                Math.max(1, old.generation()), old.since(), present.retired(), 0, old.properties());
    Index index = indexer.reindex(present).with(history);
    replaceFinally(index);
    for (Member lost : base().members()) {
      if (lost.stored().isMissing()) {
        log.warnOnce(lost.stored().location() + " is missing, and its rows have left the index");
      }
    }
    for (FileInfo sidecar : unusedSidecars(index)) {
      storage.delete(sidecar.name());
    }
    sweep();
    return index;
  }

  /** The dataset that this commit started from. */
  Contents base() throws IOException {
    if (base == null) {
      base = files.reconcile(files.list());
    }
    return base;
  }

  /** Above that of every file that is there or announced, so that no name is used twice. */
  int generation() throws IOException {
    Contents old = base();
    int highest =
        Stream.concat(
                old.listing().files().stream()
                    .map(FileInfo::name)
                    .filter(DatasetLayout::hasParquetExtension),
                old.retired().stream().map(FileIdentity::name))
            .mapToInt(DatasetLayout::generationOf)
            .max()
            .orElse(0);
    return Math.max(highest, old.index().history().generation()) + 1;
  }

  /** Gives data without a usable index one, which {@link #announce} needs to hide files by. */
  void indexExisting(Indexer indexer) throws IOException {
    if (base().index().schema() == null && !base().members().isEmpty()) {
      Index index = reindex(indexer);
      Contents now = files.reconcile(files.list());
      // A file that has arrived since the start is no part of what this commit replaces.
      if (!indexFile.holds(index) || now.members().size() != index.files().size()) {
        throw overtaken();
      }
      base = now;
    }
  }

  /** Records the files that are about to be put into the dataset. */
  void announce(Set<FileIdentity> added) throws IOException {
    Index old = base().index();
    Set<FileIdentity> hidden = new HashSet<>(base().retired());
    hidden.addAll(added);
    History history = old.history().withRetired(hidden);
    Index index =
        old.schema() != null
            ? old.with(history)
            : new Index(new Schema(List.of(), null), List.of(), Map.of(), history);
    if (!indexFile.replace(index) || !indexFile.holds(index)) {
      throw overtaken();
    }
    announced = added;
    syncFolder(folder);
  }

  /**
   * Makes an index current whose new files have been announced and are in place. Every file of the
   * base that it does not list is retired.
   *
   * @param replacesAll whether it lists none of them
   */
  void publish(Index built, boolean replacesAll, Map<String, JsonNode> properties)
      throws IOException {
    Contents old = base();
    History before = old.index().history();
    Set<String> listed = built.files().stream().map(FileEntry::name).collect(toSet());
    List<Member> replaced =
        old.members().stream().filter(member -> !listed.contains(member.entry().name())).toList();
    Set<FileIdentity> retired =
        replaced.stream().map(member -> FileIdentity.of(member.entry())).collect(toSet());
    int generation = generation();
    int since = replacesAll ? generation : before.since();
    Index index = built.with(new History(generation, since, retired, 0, properties));
    RetiredFiles.archive(storage, old.retired());
    replaceFinally(index);

    List<FileInfo> unused = new ArrayList<>(unusedSidecars(index));
    replaced.forEach(member -> unused.add(member.stored().info()));
    boolean leased = hadLockFile || old.members().isEmpty();
    remove(unused, before.since(), before.generation(), leased);
    remove(old.leftovers(), 0, before.generation(), true);
    RetiredFiles.archive(storage, retired);
    storage.delete(RetiredFiles.JOURNAL);
    sweep();
  }

  private void replaceFinally(Index index) throws IOException {
    Set<FileIdentity> added = announced;
    // If a remote write fails, the index may yet arrive, so its files are left to the next commit.
    announced = folder == null ? Set.of() : added;
    // A client that retries a write which did arrive is told that the index has changed.
    if (!indexFile.replace(index) && !indexFile.holds(index)) {
      announced = added;
      throw overtaken();
    }
    announced = Set.of();
    syncFolder(folder);
  }

  private DataException overtaken() {
    return new DataException(
        storage.location(""), "another run has written here meanwhile; nothing was committed");
  }

  private List<FileInfo> unusedSidecars(Index index) throws IOException {
    Set<String> used = index.sidecars().stream().map(FileInfo::name).collect(toSet());
    return storage.list(Sidecar.FOLDER).stream()
        .filter(file -> file.name().endsWith(Indexer.SIDECAR_SUFFIX) && !used.contains(file.name()))
        .toList();
  }

  /** Spares a file that is no longer the one whose identity was checked. */
  private void remove(List<FileInfo> retired, int first, int last, boolean leased)
      throws IOException {
    List<FileInfo> unchanged =
        IoThreads.map(retired, this::ifUnchanged).stream().flatMap(List::stream).toList();
    if (folder == null) {
      var unused = IoThreads.map(unchanged, this::delete);
      return;
    }
    new RetainedFiles(folder).remove(unchanged, first, last, leased);
    for (FileInfo file : unchanged) {
      Path parent = folder.resolve(file.name()).getParent();
      while (parent != null && !parent.equals(folder) && Staging.deleteIfEmpty(parent)) {
        parent = parent.getParent();
      }
    }
  }

  private List<FileInfo> ifUnchanged(FileInfo file) throws IOException {
    FileInfo now = storage.stat(file.name());
    return now != null && file.matches(now) ? List.of(file) : List.of();
  }

  private FileInfo delete(FileInfo file) throws IOException {
    storage.delete(file.name());
    return file;
  }

  private void sweep() {
    if (folder != null) {
      new RetainedFiles(folder).sweep();
    }
  }

  /** Makes the renames in a local folder last through a power cut. Windows has no way to. */
  static void syncFolder(@Nullable Path folder) throws IOException {
    if (folder != null && folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      try (FileChannel entries = FileChannel.open(folder, READ)) {
        entries.force(true);
      }
    }
  }

  /** Deletes the sidecars of a run that was refused before it announced anything. */
  void discardSidecars() throws IOException {
    if (folder != null) {
      for (FileInfo sidecar : unusedSidecars(base().index())) {
        storage.delete(sidecar.name());
      }
      Staging.deleteIfEmpty(folder.resolve(Sidecar.FOLDER));
    }
  }

  /** Deletes the files that were announced and not published. The lock is still held. */
  void rollBack() throws IOException {
    if (announced.isEmpty()) {
      return;
    }
    Set<String> names = announced.stream().map(FileIdentity::name).collect(toSet());
    announced = Set.of();
    Contents now = files.reconcile(files.list());
    for (FileInfo file : now.leftovers()) {
      if (names.contains(file.name())) {
        storage.delete(file.name());
      }
    }
    if (folder != null && base().listing().own().file() == null && now.members().isEmpty()) {
      storage.delete(Index.FILE_NAME);
    }
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      rollBack();
    }
  }
}
