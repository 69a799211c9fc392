package org.inlay.core.dataset;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.inlay.core.DataException;
import org.inlay.core.Log;
import org.inlay.core.cache.DataCache;
import org.inlay.core.dataset.DatasetFiles.Member;
import org.inlay.core.filter.Condition;
import org.inlay.core.filter.Constant;
import org.inlay.core.filter.IdMatch;
import org.inlay.core.filter.ValueMatch;
import org.inlay.core.geometry.Box;
import org.inlay.core.geometry.BoxTree;
import org.inlay.core.index.Index;
import org.inlay.core.index.Lookup;
import org.inlay.core.prune.RowRange;
import org.inlay.core.read.DataFile;
import org.inlay.core.read.FileEntry;
import org.inlay.core.read.SchemaMerger;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.Schema;
import org.inlay.core.sidecar.Sidecar;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.IoCounters;
import org.jspecify.annotations.Nullable;

/** One version of a dataset: its schema and files. A request uses one from start to end. */
public final class Snapshot {
  private final String location;
  private final Log log;
  private final Schema schema;
  private final List<DataFile> files = new ArrayList<>();
  private final BoxTree tree;
  private final Box extent;
  private final Map<String, Lookup> lookups = new HashMap<>();
  private final long firstUnindexedId;
  private final @Nullable Attribute key;
  private final List<DataFile> missing;
  private final @Nullable DataException unfinished;

  Snapshot(
      DatasetLocation source,
      Contents contents,
      Dataset.Options options,
      Log log,
      Function<FileInfo, Sidecar> sidecars)
      throws IOException {
    this.location = source.location();
    this.log = log;
    Schema stored = storedSchema(contents.index(), contents.members(), options.crsOverridden());
    HiveAttributes keys = new HiveAttributes(stored, contents.members());
    schema = keys.schema();
    float[] boxes = new float[4 * contents.members().size()];
    DataCache cache = options.cache();
    for (Member member : contents.members()) {
      FileInfo sidecar = member.entry().sidecar();
      member.entry().extent().box().store(boxes, files.size());
      files.add(
          new DataFile(
              member.entry(),
              member.stored(),
              keys.valuesOf(member),
              schema,
              sidecar == null ? null : sidecars.apply(sidecar),
              cache));
    }
    tree = new BoxTree(boxes);
    extent = files.stream().map(file -> file.entry().extent().box()).reduce(Box.EMPTY, Box::union);
    missing = files.stream().filter(file -> file.stored().isMissing()).toList();
    unfinished = contents.unfinished();
    Index index = contents.index();
    firstUnindexedId = index.nextId();
    String keyName = index.history().key();
    key = keyName == null ? null : schema.match(keyName);
    index
        .lookups()
        .forEach(
            (name, shards) -> lookups.put(name, new Lookup(shards, sidecars, firstUnindexedId)));
  }

  /** The files' columns, merged. A file without rows has a say only if all are so. */
  public static Schema storedSchema(Index index, List<Member> members, boolean crsOverridden)
      throws IOException {
    SchemaMerger merger = new SchemaMerger(crsOverridden);
    Schema indexed = index.schema();
    boolean anyRows = members.stream().anyMatch(member -> member.entry().rows() > 0);
    for (Member member : members) {
      Schema own = member.schema() == null ? indexed : member.schema();
      if (own != null && (member.entry().rows() > 0 || !anyRows)) {
        merger.add(own, member.entry(), member.stored());
      }
    }
    return merger.result();
  }

  public String location() {
    return location;
  }

  public boolean isRemote() {
    return files.get(0).stored().isRemote();
  }

  public Log log() {
    return log;
  }

  public Schema schema() {
    return schema;
  }

  /** A box around all that the files state, which is not finite if one of them states none. */
  public Box extent() {
    return extent;
  }

  /** The column that {@code inlay partition --key} recorded; null if there is none. */
  public @Nullable Attribute key() {
    return key;
  }

  /** In the order of their ids, which is the natural order of the rows. Not to be changed. */
  public List<DataFile> files() {
    return files;
  }

  /** Fails if a file is missing or still being written, for work that must have every row. */
  public void requireComplete() throws DataException {
    if (unfinished != null) {
      throw unfinished.again();
    }
    for (DataFile file : missing) {
      file.stored().requirePresent();
    }
  }

  /**
   * In order, the files whose boxes a condition does not rule out. It fails if a missing file may
   * hold a match, even for a request that the index alone could answer.
   */
  public List<DataFile> filesFor(Condition condition) throws IOException {
    for (DataFile file : missing) {
      if (condition.reduce(new RowRange.File(file)) != Constant.NEVER) {
        file.stored().requirePresent();
      }
    }
    Attribute geometry = schema.geometry();
    List<Box> windows = geometry == null ? null : condition.windows(geometry);
    if (windows == null) {
      return files;
    }
    List<DataFile> hit = new ArrayList<>();
    for (int position : tree.search(windows)) {
      hit.add(files.get(position));
    }
    return hit;
  }

  /**
   * For each file, a condition on ids that holds for every row with one of many values. It holds
   * for all rows where no lookup can tell.
   */
  public Function<DataFile, Condition> candidates(Attribute column, Collection<Object> values)
      throws IOException {
    Lookup lookup = lookups.get(column.name());
    long[] ids = lookup == null ? null : lookup.findMany(values, new IoCounters());
    return file -> {
      FileEntry entry = file.entry();
      if (ids == null || entry.endId() > firstUnindexedId) {
        return Condition.of(true);
      }
      int from = Lookup.firstAtOrAbove(ids, entry.firstId());
      int to = Lookup.firstAtOrAbove(ids, entry.endId());
      return from == to ? Constant.NEVER : IdMatch.of(Arrays.copyOfRange(ids, from, to));
    };
  }

  /** The same condition, with its tests for a few values narrowed to the ids that lookups give. */
  public Condition withLookups(Condition condition, IoCounters io) {
    if (lookups.isEmpty()) {
      return condition;
    }
    return condition.rewrite(
        leaf -> {
          long[] ids = leaf instanceof ValueMatch match ? lookUp(match, io) : null;
          if (ids == null) {
            return leaf;
          }
          Condition candidates =
              Condition.or(
                  List.of(IdMatch.of(ids), IdMatch.between(firstUnindexedId, Long.MAX_VALUE)));
          return Condition.and(List.of(candidates, leaf));
        });
  }

  private long @Nullable [] lookUp(ValueMatch match, IoCounters io) {
    Lookup lookup = lookups.get(match.attribute().name());
    List<Object> values = lookup == null ? null : match.onlyValues();
    return lookup == null || values == null ? null : lookup.find(values, io);
  }
}
