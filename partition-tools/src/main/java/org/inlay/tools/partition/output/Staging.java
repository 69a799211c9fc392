package org.inlay.tools.partition.output;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.inlay.core.DataException;

/**
 * The folder in which files wait for their commit, under names that no reader takes for data. Its
 * lock keeps a second run out of the dataset, and is released however the process ends.
 */
final class Staging implements Closeable {
  static final String FOLDER = "_staging";

  private static final String SUFFIX = ".inlay-tmp";
  private static final int BUFFER_BYTES = 64 * 1024;

  private final Path dataset;
  private final Path folder;
  private final FileChannel lock;
  private int files;

  Staging(Path dataset) throws IOException {
    this.dataset = dataset;
    this.folder = dataset.resolve(FOLDER);
    if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
      Files.createDirectory(folder);
    }
    this.lock = FileChannel.open(folder.resolve("lock"), CREATE, WRITE, LinkOption.NOFOLLOW_LINKS);
    if (!tryLock()) {
      lock.close();
      throw new DataException(dataset.toString(), "another `inlay partition` is writing here");
    }
    deleteWaitingFiles();
  }

  private boolean tryLock() throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    }
  }

  Path folder() {
    return folder;
  }

  /** A new name, relative to the dataset. */
  String nextName() {
    return FOLDER + "/" + files++ + SUFFIX;
  }

  OutputStream create(String name) throws IOException {
    OutputStream file = Files.newOutputStream(dataset.resolve(name), CREATE_NEW);
    return new BufferedOutputStream(new NamingFailures(file), BUFFER_BYTES);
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
    try (lock) {
      deleteWaitingFiles();
      Files.deleteIfExists(folder.resolve("lock"));
    }
    deleteIfEmpty(folder);
  }

  /** "No space left on device" does not say which device. */
  private final class NamingFailures extends OutputStream {
    private final OutputStream out;

    NamingFailures(OutputStream out) {
      this.out = out;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      try {
        out.write(bytes, from, length);
      } catch (IOException e) {
        throw new DataException(dataset.toString(), "cannot write: " + e.getMessage(), e);
      }
    }

    @Override
    public void close() throws IOException {
      out.close();
    }
  }
}
