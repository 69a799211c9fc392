package org.inlay.hadoop;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.inlay.core.DataException;
import org.inlay.core.StorageException;
import org.inlay.core.remote.AddressedStorage;
import org.inlay.core.remote.RemoteUri;
import org.inlay.core.storage.FetchedBytes;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.IoThreads;
import org.inlay.core.storage.RemoteStorage;
import org.inlay.core.storage.Storage;
import org.jspecify.annotations.Nullable;

/** A folder of a Hadoop file system, whose client does the retrying. */
final class HadoopStorage extends AddressedStorage {
  private static final long LOCK_RETRY_MILLIS = 200;

  private final FileSystem files;

  /** These threads are apart from the workers, which wait for them. */
  private final Executor lookups;

  HadoopStorage(RemoteUri root, FileSystem files, Executor workers, Executor lookups) {
    super(root, workers);
    this.files = files;
    this.lookups = lookups;
  }

  @Override
  public List<FileInfo> list(String folder) throws IOException {
    List<FileInfo> found = new ArrayList<>();
    for (FileStatus child : visibleIn(folder)) {
      String name = (folder.isEmpty() ? "" : folder + "/") + child.getPath().getName();
      found.addAll(child.isDirectory() ? list(name) : List.of(describe(name, child)));
    }
    return found;
  }

  @Override
  public List<String> children() throws IOException {
    return visibleIn("").stream().map(child -> child.getPath().getName()).sorted().toList();
  }

  private List<FileStatus> visibleIn(String folder) throws IOException {
    Path path = path(folder);
    // Asked to list a file, Hadoop answers with the file itself.
    return lookUp(folder, files::listStatus).stream()
        .flatMap(Arrays::stream)
        .filter(child -> child.getPath().depth() > path.depth())
        .filter(child -> !Storage.isHidden(child.getPath().getName()))
        .toList();
  }

  @Override
  public @Nullable FileInfo stat(String name) throws IOException {
    return lookUp(name, files::getFileStatus)
        .filter(FileStatus::isFile)
        .map(status -> describe(name, status))
        .orElse(null);
  }

  /** Hadoop's calls have no deadline, so another thread makes them. Empty if there is no file. */
  private <T> Optional<T> lookUp(String name, IoThreads.Task<Path, T> call) throws IOException {
    Path path = path(name);
    Future<Optional<T>> answer =
        IoThreads.start(
            lookups,
            () -> {
              try {
                return Optional.of(call.apply(path));
              } catch (FileNotFoundException e) {
                return Optional.empty();
              } catch (IOException | IllegalArgumentException e) {
                throw fault(location(name), e);
              }
            });
    try {
      return RemoteStorage.await(answer, location(name));
    } finally {
      answer.cancel(true);
    }
  }

  /** A read cannot name a version, so the file is looked at afterwards. */
  @Override
  public FetchedBytes fetch(FileInfo file, long offset, int length) throws IOException {
    byte[] bytes = new byte[length];
    Path path = pathOf(allowed(file.name()));
    try (FSDataInputStream in = files.open(path)) {
      in.readFully(offset, bytes);
    } catch (IOException e) {
      throw file.matches(current(file))
          ? fault(location(file.name()), e)
          : StorageException.gone(location(file.name()));
    }
    return new FetchedBytes(current(file), bytes);
  }

  private FileInfo current(FileInfo file) throws IOException {
    FileInfo now = stat(file.name());
    if (now == null) {
      throw StorageException.gone(location(file.name()));
    }
    return now;
  }

  @Override
  public void write(String name, Content content) throws IOException {
    Path target = path(name);
    Path draft = new Path(target.getParent(), "." + target.getName() + ".tmp");
    try {
      try (OutputStream out = files.create(draft, true)) {
        content.writeTo(out);
      }
      FileUtil.rename(files, draft, target, Options.Rename.OVERWRITE);
    } catch (IOException | IllegalArgumentException e) {
      try {
        files.delete(draft, false);
      } catch (IOException | IllegalArgumentException second) {
        e.addSuppressed(second);
      }
      throw e instanceof DataException own ? own : fault(location(name), e);
    }
  }

  /** The test and the write are made under a lock file, which only one writer can create. */
  @Override
  public boolean replace(String name, @Nullable FileInfo expected, Content content)
      throws IOException {
    String lock = name.replaceFirst("[^/]*$", ".$0.lock");
    acquire(lock);
    try {
      return super.replace(name, expected, content);
    } finally {
      delete(lock);
    }
  }

  private void acquire(String lock) throws IOException {
    FileInfo held = null;
    long heldSince = 0;
    for (int failures = 0; ; ) {
      try {
        files.create(path(lock), false).close();
        return;
      } catch (IOException e) {
        // Connectors differ in what they throw for a file that exists, so it is looked for.
        FileInfo now = stat(lock);
        failures = now == null ? failures + 1 : 0;
        if (failures > 2) {
          throw fault(location(lock), e);
        } else if (now != null && !now.equals(held)) {
          held = now;
          heldSince = System.nanoTime();
        } else if (now != null
            && System.nanoTime() - heldSince > RemoteStorage.deadline().toNanos()) {
          // Its writer was killed. Only this clock is used, as the server's may differ.
          delete(lock);
        }
      }
      try {
        Thread.sleep(LOCK_RETRY_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException(location(lock));
      }
    }
  }

  /**
   * HDFS renames over a file in one step. Hadoop's default is to delete the file and then rename,
   * and on an object store a rename may itself be a copy and a deletion.
   */
  @Override
  public boolean replacesAtomically() {
    return "hdfs".equals(files.getUri().getScheme());
  }

  @Override
  public void delete(String name) throws IOException {
    Path path = path(name);
    try {
      files.delete(path, false);
    } catch (IOException e) {
      throw fault(location(name), e);
    }
  }

  @Override
  public Storage folder(String name) throws IOException {
    return new HadoopStorage(root.resolve(name), files, workers(), lookups);
  }

  private Path path(String name) throws IOException {
    return pathOf(root.resolve(name));
  }

  static Path pathOf(RemoteUri address) {
    String authority = address.authority().isEmpty() ? null : address.authority();
    return new Path(address.scheme(), authority, "/" + address.plainPath());
  }

  private static FileInfo describe(String name, FileStatus status) {
    String etag = status instanceof EtagSource tagged ? tagged.getEtag() : null;
    return new FileInfo(name, status.getLen(), status.getModificationTime(), etag);
  }

  /** A server's message goes on with its stack trace, and an address in it may be signed. */
  static StorageException fault(String location, Throwable cause) {
    if (cause instanceof StorageException own) {
      return own;
    }
    String message = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    return new StorageException(
        location, message.lines().findFirst().orElse("").replaceAll("\\?\\S+", ""));
  }
}
