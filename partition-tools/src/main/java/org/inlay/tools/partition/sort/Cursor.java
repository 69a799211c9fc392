package org.inlay.tools.partition.sort;

import java.io.IOException;

/** A position in a run. */
final class Cursor {
  private static final byte[] NONE = {};

  final KeyedRow row = new KeyedRow(NONE, NONE);
  private final Run run;
  private Block block = new Block(NONE, NONE);

  Cursor(Run run) {
    this.run = run;
  }

  boolean next() throws IOException {
    if (row.keyEnd == row.keys.length && !nextBlock()) {
      return false;
    }
    block.read(row.keyEnd, row);
    return true;
  }

  private boolean nextBlock() throws IOException {
    Block next = run.nextBlock();
    if (next != null) {
      block = next;
      row.keys = next.index();
      row.rows = next.rows();
      row.keyEnd = 0;
    }
    return next != null;
  }
}
