package org.inlay.core.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.inlay.core.cache.DataCache;
import org.inlay.core.geometry.Box;
import org.inlay.core.parquet.ColumnChunk;
import org.inlay.core.parquet.Field;
import org.inlay.core.parquet.ParquetFile;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.Column;
import org.inlay.core.schema.FileSchema;
import org.inlay.core.schema.HiveKeys;
import org.inlay.core.schema.Schema;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.ReadPlan;
import org.inlay.core.storage.StoredFile;
import org.jspecify.annotations.Nullable;

/** Everything that a file's footer says, in the terms of attributes. Thread-safe. */
public final class FileFooter implements DataCache.Weighed {
  /** An entry has ranges for this many columns, so that wide tables keep a small index. */
  private static final int SUMMARISED_COLUMNS = 32;

  private static final int LONGEST_BOUND = 64;

  private final ParquetFile parquet;
  private final Schema schema;
  private final Map<String, Column> columns;
  private final Set<Field> ignored = new HashSet<>();
  private final Map<Field, ValueRange[]> ranges;
  private final Map<Field, Extent[]> extents;

  private FileFooter(StoredFile file, DataCache cache, IoCounters io) throws IOException {
    parquet = ParquetFile.open(file, io);
    ranges = new ConcurrentHashMap<>();
    extents = new ConcurrentHashMap<>();
    FileSchema found = FileSchema.of(parquet);
    schema = found.schema();
    columns = new HashMap<>(found.columns());
    ColumnChunk.Source source = new ColumnChunk.Source(parquet, cache, io);
    for (Map.Entry<String, Column> column : columns.entrySet()) {
      if (column.getValue() instanceof Column.Geometries geometries
          && CoveringCheck.fails(source, geometries)) {
        column.setValue(geometries.withoutCovering());
      }
    }
  }

  private FileFooter(FileFooter stored, Schema dataset) {
    parquet = stored.parquet;
    ignored.addAll(stored.ignored);
    ranges = stored.ranges;
    extents = stored.extents;
    columns = new HashMap<>();
    List<Attribute> attributes = new ArrayList<>();
    String primary = null;
    for (Attribute own : stored.schema.attributes()) {
      Attribute merged = Objects.requireNonNullElse(dataset.match(own.name()), own);
      if (merged.type().holds(own.type())) {
        attributes.add(new Attribute(merged.name(), own.type(), own.geometry(), false));
        columns.put(merged.name(), stored.columns.get(own.name()));
        primary = own.name().equals(stored.schema.geometryName()) ? merged.name() : primary;
      } else {
        ignored.add(Objects.requireNonNull(stored.column(own.name())).field());
      }
    }
    schema = new Schema(attributes, primary);
  }

  /**
   * This footer with the dataset's spelling of each name. A column whose type does not widen to the
   * dataset's is left out, since {@link SchemaMerger} allows that only if it is all null.
   */
  public FileFooter matchedTo(Schema dataset) {
    for (Attribute own : schema.attributes()) {
      Attribute merged = dataset.match(own.name());
      if (merged != null
          && !(merged.name().equals(own.name()) && merged.type().holds(own.type()))) {
        return new FileFooter(this, dataset);
      }
    }
    return this;
  }

  /** Whether {@link #matchedTo} has left this column out. */
  public boolean ignores(Field field) {
    return ignored.contains(field);
  }

  public static FileFooter of(StoredFile file, DataCache cache, IoCounters io) throws IOException {
    return cache.get(key(file), () -> new FileFooter(file, cache, io));
  }

  /** Adds a file's footer to a plan, unless it is cached. */
  public static void plan(DataFile file, ReadPlan plan) {
    if (!file.cache().has(key(file.stored()))) {
      ParquetFile.planTail(file.stored(), plan);
    }
  }

  private static DataCache.Key key(StoredFile file) {
    return new DataCache.Key(file, DataCache.Kind.FOOTER, 0, 0, 0);
  }

  public ParquetFile parquet() {
    return parquet;
  }

  public Schema schema() {
    return schema;
  }

  public @Nullable Column column(@Nullable String attribute) {
    return columns.get(attribute);
  }

  ValueRange range(String attribute, int rowGroup) {
    Column column = columns.get(attribute);
    if (!(column instanceof Column.Flat flat)) {
      return column == null ? ValueRange.ALL_NULL : ValueRange.UNKNOWN;
    }
    return ranges.computeIfAbsent(flat.field(), unused -> rangesOf(flat))[rowGroup];
  }

  private ValueRange[] rangesOf(Column.Flat column) {
    var statistics = new ColumnStatistics(parquet, column.field(), column.scalar());
    return rowGroups().mapToObj(statistics::ofRowGroup).toArray(ValueRange[]::new);
  }

  Extent extent(@Nullable String attribute, int rowGroup) {
    return columns.get(attribute) instanceof Column.Geometries column
        ? extents.computeIfAbsent(column.field(), unused -> extentsOf(column))[rowGroup]
        : Extent.NONE;
  }

  private Extent[] extentsOf(Column.Geometries column) {
    var statistics = new GeometryStatistics(parquet, column);
    return rowGroups().mapToObj(statistics::ofRowGroup).toArray(Extent[]::new);
  }

  /** The box that the metadata claims for the primary geometry, fit for planar tests. */
  public @Nullable Box declaredBox() {
    return columns.get(schema.geometryName()) instanceof Column.Geometries geometries
            && geometries.declaredBox() != null
        ? new GeometryStatistics(parquet, geometries).forPlanarTests(geometries.declaredBox())
        : null;
  }

  /** What the footer proves, for the file under this name. Its ids start at 0. */
  public FileEntry describe(FileInfo info) {
    Extent extent =
        rowGroups()
            .mapToObj(rowGroup -> extent(schema.geometryName(), rowGroup))
            .reduce(Extent.NO_ROWS, Extent::union);
    Box declared = declaredBox();
    if (parquet.trust().exactBoxes() && declared != null) {
      extent = new Extent(declared, extent.complete(), true);
    }
    Set<String> storedKeys =
        HiveKeys.of(info.name()).keySet().stream()
            .filter(columns::containsKey)
            .collect(Collectors.toUnmodifiableSet());
    return new FileEntry(
        info,
        parquet.fingerprint(),
        parquet.rows(),
        0,
        extent,
        summary(storedKeys),
        storedKeys,
        null,
        parquet.tail());
  }

  private Map<String, ValueRange> summary(Set<String> storedKeys) {
    Map<String, ValueRange> summary = new LinkedHashMap<>();
    for (var attribute : schema.attributes()) {
      String name = attribute.name();
      if (summary.size() < SUMMARISED_COLUMNS || storedKeys.contains(name)) {
        ValueRange range =
            rowGroups()
                .mapToObj(rowGroup -> range(name, rowGroup))
                .reduce(ValueRange.NO_ROWS, ValueRange::union);
        if (!range.values() || (isShort(range.min()) && isShort(range.max()))) {
          summary.put(name, range);
        }
      }
    }
    return summary;
  }

  private static boolean isShort(@Nullable Object bound) {
    return bound instanceof String text ? text.length() <= LONGEST_BOUND : bound != null;
  }

  private IntStream rowGroups() {
    return IntStream.range(0, parquet.rowGroups());
  }

  @Override
  public long bytes() {
    return parquet.bytes() + 256L * columns.size();
  }
}
