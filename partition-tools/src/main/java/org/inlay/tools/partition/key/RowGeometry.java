package org.inlay.tools.partition.key;

import org.inlay.core.write.PackedGeometry;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

/** Reads the box and centroid of each row's primary geometry, for its sort key. */
public final class RowGeometry {
  /** No system has coordinates this large, but no-data values such as -3.4e38 are. */
  private static final double LIMIT = 1e10;

  private final PackedGeometry packed = new PackedGeometry();
  private final Envelope box = packed.box();
  private boolean placed;

  /**
   * Looks at the row that starts at {@code start}.
   *
   * @throws IllegalArgumentException if its geometry is not valid WKB
   */
  public void moveTo(byte[] row, int start) {
    packed.moveTo(row, start);
    placed = !box.isNull() && isWithin(LIMIT);
  }

  /** False if the geometry is null or empty, or reaches a coordinate that is no place. */
  public boolean isPlaced() {
    return placed;
  }

  /** Whether no coordinate is further than this from zero. */
  public boolean isWithin(double limit) {
    return box.getMinX() >= -limit
        && box.getMaxX() <= limit
        && box.getMinY() >= -limit
        && box.getMaxY() <= limit;
  }

  public Envelope box() {
    return box;
  }

  double midX() {
    return (box.getMinX() + box.getMaxX()) / 2;
  }

  double midY() {
    return (box.getMinY() + box.getMaxY()) / 2;
  }

  /** The longer side of the box. */
  public double size() {
    return box.maxExtent();
  }

  public int wkbBytes() {
    return packed.wkbLength();
  }

  /** The geometry of a placed shape. */
  public Geometry geometry() {
    return packed.toGeometry();
  }

  /** The planar centroid of a placed shape. */
  Coordinate centroid() {
    Coordinate centroid = size() == 0 ? null : geometry().getCentroid().getCoordinate();
    return centroid == null ? new Coordinate(midX(), midY()) : centroid;
  }
}
