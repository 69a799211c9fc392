package org.inlay.tools.partition.sort;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;

/** A position in a sorted run of the external sort. */
final class RunCursor {
  private static final byte[] NONE = {};

  final KeyedRow row = new KeyedRow(NONE, NONE);
  private final Iterator<? extends Block> run;
  private Block block = new SortedBlock(NONE, NONE);

  /** A {@link SortedBlock}, in memory or on disk. A run is a list of these. */
  interface Block {
    byte[] index() throws IOException;

    /** A merge of many runs asks for these only when it needs one, as it may be huge. */
    byte[] rows() throws IOException;
  }

  RunCursor(List<? extends Block> run) {
    this.run = run.iterator();
  }

  boolean next() throws IOException {
    while (row.keyEnd == row.keys.length) {
      if (!run.hasNext()) {
        return false;
      }
      block = run.next();
      row.keys = block.index();
      row.keyEnd = 0;
      row.rows = NONE;
    }
    SortedBlock.readEntry(row.keyEnd, row);
    return true;
  }

  /** The row with its bytes; until this call only its key is sure to be there. */
  KeyedRow fetch() throws IOException {
    if (row.rows == NONE) {
      row.rows = block.rows();
    }
    return row;
  }
}
