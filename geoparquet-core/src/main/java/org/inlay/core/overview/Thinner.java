package org.inlay.core.overview;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Thins rows for ever coarser grids. Of the features smaller than a cell, it keeps those whose
 * centres are the cell's outermost in some diagonal direction. Wherever a pixel's edges cut a cell
 * that is no larger than the pixel, each piece that held a feature then still holds one.
 */
final class Thinner {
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

  private final float[] boxes;
  private final int coarsestExponent;
  private int[] survivors;
  private boolean sortedByX;

  /** Takes four floats for each row; rows with empty boxes are dropped. */
  Thinner(float[] boxes) {
    this.boxes = boxes;
    int[] present = new int[boxes.length / 4];
    int count = 0;
    double magnitude = Float.MIN_NORMAL;
    for (int row = 0; row < present.length; row++) {
      if (boxes[4 * row + 1] <= boxes[4 * row + 3]) {
        present[count++] = row;
        double reach = Math.abs(boxes[4 * row]) + Math.abs(boxes[4 * row + 1]);
        magnitude = reach > magnitude && Double.isFinite(reach) ? reach : magnitude;
      }
    }
    survivors = Arrays.copyOf(present, count);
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
      if (sampledCells(middle) <= survivors.length / SAMPLE_STRIDE / SAMPLES_PER_CELL) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** An estimate, from one bit for each cell's hash. */
  private int sampledCells(int exponent) {
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(survivors.length) + 1;
    BitSet seen = new BitSet(1 << bits);
    double scale = Math.scalb(1.0, -exponent);
    for (int i = 0; i < survivors.length; i += SAMPLE_STRIDE) {
      seen.set((int) ((cell(survivors[i], scale) * MIXER) >>> (Long.SIZE - bits)));
    }
    return seen.cardinality();
  }

  /** Thins what is left for a grid coarser than the last. */
  BitSet thin(int exponent) {
    double side = Math.scalb(1.0, exponent);
    if (!sortedByX) {
      dropEnclosed(side);
      sortByX();
    }
    BitSet kept = new BitSet(boxes.length / 4);
    sweep(side, true, kept);
    sweep(side, false, kept);
    int count = 0;
    for (int row : survivors) {
      survivors[count] = row;
      count += kept.get(row) ? 1 : 0;
    }
    survivors = Arrays.copyOf(survivors, count);
    return kept;
  }

  /**
   * Spares the sort most rows: in one pass, it drops those that have a row of their cell beyond
   * them in all four diagonal directions, among the four that were outermost so far.
   */
  private void dropEnclosed(double side) {
    long[] owners = new long[1 << SLOT_BITS];
    double[] corners = new double[8 << SLOT_BITS];
    Arrays.fill(owners, Long.MIN_VALUE);
    double scale = 1 / side;
    int count = 0;
    for (int row : survivors) {
      boolean enclosed = isSmall(row, side);
      if (enclosed) {
        long cell = cell(row, scale);
        int slot = slot(cell);
        double x = centre(row, 0);
        double y = centre(row, 1);
        for (int corner = 0; corner < 4; corner++) {
          int at = 8 * slot + 2 * corner;
          double across = (corner & 1) == 0 ? x : -x;
          double up = corner < 2 ? y : -y;
          enclosed &= owners[slot] == cell && across <= corners[at] && up <= corners[at + 1];
          if (owners[slot] != cell || across + up > corners[at] + corners[at + 1]) {
            corners[at] = across;
            corners[at + 1] = up;
            enclosed = false;
          }
        }
        owners[slot] = cell;
      }
      survivors[count] = row;
      count += enclosed ? 0 : 1;
    }
    survivors = Arrays.copyOf(survivors, count);
  }

  private void sortByX() {
    long[] keyed = new long[survivors.length];
    for (int i = 0; i < keyed.length; i++) {
      int bits = Float.floatToIntBits((float) centre(survivors[i], 0));
      keyed[i] = (long) (bits ^ ((bits >> 31) & Integer.MAX_VALUE)) << 32 | survivors[i];
    }
    Arrays.sort(keyed);
    Arrays.setAll(survivors, i -> (int) keyed[i]);
    sortedByX = true;
  }

  /** Keeps each row that lies above or below all that came before it in its cell. */
  private void sweep(double side, boolean eastward, BitSet kept) {
    long[] owners = new long[1 << SLOT_BITS];
    double[] lows = new double[1 << SLOT_BITS];
    double[] highs = new double[1 << SLOT_BITS];
    Arrays.fill(owners, Long.MIN_VALUE);
    double scale = 1 / side;
    for (int i = 0; i < survivors.length; i++) {
      int row = survivors[eastward ? i : survivors.length - 1 - i];
      long cell = cell(row, scale);
      int slot = slot(cell);
      double y = centre(row, 1);
      boolean fresh = owners[slot] != cell;
      if (!isSmall(row, side)) {
        kept.set(row);
      } else if (fresh || y < lows[slot] || y > highs[slot]) {
        kept.set(row);
        owners[slot] = cell;
        lows[slot] = fresh ? y : Math.min(lows[slot], y);
        highs[slot] = fresh ? y : Math.max(highs[slot], y);
      }
    }
  }

  private boolean isSmall(int row, double side) {
    int at = 4 * row;
    return boxes[at + 2] - boxes[at] < side && boxes[at + 3] - boxes[at + 1] < side;
  }

  private long cell(int row, double scale) {
    return ((long) Math.floor(centre(row, 0) * scale) << 32)
        + (long) Math.floor(centre(row, 1) * scale);
  }

  private static int slot(long cell) {
    return (int) ((cell * MIXER) >>> (Long.SIZE - SLOT_BITS));
  }

  private double centre(int row, int axis) {
    return ((double) boxes[4 * row + axis] + boxes[4 * row + axis + 2]) / 2;
  }
}
