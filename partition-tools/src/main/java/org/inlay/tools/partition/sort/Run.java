package org.inlay.tools.partition.sort;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Records that can be read once, a block at a time. */
interface Run {
  /** The next block, which the caller gives back to the pool; null at the end. */
  @Nullable Block nextBlock() throws IOException;
}
