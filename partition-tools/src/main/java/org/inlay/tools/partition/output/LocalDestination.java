package org.inlay.tools.partition.output;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.inlay.core.DataException;
import org.inlay.core.dataset.DatasetLayout;
import org.inlay.core.dataset.DatasetLocation;
import org.inlay.core.index.FileIdentity;
import org.inlay.core.index.Index;
import org.inlay.core.storage.Storage;
import org.jspecify.annotations.Nullable;

/**
 * A local directory. Files are written and indexed under {@link Staging}, so that other readers see
 * them beside the old ones only for as long as the renames take.
 */
public final class LocalDestination extends Destination {
  private final Path directory;
  private final boolean createdDirectory;
  private final Staging staging;

  private LocalDestination(Path directory, boolean created, WriteMode mode) throws IOException {
    super(DatasetLocation.local(directory), mode);
    this.directory = directory;
    this.createdDirectory = created;
    this.staging = new Staging(directory);
  }

  /** Locks the directory, and refuses what the mode does not allow. */
  public static Destination open(Path directory, WriteMode mode, List<Path> inputs)
      throws IOException {
    boolean created = !Files.exists(directory);
    if (created) {
      Files.createDirectories(directory);
    } else if (!Files.isDirectory(directory)) {
      throw new NotDirectoryException(directory.toString());
    }
    LocalDestination destination = new LocalDestination(directory, created, mode);
    try {
      List<String> existing = new ArrayList<>();
      for (Path input : inputs) {
        if (Files.isDirectory(input) || Files.isRegularFile(input)) {
          existing.add(realPath(input));
        }
      }
      destination.examine(realPath(directory), existing);
      destination.staging.open();
      return destination;
    } catch (IOException | RuntimeException e) {
      destination.close();
      throw e;
    }
  }

  private static String realPath(Path path) throws IOException {
    return path.toRealPath().toString().replace(File.separatorChar, '/');
  }

  @Override
  public OutputStream create(String name) throws IOException {
    String waiting = staging.nextName();
    staged.put(fileName(name), waiting);
    return staging.create(waiting);
  }

  @Override
  public Path scratchDirectory() {
    return staging.folder();
  }

  @Override
  Storage stagedIn(@Nullable Delivery delivery) {
    return dataset.data();
  }

  /** A power cut must not keep the new index, or the deletions, and lose the new rows. */
  @Override
  Index place(IndexBuilder builder, @Nullable Delivery delivery) throws IOException {
    staged.values().forEach(staging::startSync);
    Index index;
    try {
      index = builder.build(staged);
    } catch (DataException refusal) {
      commit.discardSidecars();
      // The user knows nothing of the staged files.
      String stagedFile = Pattern.quote(dataset.data().location(DatasetLayout.STAGING)) + "\\S*tmp";
      String fault = String.valueOf(refusal.getMessage()).replaceAll(stagedFile, "the new rows");
      throw fault.equals(refusal.getMessage()) ? refusal : new IOException(fault, refusal);
    }
    staging.awaitSyncs();
    commit.announce(
        index.files().stream()
            .filter(file -> staged.containsKey(file.name()))
            .map(FileIdentity::of)
            .collect(Collectors.toSet()));
    Set<Path> folders = new HashSet<>(Set.of(directory));
    for (Map.Entry<String, String> file : staged.entrySet()) {
      createFolders(file.getKey(), folders);
      Files.move(directory.resolve(file.getValue()), directory.resolve(file.getKey()));
    }
    for (Path folder : folders) {
      Commit.syncFolder(folder);
    }
    return index;
  }

  /** Follows no link, so that nothing is written outside the dataset. */
  private void createFolders(String name, Set<Path> folders) throws IOException {
    for (int slash = name.indexOf('/'); slash >= 0; slash = name.indexOf('/', slash + 1)) {
      Path folder = directory.resolve(name.substring(0, slash));
      if (folders.add(folder) && !Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
        Files.createDirectory(folder);
      }
    }
  }

  /**
   * A failed first run leaves no directory. Its lock file is deleted only once it is released and,
   * having been moved away with the directory, is out of every other run's reach.
   */
  @Override
  public void close() throws IOException {
    Path abandoned = null;
    try (dataset;
        commit) {
      staging.close();
      commit.rollBack();
      if (createdDirectory
          && Arrays.equals(directory.toFile().list(), new String[] {DatasetLayout.LOCK})) {
        Path hidden = directory.resolveSibling("." + UUID.randomUUID());
        abandoned = directory.toFile().renameTo(hidden.toFile()) ? hidden : null;
      }
    }
    if (abandoned != null) {
      Files.delete(abandoned.resolve(DatasetLayout.LOCK));
      Staging.deleteIfEmpty(abandoned);
    }
  }
}
