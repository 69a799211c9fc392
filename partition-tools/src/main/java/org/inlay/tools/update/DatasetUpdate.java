package org.inlay.tools.update;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.inlay.core.DataException;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.parquet.Field;
import org.inlay.core.read.DataFile;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.Scalar;
import org.inlay.core.schema.Schema;
import org.inlay.output.filter.TypedFilters;
import org.inlay.tools.input.ValueSink;
import org.inlay.tools.partition.PartitionOptions;
import org.inlay.tools.partition.Partitioner;
import org.inlay.tools.partition.Progress;
import org.inlay.tools.partition.Resources;
import org.inlay.tools.partition.key.HiveKey;
import org.inlay.tools.partition.output.BoxLog;
import org.inlay.tools.partition.output.Destination;
import org.inlay.tools.partition.source.RowSource;
import org.inlay.tools.partition.source.SelectedRows;
import org.jspecify.annotations.Nullable;

/**
 * One upsert, deletion or compaction. The files that lose a row are partitioned again, together
 * with any new rows, and one commit puts the result in their place. So the folder never holds more
 * than plain GeoParquet of the current rows.
 */
public final class DatasetUpdate {
  private final Snapshot snapshot;
  private final Destination destination;
  private final PartitionOptions options;
  private final Resources resources;
  private final Progress progress;

  /** The dataset's columns, without the hive keys that are computed from others. */
  private final Schema schema;

  /**
   * @param removed the old rows that were replaced or deleted
   * @param given the new rows, or the keys to delete
   * @param rewritten the old files that were replaced
   */
  public record Result(long removed, long given, int rewritten, int files) {}

  /** Gives the keys of the rows to delete. */
  public interface Keys {
    void read(Attribute key, ValueSink sink) throws IOException;
  }

  /** The snapshot must have been taken after the destination was opened. */
  public DatasetUpdate(
      Snapshot snapshot,
      Destination destination,
      PartitionOptions options,
      Resources resources,
      Progress progress)
      throws IOException {
    snapshot.requireComplete();
    if (!names(snapshot.files()).equals(Set.copyOf(destination.fileNames()))) {
      throw new DataException(snapshot.location(), "its files have just changed; run this again");
    }
    if (snapshot.schema().geometry() == null) {
      throw new DataException(snapshot.location(), "it has no geometry column");
    }
    this.snapshot = snapshot;
    this.destination = destination;
    this.options = options;
    this.resources = resources;
    this.progress = progress;
    this.schema =
        new Schema(
            snapshot.schema().attributes().stream()
                .filter(column -> !isComputed(column.name()))
                .toList(),
            snapshot.schema().geometryName());
  }

  /** Whether a hive key stands for part of a date or a struct, and not for a column of its own. */
  private boolean isComputed(String name) {
    return !options.hive().contains(name)
        && options.hive().stream().anyMatch(level -> HiveKey.mayName(level, name))
        && snapshot.files().stream().anyMatch(file -> file.keys().containsKey(name));
  }

  /** Puts each new row in place of the one with its key, or adds it. */
  public Result upsert(RowSource changes) throws IOException {
    Attribute key = key("--upsert");
    KeySearch search = search(key);
    progress.phase("Matching", 0);
    changes.readValues(key.name(), search);
    List<String> lacking =
        schema.attributes().stream()
            .filter(column -> !column.isGeometry())
            .map(Attribute::name)
            .filter(
                name -> changes.schema().fields().stream().noneMatch(field -> holds(field, name)))
            .toList();
    if (!lacking.isEmpty() && changes.rows() > 0) {
      progress.warn(
          "The new rows lack " + String.join(", ", lacking) + ", which will be null in them.");
    }
    return rewrite(search.finish(), changes, changes.rows());
  }

  private static boolean holds(Field field, String attribute) {
    return (Schema.folded(attribute) + ".").startsWith(Schema.folded(field.name()) + ".");
  }

  /** Deletes the rows that pass all of some ECQL filters, as SQL's DELETE would. */
  public Result deleteWhere(List<String> filters, boolean allowEmpty) throws IOException {
    progress.phase("Matching", 0);
    TypedFilters typed = new TypedFilters(snapshot, null);
    SelectedRows rows = new SelectedRows(snapshot, typed.whereAsInSql(filters));
    long spared = new SelectedRows(snapshot, typed.where(filters)).count() - rows.count();
    if (spared > 0) {
      progress.warn(
          String.format(
              Locale.ROOT,
              "As in SQL, %,d row(s) stay because the filter compares a null; IS NULL selects them.",
              spared));
    }
    return delete(rows, rows.count(), allowEmpty);
  }

  public Result deleteKeys(Keys keys, boolean allowEmpty) throws IOException {
    Attribute key = key("--keys");
    KeySearch search = search(key);
    progress.phase("Matching", 0);
    keys.read(key, search);
    return delete(search.finish(), search.given(), allowEmpty);
  }

  private Result delete(SelectedRows rows, long given, boolean allowEmpty) throws IOException {
    long all = snapshot.files().stream().mapToLong(file -> file.entry().rows()).sum();
    if (!allowEmpty && all > 0 && rows.count() == all) {
      throw new DataException(
          snapshot.location(),
          "that would delete all " + all + " rows; give --allow-empty if it is meant");
    }
    return rewrite(rows, null, given);
  }

  /** Writes all rows again, as a first run would. */
  public Result compact() throws IOException {
    List<DataFile> files = snapshot.files();
    write(files, RowSource.of(snapshot.location(), schema, files, null, null));
    return new Result(0, 0, files.size(), files.size());
  }

  private KeySearch search(Attribute key) throws IOException {
    List<DataFile> first = snapshot.files().stream().limit(1).toList();
    boolean isUuid =
        source(first, new SelectedRows(), null).schema().fields().stream()
            .anyMatch(field -> field.name().equals(key.name()) && field.logicalType().isSetUUID());
    return new KeySearch(snapshot, key, isUuid, resources.memory());
  }

  private Attribute key(String option) throws DataException {
    String name = destination.key();
    Attribute key = name == null ? null : snapshot.schema().find(name);
    if (key == null) {
      throw new DataException(
          snapshot.location(),
          name == null
              ? "it has no key, which "
                  + option
                  + " needs; record one with `inlay compact DIR --key COL`"
              : "it has no column " + name + " to be its key");
    }
    return key;
  }

  private Result rewrite(SelectedRows removed, @Nullable RowSource added, long given)
      throws IOException {
    List<DataFile> all = snapshot.files();
    if (removed.count() == 0 && (added == null || added.rows() == 0)) {
      if (destination.hasLeftovers()) {
        commitWithoutFiles();
      }
      return new Result(0, given, 0, all.size());
    }
    List<DataFile> concerned =
        all.stream().filter(file -> removed.hasAnyIn(file) || file.entry().rows() == 0).toList();
    // A file that stays shows which columns the new ones must have.
    List<DataFile> sample =
        all.stream()
            .filter(file -> !removed.hasAnyIn(file) && file.entry().rows() > 0)
            .limit(1)
            .toList();
    List<DataFile> read = Stream.concat(sample.stream(), concerned.stream()).toList();
    RowSource rows = source(read, removed.complementIn(concerned), added);
    // Other readers take the first file's columns for those of all, and would drop or round values.
    boolean widens =
        added != null
            && !sample.isEmpty()
            && !columns(rows).equals(columns(source(read, new SelectedRows(), null)));
    if (widens) {
      progress.note("The new rows add or widen a column, so every file is rewritten.");
    }
    if (widens
        || losesHiveType(rows, all.stream().filter(file -> !removed.hasAnyIn(file)).toList())) {
      concerned = all;
      rows = source(all, removed.complementIn(all), added);
    }
    write(concerned, rows);
    return new Result(removed.count(), given, concerned.size(), all.size());
  }

  /**
   * Whether the files that stay leave out a hive column that their directories alone would give
   * another type, as when only codes such as 01 remain.
   */
  private boolean losesHiveType(RowSource rows, List<DataFile> kept) {
    return options.hive().stream()
        .filter(level -> kept.stream().anyMatch(file -> file.keys().containsKey(level)))
        .map(level -> HiveKey.parse(level, rows.schema()))
        .anyMatch(key -> key.redundantColumn(key.directoriesOf(names(kept))).isEmpty());
  }

  private RowSource source(List<DataFile> files, SelectedRows rows, @Nullable RowSource added)
      throws IOException {
    return RowSource.of(snapshot.location(), schema, files, rows, added);
  }

  private static List<List<Object>> columns(RowSource source) {
    return source.schema().fields().stream()
        .flatMap(field -> field.leaves().stream())
        .map(DatasetUpdate::describe)
        .toList();
  }

  /** What decides the values that a column can hold. Writers annotate one type in several ways. */
  private static List<Object> describe(Field leaf) {
    return List.of(
        leaf.path(),
        leaf.type(),
        Scalar.of(leaf).type(),
        leaf.scale(),
        leaf.element().precision,
        leaf.is(
            ConvertedType.INT_8,
            ConvertedType.INT_16,
            ConvertedType.UINT_8,
            ConvertedType.UINT_16,
            ConvertedType.TIMESTAMP_MILLIS),
        leaf.logicalType().isSetTIMESTAMP() ? leaf.logicalType() : "");
  }

  private void write(List<DataFile> replaced, RowSource rows) throws IOException {
    destination.replace(names(replaced));
    if (replaced.size() == snapshot.files().size()) {
      new Partitioner(rows, options, resources, progress).writeTo(destination);
    } else if (rows.rows() == 0) {
      commitWithoutFiles();
    } else {
      Integer files = options.partitions();
      Integer share = files == null ? null : Math.max(1, Math.min(files, replaced.size()));
      new Partitioner(rows, options.with(share, options.regions()), resources, progress)
          .outOfDrawingOrder()
          .writeTo(destination);
    }
  }

  private void commitWithoutFiles() throws IOException {
    try (BoxLog none = new BoxLog(destination.scratchDirectory())) {
      destination.commit(none, options.lookups(), progress::warn);
    }
  }

  private static Set<String> names(List<DataFile> files) {
    return files.stream().map(DataFile::name).collect(toSet());
  }
}
