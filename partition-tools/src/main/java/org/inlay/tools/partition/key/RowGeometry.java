package org.inlay.tools.partition.key;

import org.inlay.core.write.PackedGeometry;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/** Reads the box and centroid of each row's primary geometry, for its sort key. */
public final class RowGeometry extends PackedGeometry {
  /** No system has coordinates this large, but no-data values such as -3.4e38 are. */
  private static final double LIMIT = 1e10;

  private final Envelope box = box();
  private boolean placed;

  @Override
  public boolean moveTo(byte[] row, int start) {
    boolean present = super.moveTo(row, start);
    placed = !box.isNull() && isWithin(LIMIT);
    return present;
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

  /** The planar centroid of a placed shape. */
  Coordinate centroid() {
    Coordinate centroid = size() == 0 ? null : toGeometry().getCentroid().getCoordinate();
    return centroid == null ? new Coordinate(midX(), midY()) : centroid;
  }
}
