package org.inlay.tools.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import org.inlay.core.DataException;
import org.inlay.core.cache.DataCache;
import org.inlay.core.dataset.Contents;
import org.inlay.core.dataset.DatasetFiles.Member;
import org.inlay.core.dataset.DatasetLocation;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.index.History;
import org.inlay.core.index.Index;
import org.inlay.core.index.IndexReader;
import org.inlay.core.index.IndexWriter;
import org.inlay.core.index.Lookup;
import org.inlay.core.read.DataFile;
import org.inlay.core.read.FileEntry;
import org.inlay.core.read.FileFooter;
import org.inlay.core.read.OpenFile;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.Schema;
import org.inlay.core.sidecar.SidecarWriter;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.IoThreads;
import org.inlay.core.storage.Storage;
import org.inlay.core.storage.StoredFile;
import org.inlay.tools.overview.OverviewBuilder;
import org.inlay.tools.overview.RowBoxSource;
import org.jspecify.annotations.Nullable;

/**
 * Builds a dataset's sidecars and index, leaving the data untouched. It writes only under {@code
 * _inlay}, and a commit makes the index current.
 */
public final class Indexer {
  public static final String SIDECAR_SUFFIX = ".inlay";

  private final DatasetLocation source;
  private final Storage sidecars;
  private final Options options;
  private final DataCache cache = new DataCache(0);
  private final IoCounters io = new IoCounters();
  private final @Nullable IndexWorkers workers;

  /**
   * @param lookups the attributes to build a lookup for, besides those that have one already
   * @param overviews whether to build overviews
   * @param boxes by file name, for files that the caller has just written
   */
  public record Options(List<String> lookups, boolean overviews, Map<String, RowBoxSource> boxes) {
    public Options(List<String> lookups, boolean overviews) {
      this(lookups, overviews, Map.of());
    }
  }

  public Indexer(DatasetLocation source, Options options) {
    this(source, options, null);
  }

  /** Without workers, this process reads the files. */
  public Indexer(DatasetLocation source, Options options, @Nullable IndexWorkers workers) {
    this.source = source;
    this.sidecars = requireNonNull(source.sidecars());
    this.options = options;
    this.workers = workers;
  }

  /** The index of the files that are there. Rows keep their ids. */
  public Index reindex(Contents present) throws IOException {
    return build(present, indexFiles(present.members(), true), List.of());
  }

  /**
   * The index of some old files and of new ones, which may be renamed before the commit.
   *
   * @param kept the members of {@code old} that stay, with their ids
   * @param staged for the name that each new file will have, the name that it has now
   * @param key one of the lookups' columns, whose values must be unique and not null
   */
  public Index extend(
      Contents old, List<Member> kept, Map<String, String> staged, @Nullable String key)
      throws IOException {
    long nextId =
        kept.isEmpty()
            ? 1
            : Math.max(old.index().nextId(), kept.get(kept.size() - 1).entry().endId());
    List<Member> indexed = new ArrayList<>(indexFiles(kept, false));
    List<IndexWorkers.Task> tasks = new ArrayList<>();
    new TreeMap<>(staged).forEach((name, stored) -> tasks.add(new IndexWorkers.Task(name, stored)));
    for (Member member : indexStaged(tasks)) {
      indexed.add(new Member(member.entry().withFirstId(nextId), member.stored(), member.schema()));
      nextId += member.entry().rows();
    }
    Index index =
        build(old, indexed, kept.stream().filter(member -> member.schema() == null).toList());
    if (key != null) {
      checkKey(key, index, indexed);
    }
    return index;
  }

  private void checkKey(String key, Index index, List<Member> members) throws IOException {
    Schema schema = requireNonNull(index.schema());
    KeyCheck check =
        new KeyCheck(source.location(), requireNonNull(schema.find(key)), schema, members);
    Lookup lookup =
        KeptPostings.open(requireNonNull(index.lookups().get(key)), sidecars, index.nextId());
    if (!lookup.readAll(check::accept, io)) {
      throw new DataException(
          source.location(), "the new lookup on " + key + " cannot be read back");
    }
    check.finish();
  }

  static long endId(List<Member> members) {
    return members.stream().mapToLong(member -> member.entry().endId()).max().orElse(1);
  }

  private List<Member> indexStaged(List<IndexWorkers.Task> tasks) throws IOException {
    if (workers == null || tasks.isEmpty()) {
      return onAllCores(tasks, task -> indexStaged(task, ""));
    }
    List<Member> members = new ArrayList<>();
    for (byte[] answer : workers.describe(tasks)) {
      String storedName = tasks.get(members.size()).storedName();
      Index index = IndexReader.parse(answer, source.data().location(storedName));
      FileEntry entry = index.files().get(0);
      StoredFile stored = new StoredFile(source.data(), entry.info().renamed(storedName));
      members.add(new Member(entry, stored, index.schema()));
    }
    return members;
  }

  private Member indexStaged(IndexWorkers.Task task, String attempt) throws IOException {
    FileInfo info = source.data().stat(task.storedName());
    if (info == null) {
      throw new DataException(source.data().location(task.storedName()), "no such file");
    }
    return indexFile(new StoredFile(source.data(), info), info.renamed(task.name()), attempt);
  }

  /**
   * Writes one file's sidecar, and returns the text of an index of that file alone. Calls for the
   * same file may overlap, as each names its sidecar differently; the commit keeps one.
   */
  public byte[] describe(IndexWorkers.Task task) throws IOException {
    Member member = indexStaged(task, UUID.randomUUID().toString());
    return IndexWriter.write(
        new Index(member.schema(), List.of(member.entry()), Map.of(), History.NONE));
  }

  /** Writes a stretch of a lookup's sorted postings. Calls may overlap, as for a file's sidecar. */
  public Lookup.Shard writeLookupPart(long[] postings) throws IOException {
    return LookupWriter.writePart(sidecars, UUID.randomUUID() + SIDECAR_SUFFIX, postings);
  }

  /**
   * A lookup is kept for as long as the files have a column that can have it.
   *
   * @param unchanged the members whose postings the old lookups hold
   */
  private Index build(Contents old, List<Member> members, List<Member> unchanged)
      throws IOException {
    Schema schema = Snapshot.storedSchema(old.index(), members, false);
    Set<String> keys = new LinkedHashSet<>(options.lookups);
    for (Index earlier : List.of(old.listing().own().index(), old.listing().outside().index())) {
      earlier.lookups().keySet().stream()
          .filter(Lookup.usableColumns(schema)::contains)
          .forEach(keys::add);
    }
    Map<String, List<Lookup.Shard>> lookups = new HashMap<>();
    for (String key : keys) {
      lookups.put(key, writeLookup(key, schema, members, old.index(), unchanged));
    }
    List<FileEntry> files = members.stream().map(Member::entry).toList();
    return new Index(schema, files, lookups, History.NONE);
  }

  private List<Member> indexFiles(List<Member> members, boolean again) throws IOException {
    Predicate<Member> isDue = member -> again || member.schema() != null;
    Iterator<Member> answers = indexListed(members.stream().filter(isDue).toList()).iterator();
    List<Member> indexed = new ArrayList<>();
    for (Member member : members) {
      Member answer = isDue.test(member) ? answers.next() : member;
      FileEntry entry = answer.entry().withFirstId(member.entry().firstId());
      indexed.add(new Member(entry, member.stored(), answer.schema()));
    }
    return indexed;
  }

  private List<Member> indexListed(List<Member> files) throws IOException {
    if (workers == null) {
      return onAllCores(files, file -> indexFile(file.stored(), file.entry().info(), ""));
    }
    List<Member> answers =
        indexStaged(
            files.stream()
                .map(
                    file -> new IndexWorkers.Task(file.entry().name(), file.stored().info().name()))
                .toList());
    for (int i = 0; i < files.size(); i++) {
      if (!answers.get(i).entry().fingerprint().equals(files.get(i).entry().fingerprint())) {
        throw files.get(i).stored().fault("it changed while it was being indexed");
      }
    }
    return answers;
  }

  /** With a thread to spare, as each waits for its sidecar to reach the disk. */
  private static <T> List<Member> onAllCores(List<T> files, IoThreads.Task<T, Member> task)
      throws IOException {
    return IoThreads.map(files, Runtime.getRuntime().availableProcessors() + 1, task);
  }

  /**
   * Writes a file's sidecar, if it needs one. The index will list the file as {@code listed}, with
   * other ids.
   */
  private Member indexFile(StoredFile stored, FileInfo listed, String attempt) throws IOException {
    FileFooter footer = FileFooter.of(stored, cache, io);
    FileEntry described = footer.describe(listed).withFirstId(1);
    OpenFile file =
        new DataFile(described, stored, Map.of(), footer.schema(), null, cache).open(footer, io);
    ForeignFileIndexer indexer = new ForeignFileIndexer(file);
    boolean foreign = !file.layout().parquet().writtenByInlay();
    boolean overviews = options.overviews && OverviewBuilder.areUseful(file);
    if (!foreign && !overviews) {
      return new Member(described, stored, indexer.schema());
    }
    String name = sidecarName(described.name() + described.fingerprint() + overviews + attempt);
    FileInfo sidecar =
        SidecarWriter.write(
            sidecars,
            name,
            writer -> {
              if (foreign) {
                indexer.run(writer);
              }
              if (overviews) {
                OverviewBuilder.write(file, options.boxes.get(described.name()), writer);
              }
            });
    return new Member(indexer.entry().withSidecar(sidecar), stored, indexer.schema());
  }

  private List<Lookup.Shard> writeLookup(
      String key, Schema schema, List<Member> members, Index old, List<Member> unchanged)
      throws IOException {
    Attribute attribute = schema.find(key);
    if (attribute == null || !Lookup.supports(attribute.type())) {
      throw new DataException(
          source.location(),
          "a lookup needs a text, integer or decimal column, and "
              + key
              + " is not one of "
              + Lookup.usableColumns(schema));
    }
    List<LookupKeys> files = LookupKeys.of(attribute, schema, members);
    if (workers != null) {
      return workers.writeLookup(files);
    }
    StringBuilder contents = new StringBuilder(key);
    for (Member member : members) {
      contents.append(member.entry().name()).append(member.entry().fingerprint());
      contents.append(member.entry().firstId());
    }
    Set<String> copied = unchanged.stream().map(member -> member.entry().name()).collect(toSet());
    try (LookupWriter lookup = new LookupWriter()) {
      if (copied.isEmpty()
          || new KeptPostings(old, unchanged, endId(members)).copy(key, sidecars, lookup)) {
        for (int i = 0; i < files.size(); i++) {
          if (!copied.contains(members.get(i).entry().name())) {
            lookup.add(files.get(i), source.data());
          }
        }
        return lookup.writeTo(sidecars, part -> sidecarName(contents + "/" + part));
      }
    }
    return writeLookup(key, schema, members, old, List.of());
  }

  /** Named after what it describes, a sidecar cannot be mistaken for that of other data. */
  private static String sidecarName(String subject) {
    return UUID.nameUUIDFromBytes(subject.getBytes(UTF_8)) + SIDECAR_SUFFIX;
  }
}
