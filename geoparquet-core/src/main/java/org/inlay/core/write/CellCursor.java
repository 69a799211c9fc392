package org.inlay.core.write;

/**
 * Steps through one column's values in packed rows (see {@link PackedColumn}). Whoever reads a
 * column moves the positions past it.
 */
record CellCursor(byte[] bytes, int[] positions, int count) {
  void skip(PackedColumn column) {
    for (int row = 0; row < count; row++) {
      positions[row] = column.cellEnd(bytes, positions[row]);
    }
  }
}
