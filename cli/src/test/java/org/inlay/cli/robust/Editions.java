package org.inlay.cli.robust;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.inlay.core.index.FileIdentity;
import org.inlay.core.index.History;
import org.inlay.core.index.Index;
import org.inlay.core.index.IndexReader;
import org.inlay.core.index.IndexWriter;
import org.inlay.core.read.FileEntry;
import org.inlay.core.storage.LocalStorage;
import org.inlay.core.storage.Storage;

/**
 * Replaces a dataset again and again in the steps of {@code partition --overwrite}, but with hard
 * links to a prepared one. The two editions hold its files in opposite orders, so all ids differ.
 */
final class Editions {
  private final Path prepared;
  private final Path live;
  private final Index index;
  private final int files;
  private List<FileEntry> current = List.of();
  private int generation;

  /** An edition has so many files: the prepared ones, repeated as often as it takes. */
  Editions(Path prepared, Path live, int files) throws IOException {
    this.prepared = prepared;
    this.live = live;
    this.files = files;
    index = IndexReader.parse(Files.readAllBytes(prepared.resolve(Index.FILE_NAME)), "index");
    Files.createDirectories(live.resolve("_inlay"));
    for (FileEntry entry : index.files()) {
      if (entry.sidecar() != null) {
        Files.createLink(
            live.resolve(entry.sidecar().name()), prepared.resolve(entry.sidecar().name()));
      }
    }
  }

  int generation() {
    return generation;
  }

  long rows() {
    return current.stream().mapToLong(FileEntry::rows).sum();
  }

  void commitNext() throws IOException {
    generation++;
    List<FileEntry> added = new ArrayList<>();
    Map<Path, Path> links = new HashMap<>();
    long nextId = 1;
    for (int i = 0; i < files; i++) {
      int position = generation % 2 == 0 ? i : files - 1 - i;
      FileEntry entry = index.files().get(position % index.files().size());
      String name = "part-" + i + ".g" + generation + ".parquet";
      links.put(live.resolve(name), prepared.resolve(entry.name()));
      added.add(entry.withInfo(entry.info().renamed(name)).withFirstId(nextId));
      nextId += entry.rows();
    }
    write(current, added);
    for (Map.Entry<Path, Path> link : links.entrySet()) {
      Files.createLink(link.getKey(), link.getValue());
    }
    write(added, current);
    for (FileEntry file : current) {
      Files.delete(live.resolve(file.name()));
    }
    current = added;
  }

  private void write(List<FileEntry> listed, List<FileEntry> retired) throws IOException {
    Set<FileIdentity> record = retired.stream().map(FileIdentity::of).collect(Collectors.toSet());
    History history = new History(generation, 0, record, 0, Map.of());
    Index next = new Index(index.schema(), listed, Map.of(), history);
    try (Storage storage = new LocalStorage(live)) {
      storage.write(Index.FILE_NAME, out -> out.write(IndexWriter.write(next)));
    }
  }
}
