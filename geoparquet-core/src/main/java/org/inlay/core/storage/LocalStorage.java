package org.inlay.core.storage;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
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
import org.jspecify.annotations.Nullable;

/** A directory of the local file system. Symbolic links may not lead out of it. */
public final class LocalStorage implements Storage {
  private final Path root;
  private final OpenFiles openFiles = new OpenFiles();

  public LocalStorage(Path root) {
    this.root = root.toAbsolutePath().normalize();
  }

  @Override
  public String location(String name) {
    return root.resolve(name).toString();
  }

  @Override
  public List<FileInfo> list(String folder) throws IOException {
    Path start = root.resolve(folder);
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
            confine(directory);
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
    Path file = root.resolve(name);
    return Files.isRegularFile(file)
        ? describe(file, Files.readAttributes(file, BasicFileAttributes.class))
        : null;
  }

  @Override
  public byte[] read(FileInfo file, long offset, int length, Traffic traffic) throws IOException {
    byte[] bytes = openFiles.read(file, () -> pathOf(file), offset, length);
    traffic.count(length);
    return bytes;
  }

  @Override
  public void write(String name, Content content) throws IOException {
    Path target = root.resolve(name);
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
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  @Override
  public void delete(String name) throws IOException {
    Files.deleteIfExists(root.resolve(name));
  }

  @Override
  public Storage folder(String name) throws IOException {
    Path folder = root.resolve(name);
    if (Files.exists(folder)) {
      confine(folder);
    }
    return new LocalStorage(folder);
  }

  @Override
  public void close() {
    openFiles.close();
  }

  private Path pathOf(FileInfo file) throws IOException {
    FileInfo current = stat(file.name());
    if (current == null || !file.matches(current)) {
      throw new DataException(location(file.name()), "the file has been removed or replaced");
    }
    Path path = root.resolve(file.name());
    confine(path);
    return path;
  }

  private void confine(Path path) throws IOException {
    if (!path.toRealPath().startsWith(root.toRealPath())) {
      throw new DataException(
          path.toString(), "a link leads outside the dataset; move or hard-link the data into it");
    }
  }

  private FileInfo describe(Path file, BasicFileAttributes attributes) {
    String name =
        root.relativize(file).toString().replace(root.getFileSystem().getSeparator(), "/");
    return new FileInfo(name, attributes.size(), attributes.lastModifiedTime().toMillis(), null);
  }

  private static boolean isHidden(Path path) {
    return Storage.isHidden(path.getFileName().toString());
  }
}
