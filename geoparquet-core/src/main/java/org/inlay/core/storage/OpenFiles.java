package org.inlay.core.storage;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import com.sun.management.UnixOperatingSystemMXBean;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.inlay.core.StorageException;
import org.jspecify.annotations.Nullable;

/**
 * Reads local files for one storage, through the process's cache of open files, which keeps the
 * most read ones. It uses {@link RandomAccessFile} because interrupting a thread closes a
 * FileChannel for every request that shares it. Thread-safe.
 */
final class OpenFiles {
  /** A quarter of the system's limit leaves the rest to sockets, jars and other stores. */
  static final long LIMIT =
      ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system
          ? Math.min(4096, system.getMaxFileDescriptorCount() / 4)
          : 1024;

  /** The JDK copies through native memory of a read's size, and other readers wait meanwhile. */
  private static final int PIECE = 96 << 10;

  /** An unread file is closed, or an idle server would keep the disk space of deleted ones. */
  private static final Duration IDLE_LIMIT = Duration.ofMinutes(1);

  private static final Map<Key, Handle> HANDLES =
      Caffeine.newBuilder()
          .maximumSize(LIMIT)
          .expireAfterAccess(IDLE_LIMIT)
          .scheduler(Scheduler.systemScheduler())
          .executor(Runnable::run)
          .<Key, Handle>removalListener((key, handle, cause) -> requireNonNull(handle).release())
          .<Key, Handle>build()
          .asMap();

  private volatile boolean closed;

  private record Key(OpenFiles owner, FileInfo file) {}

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
    Key key = new Key(this, file);
    Handle handle = HANDLES.get(key);
    if (handle == null || !handle.acquire()) {
      // The file is opened outside the map's locks, so that one slow disk holds up no other layer.
      handle = new Handle(locator.locate(), file);
      HANDLES.put(key, handle);
      if (closed) {
        HANDLES.remove(key);
      }
    }
    try {
      return handle.read(offset, length);
    } finally {
      handle.release();
    }
  }

  /** A removed file that has been read since the last call stays open, for its reader's sake. */
  void closeRemoved() throws IOException {
    for (var open : HANDLES.entrySet().stream().filter(any -> owns(any.getKey())).toList()) {
      Handle handle = open.getValue();
      if (handle.idle && !handle.isAsOpened(attributes(handle.path))) {
        HANDLES.remove(open.getKey(), handle);
      }
      handle.idle = true;
    }
  }

  private boolean owns(Key key) {
    return key.owner.equals(this);
  }

  void close() {
    closed = true;
    HANDLES.keySet().removeIf(this::owns);
  }

  private static final class Handle {
    private final Path path;
    private final RandomAccessFile file;
    private final BasicFileAttributes opened;
    private volatile boolean idle;

    /** Reads in flight, plus one for the map. Whoever opens a file has both. */
    private final AtomicInteger users = new AtomicInteger(2);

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

    /** False if the file has been closed. */
    boolean acquire() {
      idle = false;
      return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    void release() {
      try {
        if (users.decrementAndGet() == 0) {
          file.close();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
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
      byte[] bytes = new byte[length];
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
