package org.inlay.core.storage;

import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.inlay.core.DataException;

/**
 * Keeps the most recently read files open. It uses {@link RandomAccessFile} because interrupting a
 * thread closes a FileChannel for every request that shares it.
 */
final class OpenFiles {
  private static final int LIMIT = 128;

  private final Map<FileInfo, Handle> handles = new LinkedHashMap<>(16, 0.75f, true);
  private boolean closed;

  @FunctionalInterface
  interface Locator {
    Path locate() throws IOException;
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
      handle = new Handle(locator.locate());
      if (!closed) {
        handle.users++;
        handles.put(file, handle);
      }
    }
    handle.users++;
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

  synchronized void close() {
    closed = true;
    List<Handle> open = new ArrayList<>(handles.values());
    handles.clear();
    open.forEach(this::release);
  }

  private static final class Handle {
    private final Path path;
    private final RandomAccessFile file;

    /** Reads in flight, plus one while the handle is in the map. */
    private int users;

    Handle(Path path) throws IOException {
      this.path = path;
      this.file = new RandomAccessFile(path.toFile(), "r");
    }

    synchronized byte[] read(long offset, int length) throws IOException {
      byte[] bytes = new byte[length];
      try {
        file.seek(offset);
        file.readFully(bytes);
      } catch (EOFException e) {
        throw new DataException(path.toString(), "the file was cut short while in use", e);
      }
      return bytes;
    }
  }
}
