package org.inlay.tools.bin;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.inlay.core.DataException;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.parquet.ColumnChunk;
import org.inlay.core.parquet.ColumnPage;
import org.inlay.core.parquet.LeafCursor;
import org.inlay.core.parquet.PageDirectory;
import org.inlay.core.parquet.PhysicalValues;
import org.inlay.core.read.DataFile;
import org.inlay.core.read.Extent;
import org.inlay.core.read.GeometryReader;
import org.inlay.core.read.OpenFile;
import org.inlay.core.read.RowGroupReader;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.Column;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.IoThreads;
import org.inlay.tools.partition.key.PointTransform;
import org.inlay.tools.partition.source.Reprojection;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Point;

/** Counts a dataset's features in bins, a share of a file at a time. Thread-safe. */
public final class Binner {
  /** The byte order and the type, both 1, and two doubles. */
  private static final int POINT_BYTES = 21;

  private final Attribute geometry;
  private final Bins bins;
  private final PointTransform toBins;
  private final boolean transforms;
  private final List<DataFile> files;
  private final String name;

  /** Of the row groups of a file, those whose number leaves this remainder. */
  public record Share(int file, String fingerprint, int remainder, int divisor)
      implements Serializable {}

  /**
   * @param name the dataset as the user gave it
   */
  public Binner(Snapshot points, String name, Bins bins) throws DataException {
    this.geometry = geometryOf(points, name);
    this.bins = bins;
    this.toBins = Reprojection.between(geometry.geometryInfo().crs(), bins.crs(), name);
    this.transforms = !toBins.equals(PointTransform.IDENTITY);
    this.files = points.files();
    this.name = name;
  }

  /** Counts every row, on all cores. */
  public Counts countAll() throws IOException {
    int cores = Runtime.getRuntime().availableProcessors();
    Counts total = new Counts();
    var unused = IoThreads.map(shares(bytes() / cores), cores, share -> total.addAll(count(share)));
    return total;
  }

  public long bytes() {
    return files.stream().mapToLong(file -> file.stored().size()).sum();
  }

  /** Divides the files into shares of no more than about this size. */
  public List<Share> shares(long bytes) {
    List<Share> shares = new ArrayList<>();
    for (int file = 0; file < files.size(); file++) {
      int count = (int) (1 + files.get(file).stored().size() / (bytes + 1));
      for (int i = 0; i < count; i++) {
        shares.add(new Share(file, files.get(file).entry().fingerprint(), i, count));
      }
    }
    return shares;
  }

  /** The share may come from another process. */
  public Counts count(Share share) throws IOException {
    if (share.file >= files.size()
        || !files.get(share.file).entry().fingerprint().equals(share.fingerprint)) {
      throw new DataException(name, "an executor finds other files there than the driver did");
    }
    Counts counts = new Counts();
    OpenFile open = files.get(share.file).open(new IoCounters(), true);
    for (int group = share.remainder; group < open.rowGroups(); group += share.divisor) {
      IoThreads.checkInterrupted();
      countGroup(open.rowGroup(group), counts);
    }
    return counts;
  }

  static Attribute geometryOf(Snapshot dataset, String name) throws DataException {
    Attribute geometry = dataset.schema().geometry();
    if (geometry == null) {
      throw new DataException(name, "it has no geometry column");
    }
    return geometry;
  }

  private void countGroup(RowGroupReader group, Counts counts) throws IOException {
    // Other writers' boxes can be wrong, which would go unseen in rows that are not read.
    boolean byBoxes = !transforms && group.file().layout().parquet().trust().exactBoxes();
    if (group.rows() == 0
        || (byBoxes && countByBox(group.extent(geometry), group.rows(), counts))) {
      return;
    }
    GeometryReader geometries = group.geometries(geometry);
    if (geometries == null) {
      counts.addWithoutGeometry(group.rows());
      return;
    }
    Column.Geometries column = geometries.column();
    LeafCursor plain =
        column.arrowType() == null
            ? new LeafCursor(new ColumnChunk(group.file().source(), group.number(), column.field()))
            : null;
    PageDirectory pages = plain == null ? geometries.pages() : plain.chunk().pages();
    for (int page = 0; page < pages.size(); page++) {
      int first = pages.firstRow(page);
      int end = pages.endRow(page);
      if (!byBoxes || !countByBox(group.extent(geometry, first, end), end - first, counts)) {
        int row = plain == null ? first : countPlainPoints(plain, first, end, counts);
        plain = row < end ? null : plain; // Or each page of other shapes is decoded twice.
        for (; row < end; row++) {
          countShape(geometries.get(row), counts);
        }
      }
    }
  }

  private boolean countByBox(Extent extent, int rows, Counts counts) {
    Long bin = extent.complete() ? bins.binOfAll(extent.box()) : null;
    if (bin != null) {
      counts.add(bin, rows);
    }
    return bin != null;
  }

  /**
   * Counts the leading rows that are plain points, straight from the page, and returns the next.
   */
  private int countPlainPoints(LeafCursor cursor, int first, int end, Counts counts)
      throws IOException {
    ColumnPage page = cursor.pageOf(first);
    PhysicalValues values = cursor.values();
    byte[] data = values.data();
    for (int row = first; row < end; row++) {
      int index = page.index(row - first);
      if (index < 0) {
        counts.addWithoutGeometry(1);
        continue;
      }
      int at = values.starts()[index];
      if (values.ends()[index] - at != POINT_BYTES
          || data[at] != 1
          || PhysicalValues.intAt(data, at + 1) != 1) {
        return row;
      }
      double x = Double.longBitsToDouble(PhysicalValues.longAt(data, at + 5));
      countPoint(x, Double.longBitsToDouble(PhysicalValues.longAt(data, at + 13)), counts);
    }
    return end;
  }

  private void countShape(@Nullable Object value, Counts counts) {
    if (value instanceof Geometry shape && !shape.isEmpty()) {
      Coordinate point = shape instanceof Point ? null : bins.pointOf(shape);
      Coordinate counted = point == null ? shape.getCoordinate() : point;
      countPoint(counted.x, counted.y, counts);
    } else {
      counts.addWithoutGeometry(1);
    }
  }

  private void countPoint(double x, double y, Counts counts) {
    if (Double.isNaN(x) || Double.isNaN(y)) {
      counts.addWithoutGeometry(1);
    } else if (transforms) {
      Coordinate moved = toBins.apply(new Coordinate(x, y));
      counts.add(moved == null ? Bins.OUTSIDE : bins.binOf(moved.x, moved.y), 1);
    } else {
      counts.add(bins.binOf(x, y), 1);
    }
  }
}
