package org.inlay.core.write;

/**
 * Consecutive input rows, side by side in one array of packed rows (see {@link PackedColumn}).
 *
 * @param offsets where each row starts, and then where the last ends
 * @param firstNumber the first row's number in the whole input
 */
public record RowSpan(byte[] bytes, int[] offsets, long firstNumber) {
  public int count() {
    return offsets.length - 1;
  }

  public int start(int row) {
    return offsets[row];
  }

  public int end(int row) {
    return offsets[row + 1];
  }
}
