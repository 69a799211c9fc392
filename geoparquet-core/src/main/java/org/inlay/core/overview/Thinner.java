package org.inlay.core.overview;

import java.util.Arrays;
import java.util.BitSet;
import org.inlay.core.geometry.Box;

/**
 * Thins rows for ever coarser grids. Of the features smaller than a cell, it keeps those whose
 * centres are the cell's outermost in some diagonal direction. Wherever a pixel's edges cut a cell
 * that is no larger than the pixel, each piece that held a feature then still holds one.
 */
final class Thinner {
  /** Fewer rows are read about as fast as a level would be. */
  static final int MIN_ROWS = 4096;

  /** Thinning starts where cells hold this many rows on average; before that it saves little. */
  private static final int ROWS_PER_CELL = 12;

  /** The finest grid has 2^this cells along the largest coordinate, about a float's precision. */
  private static final int FINEST_GRID = 22;

  private static final long MIXER = 0x9e3779b97f4a7c15L;

  private final float[] boxes;
  private final int coarsestExponent;

  /** The rows that remain, by the x of their centres. */
  private int[] survivors;

  /** Takes four floats for each row; rows with empty boxes are dropped. */
  Thinner(float[] boxes) {
    this.boxes = boxes;
    long[] keyed = new long[boxes.length / 4];
    int count = 0;
    double magnitude = Float.MIN_NORMAL;
    for (int row = 0; row < keyed.length; row++) {
      if (!Box.load(boxes, row).isEmpty()) {
        int bits = Float.floatToIntBits((float) centre(row, 0));
        keyed[count++] = (long) (bits ^ ((bits >> 31) & Integer.MAX_VALUE)) << 32 | row;
        double reach = Math.max(Math.abs(centre(row, 0)), Math.abs(centre(row, 1)));
        magnitude = Double.isFinite(reach) ? Math.max(magnitude, reach) : magnitude;
      }
    }
    Arrays.sort(keyed, 0, count);
    survivors = new int[count];
    Arrays.setAll(survivors, i -> (int) keyed[i]);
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
      if (occupiedCells(middle) <= survivors.length / ROWS_PER_CELL) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** An estimate, from one bit for each cell's hash. */
  private int occupiedCells(int exponent) {
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(survivors.length) + 1;
    BitSet seen = new BitSet(1 << bits);
    double scale = Math.scalb(1.0, -exponent);
    for (int row = 0; row < boxes.length / 4; row++) {
      seen.set((int) ((cell(row, scale) * MIXER) >>> (Long.SIZE - bits)));
    }
    return seen.cardinality();
  }

  /** Thins what is left for a grid coarser than the last. */
  BitSet thin(int exponent) {
    BitSet kept = new BitSet(boxes.length / 4);
    sweep(exponent, true, kept);
    sweep(exponent, false, kept);
    survivors = Arrays.stream(survivors).filter(kept::get).toArray();
    return kept;
  }

  /** Keeps each row that lies above or below all that came before it in its cell. */
  private void sweep(int exponent, boolean eastward, BitSet kept) {
    double side = Math.scalb(1.0, exponent);
    Spans spans = new Spans();
    double column = Double.NaN;
    for (int i = 0; i < survivors.length; i++) {
      int row = survivors[eastward ? i : survivors.length - 1 - i];
      int at = 4 * row;
      if (!(boxes[at + 2] - boxes[at] < side && boxes[at + 3] - boxes[at + 1] < side)) {
        kept.set(row);
        continue;
      }
      if (Math.floor(centre(row, 0) / side) != column) {
        column = Math.floor(centre(row, 0) / side);
        spans.clear();
      }
      double y = centre(row, 1);
      if (spans.widen((int) Math.floor(y / side), y)) {
        kept.set(row);
      }
    }
  }

  private long cell(int row, double scale) {
    return ((long) Math.floor(centre(row, 0) * scale) << 32)
        + (long) Math.floor(centre(row, 1) * scale);
  }

  private double centre(int row, int axis) {
    return ((double) boxes[4 * row + axis] + boxes[4 * row + axis + 2]) / 2;
  }

  /** The range of y seen in each cell of one column. A cell that loses its slot starts afresh. */
  private static final class Spans {
    private static final int SLOTS = 1 << 12;

    private final long[] owners = new long[SLOTS];
    private final double[] lows = new double[SLOTS];
    private final double[] highs = new double[SLOTS];
    private long generation = 1;

    void clear() {
      generation++;
    }

    boolean widen(int cell, double y) {
      int slot = cell & (SLOTS - 1);
      long owner = generation << 32 | Integer.toUnsignedLong(cell);
      boolean fresh = owners[slot] != owner;
      if (!fresh && y >= lows[slot] && y <= highs[slot]) {
        return false;
      }
      owners[slot] = owner;
      lows[slot] = fresh ? y : Math.min(lows[slot], y);
      highs[slot] = fresh ? y : Math.max(highs[slot], y);
      return true;
    }
  }
}
