package org.inlay.tools.write;

import java.util.Arrays;

/**
 * A list of packed rows (see {@link Leaf}). They are not copied, so their bytes must not change.
 */
public final class PackedRows {
  private static final int COVERING_BYTES = 4 * Float.BYTES;

  byte[][] arrays;
  int[] starts;
  int[] ends;
  private int count;
  private long weight;

  public PackedRows(int expectedCount) {
    int capacity = Math.max(1, expectedCount);
    arrays = new byte[capacity][];
    starts = new int[capacity];
    ends = new int[capacity];
  }

  public void add(byte[] array, int start, int end) {
    if (count == starts.length) {
      arrays = Arrays.copyOf(arrays, 2 * count);
      starts = Arrays.copyOf(starts, 2 * count);
      ends = Arrays.copyOf(ends, 2 * count);
    }
    arrays[count] = array;
    starts[count] = start;
    ends[count++] = end;
    weight += weigh(start, end);
  }

  public int count() {
    return count;
  }

  /** The size of a row before compression, with its covering. */
  public static int weigh(int start, int end) {
    return end - start + COVERING_BYTES;
  }

  public long weight() {
    return weight;
  }
}
