package org.inlay.tools.write;

/**
 * The next cell of each packed row from {@code first} to before {@code end}. Whoever reads a column
 * moves the positions past it.
 */
record CellCursor(byte[][] arrays, int[] positions, int first, int end) {
  void skip(Leaf column) {
    for (int row = first; row < end; row++) {
      positions[row] = column.cellEnd(arrays[row], positions[row]);
    }
  }
}
