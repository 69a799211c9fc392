package org.inlay.tools.bin;

import java.io.IOException;
import java.util.Iterator;
import org.inlay.core.DataException;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.geometry.Wkb;
import org.inlay.core.parquet.PageDirectory;
import org.inlay.core.parquet.Values;
import org.inlay.core.read.DataFile;
import org.inlay.core.read.Extent;
import org.inlay.core.read.GeometryReader;
import org.inlay.core.read.OpenFile;
import org.inlay.core.read.RowGroupReader;
import org.inlay.core.schema.Attribute;
import org.inlay.core.storage.Traffic;
import org.inlay.tools.partition.Workers;
import org.inlay.tools.partition.key.PointTransform;
import org.inlay.tools.partition.source.Reprojection;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;

/** Counts a dataset's features in bins. The cores take one row group after another. */
public final class Binner {
  /** A byte order, a type and two doubles. */
  private static final int POINT_BYTES = 21;

  private final Attribute geometry;
  private final Bins bins;
  private final PointTransform toBins;
  private final boolean transforms;
  private final Iterator<DataFile> files;
  private @Nullable OpenFile file;
  private int nextRowGroup;

  private Binner(Snapshot points, String name, Bins bins) throws DataException {
    this.geometry = geometryOf(points, name);
    this.bins = bins;
    this.toBins = Reprojection.between(geometry.geometryInfo().crs(), bins.crs(), name);
    this.transforms = !toBins.equals(PointTransform.IDENTITY);
    this.files = points.files().iterator();
  }

  /**
   * @param name the dataset as the user gave it
   */
  public static Counts count(Snapshot points, String name, Bins bins) throws IOException {
    Binner binner = new Binner(points, name, bins);
    Counts total = new Counts();
    try (Workers workers = new Workers(Runtime.getRuntime().availableProcessors())) {
      workers.onEach(binner::countShare).forEach(total::addAll);
    }
    return total;
  }

  static Attribute geometryOf(Snapshot dataset, String name) throws DataException {
    Attribute geometry = dataset.schema().geometry();
    if (geometry == null) {
      throw new DataException(name, "it has no geometry column");
    }
    return geometry;
  }

  private Counts countShare() throws IOException {
    Counts counts = new Counts();
    for (RowGroupReader group = nextGroup(); group != null; group = nextGroup()) {
      countGroup(group, counts);
    }
    return counts;
  }

  private synchronized @Nullable RowGroupReader nextGroup() throws IOException {
    while (file == null || nextRowGroup == file.rowGroups()) {
      if (!files.hasNext() || Thread.currentThread().isInterrupted()) {
        return null;
      }
      file = files.next().open(new Traffic(), true);
      nextRowGroup = 0;
    }
    return file.rowGroup(nextRowGroup++);
  }

  private void countGroup(RowGroupReader group, Counts counts) throws IOException {
    // Other writers' boxes can be wrong, which would go unseen in rows that are not read.
    boolean byBoxes = !transforms && group.file().layout().parquet().writtenByInlay();
    if (group.rows() == 0 || (byBoxes && countAll(group.extent(geometry), group.rows(), counts))) {
      return;
    }
    GeometryReader geometries = group.geometries(geometry);
    if (geometries == null) {
      counts.addWithoutGeometry(group.rows());
      return;
    }
    PageDirectory pages = geometries.pages();
    for (int page = 0; page < pages.size(); page++) {
      int first = pages.firstRow(page);
      int end = pages.endRow(page);
      if (!byBoxes || !countAll(group.extent(geometry, first, end), end - first, counts)) {
        for (int row = first; row < end; row++) {
          countRow(geometries, row, counts);
        }
      }
    }
  }

  private boolean countAll(Extent extent, int rows, Counts counts) {
    Long bin = extent.complete() ? bins.binOfAll(extent.box()) : null;
    if (bin != null) {
      counts.add(bin, rows);
    }
    return bin != null;
  }

  private void countRow(GeometryReader geometries, int row, Counts counts) throws IOException {
    Wkb wkb = geometries.wkb(row);
    if (wkb != null && isLittleEndianPoint(wkb)) {
      countPoint(ordinate(wkb, 0), ordinate(wkb, 1), counts);
    } else if (geometries.get(row) instanceof Geometry feature && !feature.isEmpty()) {
      Coordinate point = bins.pointOf(feature);
      Coordinate counted = point == null ? feature.getCoordinate() : point;
      countPoint(counted.x, counted.y, counts);
    } else {
      counts.addWithoutGeometry(1);
    }
  }

  private static boolean isLittleEndianPoint(Wkb wkb) {
    return wkb.length() == POINT_BYTES
        && wkb.bytes()[wkb.start()] == 1
        && Values.intAt(wkb.bytes(), wkb.start() + 1) == 1;
  }

  private static double ordinate(Wkb point, int axis) {
    return Double.longBitsToDouble(Values.longAt(point.bytes(), point.start() + 5 + 8 * axis));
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
