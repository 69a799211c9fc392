package org.inlay.tools.partition.output;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.inlay.core.DataException;
import org.inlay.core.dataset.DatasetLayout;
import org.inlay.core.storage.IoThreads;

/**
 * The folder in which files wait for their commit, under names that no reader takes for data. Only
 * the holder of the dataset's lock uses it.
 */
final class Staging implements Closeable {
  private static final String SUFFIX = ".inlay-tmp";
  private static final int SYNCS_AT_ONCE = 16;

  /** Syncing small files as they come would hold up the creation of the next ones. */
  private static final int LARGE_FILE_BYTES = 256 * 1024;

  private final Path dataset;
  private final Path folder;
  private final ExecutorService syncers = IoThreads.pool(SYNCS_AT_ONCE);
  private final Map<String, Future<?>> syncs = new ConcurrentHashMap<>();
  private int files;

  Staging(Path dataset) {
    this.dataset = dataset;
    this.folder = dataset.resolve(DatasetLayout.STAGING);
  }

  /** Creates the folder, or clears it of a killed run's files. */
  void open() throws IOException {
    if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
      Files.createDirectory(folder);
    }
    deleteWaitingFiles();
  }

  Path folder() {
    return folder;
  }

  /** A new name, relative to the dataset. */
  String nextName() {
    return DatasetLayout.STAGING + "/" + files++ + SUFFIX;
  }

  /** Once it is closed, a large file goes to the disk while the next ones are made. */
  OutputStream create(String name) throws IOException {
    return new BufferedOutputStream(new StagedOutput(name));
  }

  /** Waits until the files given to {@link #startSync} are on the disk. */
  void awaitSyncs() throws IOException {
    for (Future<?> sync : syncs.values()) {
      IoThreads.await(sync);
    }
  }

  void startSync(String name) {
    syncs.computeIfAbsent(name, unused -> syncers.submit(() -> force(name)));
  }

  private String force(String name) throws IOException {
    try (FileChannel file = FileChannel.open(dataset.resolve(name), WRITE)) {
      file.force(true);
    }
    return name;
  }

  private void deleteWaitingFiles() throws IOException {
    try (DirectoryStream<Path> waiting = Files.newDirectoryStream(folder, "*" + SUFFIX)) {
      for (Path file : waiting) {
        Files.delete(file);
      }
    }
  }

  /** Deletes a directory if it is empty, and says whether it was. */
  static boolean deleteIfEmpty(Path directory) throws IOException {
    try {
      return Files.isDirectory(directory, LinkOption.NOFOLLOW_LINKS)
          && Files.deleteIfExists(directory);
    } catch (DirectoryNotEmptyException e) {
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    syncers.shutdownNow();
    if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
      deleteWaitingFiles();
      deleteIfEmpty(folder);
    }
  }

  /** Names the dataset in its failures: "No space left on device" does not say which device. */
  private final class StagedOutput extends FilterOutputStream {
    private final String name;
    private long size;

    StagedOutput(String name) throws IOException {
      super(Files.newOutputStream(dataset.resolve(name), CREATE_NEW));
      this.name = name;
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      try {
        out.write(bytes, from, length);
        size += length;
      } catch (IOException e) {
        throw new DataException(dataset.toString(), "cannot write: " + e.getMessage(), e);
      }
    }

    @Override
    public void close() throws IOException {
      out.close();
      if (size >= LARGE_FILE_BYTES) {
        startSync(name);
      }
    }
  }
}
