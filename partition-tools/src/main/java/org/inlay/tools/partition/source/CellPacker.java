package org.inlay.tools.partition.source;

import java.io.IOException;
import org.inlay.tools.write.Bytes;

/** Supplies one column of packed rows from one row group. */
interface CellPacker {
  /** Appends the cell of a row, given by its number in the row group. */
  void pack(int row, Bytes out) throws IOException;
}
