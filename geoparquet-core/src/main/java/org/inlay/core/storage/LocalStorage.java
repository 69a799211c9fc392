package org.inlay.core.storage;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.inlay.core.DataException;
import org.inlay.core.StorageException;
import org.jspecify.annotations.Nullable;

/** A directory of the local file system. Symbolic links may not lead out of it. */
public final class LocalStorage implements Storage {
  private final Path root;
  private final OpenFiles openFiles = new OpenFiles();

  public LocalStorage(Path root) {
    this.root = root.toAbsolutePath().normalize();
  }

  public Path root() {
    return root;
  }

  @Override
  public String location(String name) {
    String separator = root.getFileSystem().getSeparator();
    String folder = root.getParent() == null ? root.toString() : root + separator;
    return name.isEmpty() ? root.toString() : folder + name.replace("/", separator);
  }

  @Override
  public List<FileInfo> list(String folder) throws IOException {
    Path start = resolve(folder);
    List<FileInfo> files = new ArrayList<>();
    Files.walkFileTree(
        start,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes unused)
              throws IOException {
            if (!directory.equals(start) && isHidden(directory)) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            try {
              confine(directory);
            } catch (NoSuchFileException removedMeanwhile) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (!isHidden(file) && !attributes.isOther()) {
              files.add(describe(file, attributes));
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            // A file may go between the listing and the look at it.
            if (e instanceof NoSuchFileException || (!file.equals(start) && isHidden(file))) {
              return FileVisitResult.CONTINUE;
            }
            String fault = e instanceof AccessDeniedException ? "permission denied" : e.toString();
            throw new DataException(file.toString(), fault, e);
          }
        });
    return files;
  }

  @Override
  public List<String> children() throws IOException {
    try (Stream<Path> children = Files.list(root)) {
      return children
          .filter(child -> !isHidden(child))
          .map(child -> child.getFileName().toString())
          .sorted()
          .toList();
    }
  }

  @Override
  public @Nullable FileInfo stat(String name) throws IOException {
    Path file = resolve(name);
    BasicFileAttributes attributes = Files.isRegularFile(file) ? OpenFiles.attributes(file) : null;
    return attributes == null ? null : describe(file, attributes);
  }

  @Override
  public byte[] read(FileInfo file, long offset, int length, IoCounters io) throws IOException {
    byte[] bytes = openFiles.read(file, () -> pathOf(file), offset, length);
    io.count(length);
    return bytes;
  }

  @Override
  public void write(String name, Content content) throws IOException {
    Path target = resolve(name);
    Path folder = Files.createDirectories(target.resolveSibling(""));
    confine(folder);
    Path draft = folder.resolve("." + target.getFileName() + ".tmp");
    Files.deleteIfExists(draft);
    try {
      try (FileOutputStream file = new FileOutputStream(draft.toFile());
          OutputStream out = new BufferedOutputStream(file, 1 << 16)) {
        content.writeTo(out);
        out.flush();
        file.getFD().sync();
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (DataException | StorageException | InterruptedIOException e) {
      throw e;
    } catch (IOException e) {
      throw new DataException(target.toString(), "cannot write: " + e.getMessage(), e);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  @Override
  public void delete(String name) throws IOException {
    Path file = resolve(name);
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      confine(file.resolveSibling(""));
      Files.deleteIfExists(file);
    }
  }

  @Override
  public Storage folder(String name) throws IOException {
    Path folder = resolve(name);
    if (Files.exists(folder)) {
      confine(folder);
    }
    return new LocalStorage(folder);
  }

  @Override
  public void closeRemoved() throws IOException {
    openFiles.closeRemoved();
  }

  @Override
  public void close() {
    openFiles.close();
  }

  private Path resolve(String name) throws DataException {
    try {
      return root.resolve(name);
    } catch (InvalidPathException e) {
      throw new DataException(
          location(name),
          "the name cannot be used in this locale; start Java with LC_ALL=C.UTF-8",
          e);
    }
  }

  private Path pathOf(FileInfo file) throws IOException {
    Path path = resolve(file.name());
    try {
      confine(path);
    } catch (NoSuchFileException e) {
      throw StorageException.gone(path.toString());
    }
    return path;
  }

  private void confine(Path path) throws IOException {
    Path real = path.toRealPath();
    // A root that begins a real path is real itself, which spares looking it up.
    if (!real.startsWith(root) && !real.startsWith(root.toRealPath())) {
      throw new DataException(
          path.toString(), "a link leads outside the dataset; move or hard-link the data into it");
    }
  }

  private FileInfo describe(Path file, BasicFileAttributes attributes) {
    String name =
        root.relativize(file).toString().replace(root.getFileSystem().getSeparator(), "/");
    return describe(name, attributes);
  }

  static FileInfo describe(String name, BasicFileAttributes attributes) {
    return new FileInfo(name, attributes.size(), attributes.lastModifiedTime().toMillis(), null);
  }

  private static boolean isHidden(Path path) {
    return Storage.isHidden(path.getFileName().toString());
  }
}
