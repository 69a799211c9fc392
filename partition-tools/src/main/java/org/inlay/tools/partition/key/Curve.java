package org.inlay.tools.partition.key;

import org.locationtech.jts.geom.Envelope;

/**
 * Space-filling curves, with the keys of Dask-GeoPandas. A key at level L has 2L bits, L for each
 * axis.
 */
public enum Curve {
  HILBERT {
    @Override
    public long key(double x, double y, Envelope extent, int level) {
      return HilbertIndex.of(
          level,
          scale(x, extent.getMinX(), extent.getWidth(), level),
          scale(y, extent.getMinY(), extent.getHeight(), level));
    }
  },

  MORTON {
    @Override
    public long key(double x, double y, Envelope extent, int level) {
      return spread(scale(x, extent.getMinX(), extent.getWidth(), level))
          | (spread(scale(y, extent.getMinY(), extent.getHeight(), level)) << 1);
    }
  },

  /** Of longitude and latitude, whatever the extent. Five bits make a character of a geohash. */
  GEOHASH {
    @Override
    public long key(double x, double y, Envelope extent, int level) {
      double cells = 1L << level;
      return (spread(clamp((x + 180) / 360 * cells, level)) << 1)
          | spread(clamp((y + 90) / 180 * cells, level));
    }
  };

  /** Cells of 15 cm on a world extent, and a key that fits in seven bytes. */
  public static final int MAX_LEVEL = 28;

  public abstract long key(double x, double y, Envelope extent, int level);

  private static int scale(double value, double min, double span, int level) {
    return span > 0 ? clamp((value - min) * (((1 << level) - 1) / span), level) : 0;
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
