package org.inlay.core.memory;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.inlay.core.StorageException;
import org.jspecify.annotations.Nullable;

/**
 * A temporary file for bytes that can be made again. It is written as a ring, so its size is
 * bounded and nothing needs freeing: the oldest bytes are overwritten. Thread-safe.
 */
public final class SpillFile {
  private static final File DIRECTORY = new File(System.getProperty("java.io.tmpdir"));

  private static final SpillFile SHARED =
      new SpillFile(
          Long.getLong("inlay.spill.bytes", Math.min(4L << 30, DIRECTORY.getUsableSpace() / 2)));

  /** The JDK copies through native memory of a call's size. */
  private static final int PIECE = 96 << 10;

  /**
   * More than the cores, as a reader that loses its core would hold up all who share its handle.
   */
  private static final int HANDLES = 32;

  private final long capacity;

  /**
   * Handles of the one file, so that reads run side by side. A FileChannel would need only one, but
   * an interrupted request would close it for all.
   */
  private volatile List<RandomAccessFile> handles = List.of();

  /** The bytes ever written. A position modulo the capacity is its place in the file. */
  private volatile long written;

  SpillFile(long capacity) {
    this.capacity = capacity;
  }

  public static SpillFile shared() {
    return SHARED;
  }

  /** Writes the start of one array and then all of another, and returns their position. */
  public synchronized long append(byte[] head, int headLength, byte[] tail) throws IOException {
    if ((long) headLength + tail.length > capacity) {
      throw tooSmall(DIRECTORY.toString());
    }
    long position = written;
    written = position + (long) headLength + tail.length;
    try {
      handles = handles.isEmpty() ? open() : handles;
      transfer(position, head, headLength, true);
      transfer(position + headLength, tail, tail.length, true);
    } catch (IOException e) {
      throw new StorageException(
          DIRECTORY.toString(), "cannot write temporary data: " + e.getMessage());
    }
    return position;
  }

  /** Returns null if the bytes have been overwritten. */
  public byte @Nullable [] read(long position, int length) throws IOException {
    byte[] bytes = new byte[length];
    transfer(position, bytes, length, false);
    // The check comes last, as a write may have begun meanwhile.
    return position < written - capacity ? null : bytes;
  }

  /** The refusal of a request whose bytes are overwritten faster than it reads them. */
  public StorageException tooSmall(String location) {
    return new StorageException(
        location,
        "the large pages being read need more than %d MB of temporary space; raise -Dinlay.spill.bytes, or serve the output of `inlay partition`"
            .formatted(capacity >> 20));
  }

  private void transfer(long position, byte[] bytes, int length, boolean writes)
      throws IOException {
    RandomAccessFile file = handles.get((int) (Thread.currentThread().getId() % HANDLES));
    for (int done = 0; done < length; ) {
      long place = (position + done) % capacity;
      int count = (int) Math.min(Math.min(PIECE, length - done), capacity - place);
      synchronized (file) {
        file.seek(place);
        if (writes) {
          file.write(bytes, done, count);
        } else {
          file.readFully(bytes, done, count);
        }
      }
      done += count;
    }
  }

  private static List<RandomAccessFile> open() throws IOException {
    File path = Files.createTempFile(DIRECTORY.toPath(), ".inlay", ".inlay-tmp").toFile();
    List<RandomAccessFile> opened = new ArrayList<>();
    while (opened.size() < HANDLES) {
      opened.add(new RandomAccessFile(path, "rw"));
    }
    // Windows cannot delete a file that is open.
    if (!path.delete()) {
      path.deleteOnExit();
    }
    return opened;
  }
}
