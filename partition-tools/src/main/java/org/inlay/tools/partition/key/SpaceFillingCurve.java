package org.inlay.tools.partition.key;

import org.inlay.core.geometry.Hilbert;
import org.locationtech.jts.geom.Envelope;

/**
 * Space-filling curves, with the keys of Dask-GeoPandas. A key at level L has 2L bits, L for each
 * axis.
 */
public enum SpaceFillingCurve {
  HILBERT,
  MORTON,
  /** Of longitude and latitude, whatever the extent. Five bits make a character of a geohash. */
  GEOHASH;

  public long key(double x, double y, Envelope extent, int level) {
    if (this == GEOHASH) {
      double cells = 1L << level;
      return (spread(clamp((x + 180) / 360 * cells, level)) << 1)
          | spread(clamp((y + 90) / 180 * cells, level));
    }
    int column = Hilbert.cell(x, extent.getMinX(), extent.getMaxX(), level);
    int row = Hilbert.cell(y, extent.getMinY(), extent.getMaxY(), level);
    return this == HILBERT ? Hilbert.key(level, column, row) : spread(column) | (spread(row) << 1);
  }

  private static int clamp(double cell, int level) {
    return Math.max(0, Math.min((1 << level) - 1, (int) cell));
  }

  /** Moves bit i to bit 2i. */
  private static long spread(int value) {
    long bits = value;
    bits = (bits | (bits << 16)) & 0x0000FFFF0000FFFFL;
    bits = (bits | (bits << 8)) & 0x00FF00FF00FF00FFL;
    bits = (bits | (bits << 4)) & 0x0F0F0F0F0F0F0F0FL;
    bits = (bits | (bits << 2)) & 0x3333333333333333L;
    return (bits | (bits << 1)) & 0x5555555555555555L;
  }
}
