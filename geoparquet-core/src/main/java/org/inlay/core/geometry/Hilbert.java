package org.inlay.core.geometry;

import org.locationtech.jts.shape.fractal.HilbertCode;

/** Positions along the Hilbert curve through an extent. */
public final class Hilbert {
  private Hilbert() {}

  /**
   * The unsigned key of a point, which is clamped to the extent.
   *
   * @param level 1 to 16; the grid has 2^level cells a side
   */
  public static long key(Box extent, int level, double x, double y) {
    int column = scale(x, extent.minX(), extent.maxX(), level);
    int row = scale(y, extent.minY(), extent.maxY(), level);
    return Integer.toUnsignedLong(HilbertCode.encode(level, column, row));
  }

  private static int scale(double value, double min, double max, int level) {
    int last = (1 << level) - 1;
    return Math.max(0, Math.min(last, (int) ((value - min) * (last / (max - min)))));
  }
}
