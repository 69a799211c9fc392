package org.inlay.tools.partition.key;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * The settings that decide each row's file and its place in it: hive keys, partition strategy, sort
 * column and curve.
 *
 * @param toCurve from the data's CRS to the curve's
 * @param level if given, files are cut only between the curve's cells of this level
 * @param largeApart whether features above the ordinary size get files of their own
 */
public record RowOrder(
    List<HiveKey> hive,
    PartitionStrategy strategy,
    @Nullable KeyColumn sort,
    SpaceFillingCurve curve,
    PointTransform toCurve,
    @Nullable Integer level,
    Envelope extent,
    SizeClasses sizeClasses,
    boolean largeApart) {

  public RowOrder {
    if (sort != null && !sort.isSortable()) {
      throw new IllegalArgumentException("--sort: the column's type has no order");
    }
  }
}
