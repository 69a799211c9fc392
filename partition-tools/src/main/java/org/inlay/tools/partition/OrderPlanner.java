package org.inlay.tools.partition;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import org.inlay.core.DataException;
import org.inlay.core.map.DrawingOrder;
import org.inlay.core.schema.Crs;
import org.inlay.core.write.ByteBuilder;
import org.inlay.core.write.OutputLayout;
import org.inlay.core.write.PackedRows;
import org.inlay.core.write.RowGroupEncoder;
import org.inlay.core.write.RowSpan;
import org.inlay.core.write.TableSchema;
import org.inlay.tools.partition.PartitionOptions.By;
import org.inlay.tools.partition.key.GridCells;
import org.inlay.tools.partition.key.H3Cells;
import org.inlay.tools.partition.key.HiveKey;
import org.inlay.tools.partition.key.KeyColumn;
import org.inlay.tools.partition.key.PartitionStrategy;
import org.inlay.tools.partition.key.PointTransform;
import org.inlay.tools.partition.key.RowGeometry;
import org.inlay.tools.partition.key.RowOrder;
import org.inlay.tools.partition.key.RowSample;
import org.inlay.tools.partition.key.SizeClasses;
import org.inlay.tools.partition.key.SpaceFillingCurve;
import org.inlay.tools.partition.source.Reprojection;
import org.inlay.tools.partition.source.RowReader;
import org.inlay.tools.partition.source.RowSource;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * Chooses the order of the rows and the layout of the files, from the options and the input's
 * extent and sample.
 */
final class OrderPlanner {
  private static final int SAMPLE_SIZE = 16_384;

  /** Cells are split on the sample's word, so even the smallest files need dozens of its rows. */
  private static final int H3_SAMPLE_STRIDE = 100;

  private static final int MAX_SAMPLE_SIZE = 1 << 20;
  private static final int PROBE_BYTES = 512 * 1024;

  private final RowSource source;
  private final PartitionOptions options;
  private final List<HiveKey> hive = new ArrayList<>();
  private final @Nullable KeyColumn sort;
  private final PointTransform toLonLat;
  private final @Nullable PartitionStrategy regions;
  private boolean isWholeOrder = true;

  OrderPlanner(RowSource source, PartitionOptions options) throws IOException {
    this.source = source;
    this.options = options;
    for (String expression : options.hive()) {
      HiveKey key = HiveKey.parse(expression, source.schema());
      if (hive.stream().anyMatch(other -> other.name().equals(key.name()))) {
        throw new IllegalArgumentException("--hive: two keys would be named " + key.name());
      }
      hive.add(key);
    }
    for (String column : options.lookups()) {
      // The indexer would refuse it too, but only after all the work.
      if (hive.stream().noneMatch(key -> key.name().equals(column))) {
        KeyColumn.checkLookup(source.schema(), column, "--lookup");
      }
    }
    sort =
        options.sort() == null ? null : KeyColumn.find(source.schema(), options.sort(), "--sort");
    toLonLat =
        needsLonLat()
            ? Reprojection.between(source.crs(), Crs.DEFAULT, source.location())
            : PointTransform.IDENTITY;
    regions =
        options.regions() == null
            ? null
            : RegionFile.read(
                Path.of(options.regions()), requireNonNull(options.regionColumn()), source);
  }

  private boolean needsLonLat() {
    return options.by() == By.H3 || options.by() == By.GEOHASH;
  }

  InputSummary newSummary() {
    long size = SAMPLE_SIZE;
    if (options.by() == By.H3 && options.resolution() == null) {
      size = Math.max(size, Math.min(MAX_SAMPLE_SIZE, source.rows() / H3_SAMPLE_STRIDE));
    }
    return new InputSummary(
        new RowSample(source.rows(), (int) size), Reprojection.isGeographic(source.crs()));
  }

  RowOrder plan(InputSummary summary) throws IOException {
    Envelope extent = summary.extent();
    if (needsLonLat()
        && toLonLat.equals(PointTransform.IDENTITY)
        && !summary.sample.isMostlyOnGlobe()) {
      throw new DataException(
          source.location(),
          "its coordinates are not longitude and latitude, and it declares no other CRS");
    }
    SpaceFillingCurve curve =
        switch (options.by()) {
          case MORTON -> SpaceFillingCurve.MORTON;
          case GEOHASH -> SpaceFillingCurve.GEOHASH;
          default -> SpaceFillingCurve.HILBERT;
        };
    return new RowOrder(
        hive,
        strategy(summary, extent),
        sort,
        curve,
        curve == SpaceFillingCurve.GEOHASH ? toLonLat : PointTransform.IDENTITY,
        options.level(),
        extent,
        SizeClasses.of(summary.sample, extent),
        !options.by().hasCells() && options.partitions() == null && sort == null);
  }

  /**
   * The hive columns that the files leave out, as the directories of these groups hold them.
   *
   * @param others the dataset's other files, whose choice the new ones follow where they can
   */
  static Set<String> keptInPaths(RowOrder order, List<GroupSize> groups, List<String> others) {
    Set<String> columns = new HashSet<>();
    for (HiveKey key : order.hive()) {
      Set<String> directories = key.directoriesOf(others);
      if (directories.isEmpty() || key.redundantColumn(directories).isPresent()) {
        directories.addAll(key.directoriesOf(groups.stream().map(GroupSize::path).toList()));
        key.redundantColumn(directories).ifPresent(columns::add);
      }
    }
    return columns;
  }

  void loseDrawingOrder() {
    isWholeOrder = false;
  }

  OutputLayout layout(Set<String> keptInPaths) {
    // Size classes start again in each directory or cell. An order that was asked for is kept.
    boolean inDrawingOrder =
        sort != null || (isWholeOrder && hive.isEmpty() && !options.by().hasCells());
    TableSchema schema = source.schema();
    Map<String, String> metadata = new HashMap<>(schema.metadata());
    metadata.put(DrawingOrder.KEY, String.valueOf(inDrawingOrder));
    return new OutputLayout(
        new TableSchema(schema.fields(), schema.geometries(), metadata),
        options.version(),
        options.preset().pages,
        keptInPaths);
  }

  private PartitionStrategy strategy(InputSummary summary, Envelope extent) throws IOException {
    return switch (options.by()) {
      case HILBERT, MORTON, GEOHASH -> PartitionStrategy.RANGES;
      case GRID -> {
        PartitionOptions.Grid grid = requireNonNull(options.grid());
        yield new GridCells(extent, grid.columns(), grid.rows());
      }
      case H3 ->
          options.resolution() != null
              ? new H3Cells(toLonLat, options.resolution())
              : H3Cells.fitting(
                  options.preset().targetFileBytes, summary.sample, probeRowBytes(), toLonLat);
      case REGION -> requireNonNull(regions);
    };
  }

  /**
   * Writes the first rows to memory, to estimate a row's compressed size from its WKB's length.
   * Sorted rows compress better, so this errs towards small files.
   */
  private IntToDoubleFunction probeRowBytes() throws IOException {
    if (source.splits().isEmpty()) {
      return wkbBytes -> wkbBytes;
    }
    RowReader reader = source.splits().get(0).open();
    try (RowGroupEncoder encoder = new RowGroupEncoder(layout(Set.of()))) {
      PackedRows rows = new PackedRows(1);
      RowGeometry shape = new RowGeometry();
      long geometryBytes = 0;
      while (reader.hasNext() && rows.weight() < PROBE_BYTES) {
        RowSpan span = reader.next(new ByteBuilder());
        for (int row = 0; row < span.count(); row++) {
          rows.add(span.bytes(), span.start(row), span.end(row));
          shape.moveTo(span.bytes(), span.start(row));
          geometryBytes += shape.isPlaced() ? shape.wkbLength() : 0;
        }
      }
      double otherBytes = (double) (rows.weight() - geometryBytes) / rows.count();
      double compression = Math.min(1, (double) encoder.encode(rows).size() / rows.weight());
      return wkbBytes -> compression * (wkbBytes + otherBytes);
    }
  }
}
