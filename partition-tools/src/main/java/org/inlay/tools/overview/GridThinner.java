package org.inlay.tools.overview;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Chooses the rows of a file's overviews, by keeping only a few in each cell of ever coarser grids.
 * Of the features smaller than a cell, it keeps those whose centres are the cell's outermost in
 * some diagonal direction. Wherever a pixel's edges cut a cell that is no larger than the pixel,
 * each piece that held a feature then still holds one.
 */
final class GridThinner {
  /** Fewer rows are read about as fast as a level would be. */
  static final int MIN_ROWS = 4096;

  private static final int SAMPLE_STRIDE = 16;

  /** Thinning starts where cells are this full; until then, skipping pages does nearly as well. */
  private static final int SAMPLES_PER_CELL = 4;

  /** The finest grid has 2^this cells along the largest coordinate, about a float's precision. */
  private static final int FINEST_GRID = 22;

  private static final long MIXER = 0x9e3779b97f4a7c15L;

  /** A table of cells has 2^this slots. A cell that loses its slot only keeps more rows. */
  private static final int SLOT_BITS = 11;

  private static final int DIGIT_BITS = 11;

  private final float[] boxes;
  private final int coarsestExponent;
  private int[] survivors;
  private int count;
  private boolean sortedByX;

  /** The cell in each slot of the table. */
  private final long[] owners = new long[1 << SLOT_BITS];

  /** What is known of each slot's cell: its outermost points, or its least and greatest y. */
  private final double[] extremes = new double[8 << SLOT_BITS];

  /** Takes four floats for each row; rows with empty boxes are dropped. */
  GridThinner(float[] boxes) {
    this.boxes = boxes;
    int[] present = new int[boxes.length / 4];
    double magnitude = Float.MIN_NORMAL;
    for (int row = 0; row < present.length; row++) {
      if (boxes[4 * row + 1] <= boxes[4 * row + 3]) {
        present[count++] = row;
        double reach = Math.abs(boxes[4 * row]) + Math.abs(boxes[4 * row + 1]);
        magnitude = reach > magnitude && Double.isFinite(reach) ? reach : magnitude;
      }
    }
    survivors = present;
    coarsestExponent = Math.getExponent(magnitude) + 1;
  }

  /** Cells have sides of 2 to the power of an exponent. */
  int coarsestExponent() {
    return coarsestExponent;
  }

  int finestUsefulExponent() {
    int low = coarsestExponent - FINEST_GRID;
    int high = coarsestExponent;
    while (low < high) {
      int middle = (low + high) >> 1;
      if (sampledCells(middle) <= count / SAMPLE_STRIDE / SAMPLES_PER_CELL) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** An estimate, from one bit for each cell's hash. */
  private int sampledCells(int exponent) {
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(count) + 1;
    BitSet seen = new BitSet(1 << bits);
    double scale = Math.scalb(1.0, -exponent);
    for (int i = 0; i < count; i += SAMPLE_STRIDE) {
      seen.set((int) ((cell(survivors[i], scale) * MIXER) >>> (Long.SIZE - bits)));
    }
    return seen.cardinality();
  }

  /** Thins what is left for a grid coarser than the last, and returns how many rows remain. */
  int thin(int exponent) {
    double side = Math.scalb(1.0, exponent);
    if (!sortedByX) {
      dropEnclosed(side);
      sortByX();
    }
    byte[] kept = new byte[count];
    sweep(side, 0, 1, kept);
    sweep(side, count - 1, -1, kept);
    count = 0;
    for (int i = 0; i < kept.length; i++) {
      survivors[count] = survivors[i];
      count += kept[i];
    }
    return count;
  }

  /** Those that remain, in order. */
  int[] rows() {
    BitSet rows = new BitSet(survivors.length);
    for (int i = 0; i < count; i++) {
      rows.set(survivors[i]);
    }
    int[] ordered = new int[count];
    for (int i = 0, row = -1; i < count; i++) {
      row = rows.nextSetBit(row + 1);
      ordered[i] = row;
    }
    return ordered;
  }

  /**
   * Spares the sort most rows: in one pass, it drops those that have a row of their cell beyond
   * them in all four diagonal directions, among the four that were outermost so far.
   */
  private void dropEnclosed(double side) {
    Arrays.fill(owners, Long.MIN_VALUE);
    double scale = 1 / side;
    int before = count;
    count = 0;
    for (int i = 0; i < before; i++) {
      int row = survivors[i];
      survivors[count] = row;
      count += isSmall(row, side) && isEnclosed(row, cell(row, scale)) ? 0 : 1;
    }
  }

  private boolean isEnclosed(int row, long cell) {
    int slot = slot(cell);
    boolean known = owners[slot] == cell;
    owners[slot] = cell;
    double x = centre(row, 0);
    double y = centre(row, 1);
    boolean enclosed = true;
    for (int corner = 0; corner < 4; corner++) {
      int at = 8 * slot + 2 * corner;
      double across = (corner & 1) == 0 ? x : -x;
      double up = corner < 2 ? y : -y;
      enclosed &= across <= extremes[at] && up <= extremes[at + 1];
      if (!known || across + up > extremes[at] + extremes[at + 1]) {
        extremes[at] = across;
        extremes[at + 1] = up;
        enclosed = false;
      }
    }
    return enclosed;
  }

  private void sortByX() {
    long[] keyed = new long[count];
    for (int i = 0; i < count; i++) {
      int bits = Float.floatToIntBits((float) centre(survivors[i], 0));
      keyed[i] = (long) (bits ^ ((bits >> 31) | Integer.MIN_VALUE)) << 32 | survivors[i];
    }
    // This radix sort is several times as fast as the JDK's sort.
    long[] spare = new long[count];
    sortByDigit(keyed, Integer.SIZE, spare);
    sortByDigit(spare, Integer.SIZE + DIGIT_BITS, keyed);
    sortByDigit(keyed, Integer.SIZE + 2 * DIGIT_BITS, spare);
    for (int i = 0; i < count; i++) {
      survivors[i] = (int) spare[i];
    }
    sortedByX = true;
  }

  private static void sortByDigit(long[] from, int shift, long[] to) {
    int mask = (1 << DIGIT_BITS) - 1;
    int[] next = new int[mask + 2];
    for (long key : from) {
      next[((int) (key >>> shift) & mask) + 1]++;
    }
    for (int digit = 0; digit < mask; digit++) {
      next[digit + 1] += next[digit];
    }
    for (long key : from) {
      to[next[(int) (key >>> shift) & mask]++] = key;
    }
  }

  /** Keeps each row that lies above or below all that came before it in its cell. */
  private void sweep(double side, int first, int step, byte[] kept) {
    Arrays.fill(owners, Long.MIN_VALUE);
    double scale = 1 / side;
    for (int i = first; i >= 0 && i < count; i += step) {
      int row = survivors[i];
      if (!isSmall(row, side)) {
        kept[i] = 1;
        continue;
      }
      long cell = cell(row, scale);
      int slot = slot(cell);
      double y = centre(row, 1);
      boolean fresh = owners[slot] != cell;
      double low = fresh ? Double.POSITIVE_INFINITY : extremes[2 * slot];
      double high = fresh ? Double.NEGATIVE_INFINITY : extremes[2 * slot + 1];
      kept[i] |= (byte) ((y < low ? 1 : 0) | (y > high ? 1 : 0));
      owners[slot] = cell;
      extremes[2 * slot] = Math.min(low, y);
      extremes[2 * slot + 1] = Math.max(high, y);
    }
  }

  private boolean isSmall(int row, double side) {
    int at = 4 * row;
    return boxes[at + 2] - boxes[at] < side && boxes[at + 3] - boxes[at + 1] < side;
  }

  private long cell(int row, double scale) {
    return (floor(centre(row, 0) * scale) << 32) + floor(centre(row, 1) * scale);
  }

  /** {@link Math#floor} is slow until the optimising compiler has taken its caller. */
  static long floor(double value) {
    long truncated = (long) value;
    return value < truncated ? truncated - 1 : truncated;
  }

  private static int slot(long cell) {
    return (int) ((cell * MIXER) >>> (Long.SIZE - SLOT_BITS));
  }

  private double centre(int row, int axis) {
    return ((double) boxes[4 * row + axis] + boxes[4 * row + axis + 2]) / 2;
  }
}
