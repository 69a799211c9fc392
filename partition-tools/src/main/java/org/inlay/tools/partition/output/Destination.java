package org.inlay.tools.partition.output;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.inlay.core.DataException;
import org.inlay.core.dataset.Contents;
import org.inlay.core.dataset.DatasetFiles.Member;
import org.inlay.core.dataset.DatasetLayout;
import org.inlay.core.dataset.DatasetLocation;
import org.inlay.core.index.History;
import org.inlay.core.index.Index;
import org.inlay.core.parquet.ParquetFile;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.IoThreads;
import org.inlay.core.storage.Storage;
import org.inlay.core.storage.StoredFile;
import org.inlay.tools.index.IndexWorkers;
import org.inlay.tools.index.Indexer;
import org.inlay.tools.overview.RowBoxSource;
import org.jspecify.annotations.Nullable;

/**
 * Where a dataset is written: it takes new files and makes one {@link Commit} of them. Closing it
 * without a commit leaves the rows as they were.
 */
public abstract sealed class Destination implements FileSink, Closeable
    permits LocalDestination, RemoteDestination {
  final DatasetLocation dataset;
  final Commit commit;

  /** For the name that each new file will have, the name that it has now. */
  final Map<String, String> staged = new LinkedHashMap<>();

  private final WriteMode mode;
  private int generation;
  private final Map<String, JsonNode> properties = new TreeMap<>();
  private Set<String> replaced = Set.of();

  Destination(DatasetLocation dataset, WriteMode mode) throws IOException {
    this.dataset = dataset;
    this.mode = mode;
    this.commit = new Commit(dataset);
  }

  /** A local directory for temporary files. */
  public abstract Path scratchDirectory();

  /** The storage that holds the staged files. */
  abstract Storage stagedIn(@Nullable Delivery delivery);

  /** Announces the staged files, puts them in place, and returns the index that lists them. */
  abstract Index place(IndexBuilder builder, @Nullable Delivery delivery) throws IOException;

  /** Indexes the new files, given for the name that each will have the name that it has now. */
  @FunctionalInterface
  interface IndexBuilder {
    Index build(Map<String, String> names) throws IOException;
  }

  /**
   * Refuses what the mode does not allow, and an output that would hold an input's rows twice.
   *
   * @param root the dataset's address and {@code inputs} those of the inputs, in comparable form
   */
  final void examine(String root, List<String> inputs) throws IOException {
    Contents old = commit.base();
    generation = commit.generation();
    properties.putAll(old.index().history().properties());
    for (String input : inputs) {
      if (isInside(root, input) && !isInside(input, root)) {
        throw fault("it is inside the input " + input + ", which would then hold each row twice");
      }
      if (keepsFiles()
          && old.members().stream()
              .anyMatch(member -> isInside(asFolder(root) + member.entry().name(), input))) {
        throw fault("it already holds the rows of " + input);
      }
    }
    if (mode == WriteMode.CREATE) {
      if (!old.members().isEmpty() || old.unfinished() != null) {
        throw fault(
            "it already holds data; give --overwrite or --append, or choose another directory");
      }
    } else if (keepsFiles()) {
      for (Member member : old.members()) {
        member.stored().requirePresent();
      }
    } else if (old.unfinished() != null) {
      throw old.unfinished();
    } else {
      var unused = IoThreads.map(old.withoutMissing().members(), this::requireOwn);
    }
  }

  public final WriteMode mode() {
    return mode;
  }

  private boolean keepsFiles() {
    return mode == WriteMode.APPEND || mode == WriteMode.UPDATE;
  }

  /** The names of the data files that the commit starts from. */
  public final List<String> fileNames() throws IOException {
    return commit.base().members().stream().map(member -> member.entry().name()).toList();
  }

  /** Those of them that it keeps. */
  public final List<String> keptFileNames() throws IOException {
    return fileNames().stream().filter(this::keeps).toList();
  }

  private boolean keeps(String file) {
    return keepsFiles() && !replaced.contains(file);
  }

  /** Whether a killed run has left retired files, which other readers see until the next commit. */
  public final boolean hasLeftovers() throws IOException {
    return !commit.base().leftovers().isEmpty();
  }

  /** Has the commit retire these files, which Inlay must have written. */
  public final void replace(Set<String> names) throws IOException {
    List<Member> members =
        commit.base().members().stream()
            .filter(file -> names.contains(file.entry().name()))
            .toList();
    var unused = IoThreads.map(members, this::requireOwn);
    replaced = names;
  }

  /** A value that the commit will record in the index: at first, the one that is there. */
  public final @Nullable JsonNode property(String name) {
    return properties.get(name);
  }

  /** Null removes it. */
  public final void setProperty(String name, @Nullable JsonNode value) {
    properties.compute(name, (unusedName, unusedValue) -> value);
  }

  /** The column that the commit builds a lookup for, and refuses a null or a repeated value in. */
  public final @Nullable String key() {
    JsonNode column = properties.get(History.KEY);
    return column == null ? null : column.textValue();
  }

  public final void setKey(@Nullable String column) {
    setProperty(History.KEY, column == null ? null : TextNode.valueOf(column));
  }

  private List<String> withKey(List<String> lookups) {
    return Stream.concat(lookups.stream(), Stream.ofNullable(key())).toList();
  }

  private Member requireOwn(Member member) throws IOException {
    ParquetFile file = ParquetFile.open(member.stored(), new IoCounters());
    if (!file.writtenByInlay()) {
      throw fault(
          "it holds "
              + member.entry().name()
              + ", which Inlay did not write and will not delete; move that away or choose another directory");
    }
    if (!file.fingerprint().equals(member.entry().fingerprint())) {
      throw member.stored().fault("it is not the file that was indexed; run `inlay index` again");
    }
    return member;
  }

  private static boolean isInside(String path, String folder) {
    return asFolder(path).startsWith(asFolder(folder));
  }

  private static String asFolder(String location) {
    return location.endsWith("/") ? location : location + "/";
  }

  final String fileName(String stem) {
    return DatasetLayout.dataFileName(stem, generation);
  }

  /** Indexes the files made by {@link #create}, and makes them all visible at once. */
  public final void commit(BoxLog written, List<String> lookups, Consumer<String> warnings)
      throws IOException {
    Map<String, RowBoxSource> boxes = new HashMap<>();
    written.files().forEach((stem, known) -> boxes.put(fileName(stem), known));
    commit(new Indexer.Options(withKey(lookups), true, boxes), null, warnings);
  }

  /** Commits files that other processes have written. */
  public final void commit(Delivery delivery, List<String> lookups, Consumer<String> warnings)
      throws IOException {
    delivery.waiting().forEach((stem, name) -> staged.put(fileName(stem), name));
    commit(new Indexer.Options(withKey(lookups), true), delivery, warnings);
  }

  private void commit(
      Indexer.Options options, @Nullable Delivery delivery, Consumer<String> warnings)
      throws IOException {
    long oldRows = commit.base().members().stream().mapToLong(file -> file.entry().rows()).sum();
    if (mode == WriteMode.OVERWRITE && oldRows > 0 && !hasRows(stagedIn(delivery))) {
      throw fault(
          "the input has no rows, and would replace "
              + oldRows
              + "; give --allow-empty if that is meant");
    }
    IndexWorkers workers = delivery == null ? null : delivery.workers();
    commit.indexExisting(new Indexer(dataset, new Indexer.Options(List.of(), true), workers));
    Contents old = commit.base();
    List<Member> kept = old.members().stream().filter(file -> keeps(file.entry().name())).toList();
    Indexer indexer = new Indexer(dataset, options, workers);
    Index index = place(names -> indexer.extend(old, kept, names, key()), delivery);
    commit.publish(index, kept.isEmpty(), properties);
    for (String column : new TreeSet<>(old.index().lookups().keySet())) {
      if (!index.lookups().containsKey(column)) {
        warnings.accept(
            "The lookup on "
                + column
                + " is dropped, as the new rows have no such text or integer column.");
      }
    }
  }

  private boolean hasRows(Storage waiting) throws IOException {
    for (String name : staged.values()) {
      if (readFooter(waiting, name).rows() > 0) {
        return true;
      }
    }
    return false;
  }

  static ParquetFile readFooter(Storage storage, String name) throws IOException {
    FileInfo info = storage.stat(name);
    if (info == null) {
      throw new DataException(storage.location(name), "no such file");
    }
    return ParquetFile.open(new StoredFile(storage, info), new IoCounters());
  }

  private DataException fault(String fault) {
    return new DataException(dataset.location(), fault);
  }
}
