package org.inlay.tools.partition.source;

import java.io.IOException;

/** Supplies one column of packed rows from one row group, for many rows at a time. */
interface CellPacker {
  /** Moves to a row of the row group, and returns how many rows from there on are at hand. */
  int moveTo(int row) throws IOException;

  /** Adds the size of each row's cell. */
  void addSizes(long[] sizes, int count);

  /** Writes each row's cell at its position, and moves the position past it. */
  void pack(byte[] out, int[] positions, int count);
}
