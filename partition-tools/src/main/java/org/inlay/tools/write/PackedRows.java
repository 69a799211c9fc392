package org.inlay.tools.write;

import java.util.Arrays;

/**
 * A list of packed rows (see {@link Leaf}). They are not copied, so their bytes must not change.
 */
public final class PackedRows {
  byte[][] arrays;
  int[] starts;
  int[] ends;
  private int count;
  private long bytes;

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
    bytes += end - start;
  }

  public int count() {
    return count;
  }

  /** Their size before compression, with their covering. */
  public long weight() {
    return bytes + (long) RowGroupEncoder.COVERING_BYTES * count;
  }
}
