package org.inlay.tools.partition.key;

import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;

/** Moves a point to the CRS that a strategy works in. The data itself is never transformed. */
public interface PointTransform {
  PointTransform IDENTITY = point -> point;

  /** Null if the point has no place in the target CRS. */
  @Nullable Coordinate apply(Coordinate point);
}
