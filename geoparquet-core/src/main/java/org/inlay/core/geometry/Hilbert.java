package org.inlay.core.geometry;

/**
 * Positions along the Hilbert curve, at levels beyond the 16 that JTS reaches: a world extent at
 * level 16 has cells of 600 m, which hold several pages of houses. The grid of a level has 2^level
 * cells a side.
 *
 * <p>At each level the curve's orientation is one of four: axes swapped or not, and mirrored or
 * not. A table takes an orientation and four bits of each axis to eight key bits and the next
 * orientation.
 */
public final class Hilbert {
  /** Cells of 15 cm on a world extent, and a key that fits in seven bytes. */
  public static final int MAX_LEVEL = 28;

  private static final int STEP = 4;
  private static final int SWAPPED = 1 << 8;
  private static final int MIRRORED = 1 << 9;
  private static final short[] TABLE = new short[1 << 10];

  static {
    for (int entry = 0; entry < TABLE.length; entry++) {
      int orientation = entry & (SWAPPED | MIRRORED);
      int key = 0;
      for (int bit = STEP - 1; bit >= 0; bit--) {
        int mirror = (orientation & MIRRORED) == 0 ? 0 : 1;
        int x = ((entry >> (STEP + bit)) & 1) ^ mirror;
        int y = ((entry >> bit) & 1) ^ mirror;
        int quadrant = (orientation & SWAPPED) == 0 ? (3 * x) ^ y : (3 * y) ^ x;
        key = (key << 2) | quadrant;
        orientation ^= quadrant == 0 ? SWAPPED : quadrant == 3 ? SWAPPED | MIRRORED : 0;
      }
      TABLE[entry] = (short) (orientation | key);
    }
  }

  private Hilbert() {}

  /** The key of a point, which is clamped to the extent. */
  public static long key(Box extent, int level, double x, double y) {
    return key(
        level,
        cell(x, extent.minX(), extent.maxX(), level),
        cell(y, extent.minY(), extent.maxY(), level));
  }

  public static long key(int level, int column, int row) {
    int finer = MAX_LEVEL - level;
    int x = column << finer;
    int y = row << finer;
    long key = 0;
    int entry = 0;
    for (int shift = MAX_LEVEL - STEP; shift >= 0; shift -= STEP) {
      int cell = (((x >> shift) & 0xF) << STEP) | ((y >> shift) & 0xF);
      entry = TABLE[(entry & (SWAPPED | MIRRORED)) | cell];
      key = (key << (2 * STEP)) | (entry & 0xFF);
    }
    return key >>> (2 * finer);
  }

  /** The column or row of a coordinate, which is clamped to the range. */
  public static int cell(double value, double min, double max, int level) {
    int last = (1 << level) - 1;
    return max > min
        ? Math.max(0, Math.min(last, (int) ((value - min) * (last / (max - min)))))
        : 0;
  }
}
