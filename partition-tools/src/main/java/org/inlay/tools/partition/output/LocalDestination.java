package org.inlay.tools.partition.output;

import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.inlay.core.DataException;
import org.inlay.core.dataset.Indexer;
import org.inlay.core.dataset.Source;
import org.inlay.core.index.Index;
import org.inlay.core.parquet.ParquetFile;
import org.inlay.core.read.FileEntry;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.Storage;
import org.inlay.core.storage.StoredFile;
import org.inlay.core.storage.Traffic;

/**
 * A local directory. Files are written and indexed under {@link Staging}, named in the {@link
 * Journal}, and moved into place. Replacing the index is the commit, and retired files go after it.
 */
public final class LocalDestination implements Destination {
  private static final Pattern GENERATION = Pattern.compile("\\.g(\\d{1,9})\\.parquet$");

  private final Path directory;
  private final WriteMode mode;
  private final boolean createdDirectory;
  private final Staging staging;
  private final Source dataset;
  private final Storage storage;

  /** For the name that each new file will have, the name that it has now. */
  private final Map<String, String> staged = new LinkedHashMap<>();

  private final List<String> existing = new ArrayList<>();
  private int generation = 1;

  private LocalDestination(Path directory, WriteMode mode) throws IOException {
    this.directory = directory;
    this.mode = mode;
    this.createdDirectory = !Files.exists(directory);
    if (createdDirectory) {
      Files.createDirectories(directory);
    } else if (!Files.isDirectory(directory)) {
      throw new NotDirectoryException(directory.toString());
    }
    this.staging = new Staging(directory);
    this.dataset = Source.local(directory);
    this.storage = dataset.data();
  }

  /**
   * Locks the directory, clears up after a killed run, and refuses what the mode does not allow.
   */
  public static Destination open(Path directory, WriteMode mode, List<Path> inputs)
      throws IOException {
    if (directory.toString().matches("[a-z][a-z0-9+]+:/.*")) {
      throw new DataException(directory.toString(), "the output must be a local directory");
    }
    LocalDestination destination = new LocalDestination(directory, mode);
    try {
      destination.checkOutside(inputs);
      destination.settleJournal();
      destination.examine();
      return destination;
    } catch (IOException | RuntimeException e) {
      destination.close();
      throw e;
    }
  }

  private void checkOutside(List<Path> inputs) throws IOException {
    Path output = directory.toRealPath();
    for (Path input : inputs) {
      if (Files.isDirectory(input) || Files.isRegularFile(input)) {
        Path real = input.toRealPath();
        if (output.startsWith(real) && !output.equals(real)) {
          throw fault("it is inside the input " + input + ", which would then hold each row twice");
        }
        if (mode == WriteMode.APPEND
            && real.startsWith(output)
            && (Files.isDirectory(real) || real.toString().endsWith(".parquet"))) {
          throw fault("it already holds the rows of " + input);
        }
      }
    }
  }

  private void examine() throws IOException {
    for (FileInfo file : storage.list("")) {
      if (file.name().endsWith(".parquet")
          || ParquetFile.startsLikeParquet(stored(file), new Traffic())) {
        existing.add(file.name());
        if (mode == WriteMode.CREATE) {
          break;
        }
        if (mode == WriteMode.OVERWRITE && !isOwn(file)) {
          throw fault(
              "it holds "
                  + file.name()
                  + ", which Inlay did not write and will not delete;"
                  + " move that away or choose another directory");
        }
      }
    }
    if (!existing.isEmpty() || storage.stat(Index.FILE_NAME) != null) {
      if (mode == WriteMode.CREATE) {
        throw fault(
            "it already holds data; give --overwrite or --append, or choose another directory");
      }
      generation = Math.max(generationOf(existing), indexer(List.of()).current().generation()) + 1;
    }
  }

  @Override
  public OutputStream create(String name) throws IOException {
    String file = name + (generation == 1 ? "" : ".g" + generation) + ".parquet";
    staged.put(file, staging.nextName());
    return staging.create(staged.get(file));
  }

  @Override
  public Path scratchDirectory() {
    return staging.folder();
  }

  @Override
  public void commit(List<String> lookupColumns) throws IOException {
    if (!existing.isEmpty()) {
      indexExisting();
      syncStaged();
    }
    Indexer indexer = indexer(lookupColumns);
    Index index =
        indexer.prepare(staged, generation, mode == WriteMode.APPEND && !existing.isEmpty());
    Journal.write(storage, staged.keySet(), mode == WriteMode.OVERWRITE ? existing : List.of());
    for (Map.Entry<String, String> file : staged.entrySet()) {
      createFolders(file.getKey());
      Files.move(directory.resolve(file.getValue()), directory.resolve(file.getKey()));
    }
    indexer.commit(index);
    settleJournal();
  }

  /** Only an index can tell the store to ignore uncommitted files, and later the retired ones. */
  private void indexExisting() throws IOException {
    Indexer indexer = indexer(List.of());
    Index current = indexer.current();
    if (current.schema() == null
        || (mode == WriteMode.OVERWRITE && !names(current).containsAll(existing))) {
      indexer.commit(indexer.prepare());
    }
  }

  /** A power cut must not keep the new index, or the deletions, and lose the new rows. */
  private void syncStaged() throws IOException {
    for (String name : staged.values()) {
      try (FileChannel file = FileChannel.open(directory.resolve(name), WRITE)) {
        file.force(true);
      }
    }
  }

  /** Follows no link, so that nothing is written outside the dataset. */
  private void createFolders(String name) throws IOException {
    for (int slash = name.indexOf('/'); slash >= 0; slash = name.indexOf('/', slash + 1)) {
      Path folder = directory.resolve(name.substring(0, slash));
      if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
        Files.createDirectory(folder);
      }
    }
  }

  private void settleJournal() throws IOException {
    Set<String> doubtful = Set.copyOf(Journal.read(storage));
    if (doubtful.isEmpty()) {
      return;
    }
    Index index = indexer(List.of()).current();
    if (index.schema() == null && generationOf(doubtful) > 1) {
      throw fault(
          "a commit was cut short and "
              + Index.FILE_NAME
              + " is unusable, so it is unknown which"
              + " files are current; delete the unwanted generation and "
              + Journal.NAME);
    }
    Set<String> committed = names(index);
    for (FileInfo file : storage.list("")) {
      if (doubtful.contains(file.name()) && !committed.contains(file.name()) && isOwn(file)) {
        storage.delete(file.name());
        deleteEmptyFolders(file.name());
      }
    }
    storage.delete(Journal.NAME);
  }

  private void deleteEmptyFolders(String name) throws IOException {
    int slash = name.lastIndexOf('/');
    if (slash > 0 && Staging.deleteIfEmpty(directory.resolve(name.substring(0, slash)))) {
      deleteEmptyFolders(name.substring(0, slash));
    }
  }

  private static int generationOf(Collection<String> names) {
    return names.stream()
        .map(GENERATION::matcher)
        .filter(Matcher::find)
        .mapToInt(suffix -> Integer.parseInt(suffix.group(1)))
        .max()
        .orElse(1);
  }

  private static Set<String> names(Index index) {
    return index.files().stream().map(FileEntry::name).collect(toSet());
  }

  private boolean isOwn(FileInfo file) throws IOException {
    return ParquetFile.open(stored(file), new Traffic()).writtenByInlay();
  }

  private StoredFile stored(FileInfo file) {
    return new StoredFile(storage, file);
  }

  private Indexer indexer(List<String> lookupColumns) throws IOException {
    return new Indexer(dataset, new Indexer.Options(lookupColumns, true));
  }

  private DataException fault(String fault) {
    return new DataException(directory.toString(), fault);
  }

  @Override
  public void close() throws IOException {
    try (dataset;
        staging) {
      if (!staged.isEmpty()) {
        settleJournal();
      }
    }
    if (createdDirectory) {
      Staging.deleteIfEmpty(directory);
    }
  }
}
