package org.inlay.tools.partition.sort;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorted rows that can be read once, a block at a time. */
interface Run {
  /** Null at the end. No block is empty. */
  @Nullable Block nextBlock() throws IOException;

  static Run of(Block block) {
    return new ArrayDeque<>(List.of(block))::poll;
  }
}
