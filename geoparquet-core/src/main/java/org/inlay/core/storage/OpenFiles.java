package org.inlay.core.storage;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the most recently read files open. It uses {@link RandomAccessFile} because interrupting a
 * thread closes a FileChannel for every request that shares it.
 */
final class OpenFiles {
  private static final int LIMIT = 128;

  /** The JDK copies through native memory of a read's size, and other readers wait meanwhile. */
  private static final int PIECE = 96 << 10;

  private final Map<FileInfo, Handle> handles = new LinkedHashMap<>(16, 0.75f, true);
  private boolean closed;

  @FunctionalInterface
  interface Locator {
    Path locate() throws IOException;
  }

  /** Null where there is no such file. */
  static @Nullable BasicFileAttributes attributes(Path path) throws IOException {
    try {
      return Files.readAttributes(path, BasicFileAttributes.class);
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  byte[] read(FileInfo file, Locator locator, long offset, int length) throws IOException {
    Handle handle = acquire(file, locator);
    try {
      return handle.read(offset, length);
    } finally {
      release(handle);
    }
  }

  private synchronized Handle acquire(FileInfo file, Locator locator) throws IOException {
    Handle handle = handles.get(file);
    if (handle == null) {
      handle = new Handle(locator.locate(), file);
      if (!closed) {
        handle.users++;
        handles.put(file, handle);
      }
    }
    handle.users++;
    handle.idle = false;
    if (handles.size() > LIMIT) {
      Iterator<Handle> eldestFirst = handles.values().iterator();
      Handle eldest = eldestFirst.next();
      eldestFirst.remove();
      release(eldest);
    }
    return handle;
  }

  private synchronized void release(Handle handle) {
    if (--handle.users == 0) {
      try {
        handle.file.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** A removed file that has been read since the last call stays open, for its reader's sake. */
  synchronized void closeRemoved() throws IOException {
    for (Iterator<Handle> open = handles.values().iterator(); open.hasNext(); ) {
      Handle handle = open.next();
      if (handle.idle && !handle.isAsOpened(attributes(handle.path))) {
        open.remove();
        release(handle);
      }
      handle.idle = true;
    }
  }

  synchronized void close() {
    closed = true;
    List<Handle> open = new ArrayList<>(handles.values());
    handles.clear();
    open.forEach(this::release);
  }

  private static final class Handle {
    private final Path path;
    private final RandomAccessFile file;
    private final BasicFileAttributes opened;
    private boolean idle;

    /** Reads in flight, plus one while the handle is in the map. */
    private int users;

    Handle(Path path, FileInfo wanted) throws IOException {
      this.path = path;
      BasicFileAttributes found = attributes(path);
      if (found == null || !wanted.matches(LocalStorage.describe(wanted.name(), found))) {
        throw gone();
      }
      opened = found;
      try {
        file = new RandomAccessFile(path.toFile(), "r");
      } catch (FileNotFoundException e) {
        throw Files.exists(path) ? e : gone();
      }
      if (!isAsOpened(attributes(path))) {
        file.close();
        throw gone();
      }
    }

    private boolean isAsOpened(@Nullable BasicFileAttributes now) {
      return now != null
          && Objects.equals(now.fileKey(), opened.fileKey())
          && now.size() == opened.size()
          && now.lastModifiedTime().equals(opened.lastModifiedTime());
    }

    private StorageException gone() {
      return StorageException.gone(path.toString());
    }

    byte[] read(long offset, int length) throws IOException {
      byte[] bytes = LargeBuffers.allocate(length, path::toString);
      try {
        for (int done = 0; done < length; done += Math.min(PIECE, length - done)) {
          synchronized (this) {
            file.seek(offset + done);
            file.readFully(bytes, done, Math.min(PIECE, length - done));
          }
        }
      } catch (EOFException e) {
        throw gone();
      }
      // A file that was removed or renamed over keeps its bytes; one written in place does not.
      BasicFileAttributes now = attributes(path);
      if (now != null && Objects.equals(now.fileKey(), opened.fileKey()) && !isAsOpened(now)) {
        throw gone();
      }
      return bytes;
    }
  }
}
