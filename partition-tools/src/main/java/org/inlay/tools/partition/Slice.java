package org.inlay.tools.partition;

import org.inlay.tools.write.PackedRows;

/** The sorted rows of one row group. */
record Slice(Group group, PackedRows rows, FileStart fileStart) {
  /** Whether a new file starts with this slice. */
  enum FileStart {
    NEVER,
    IF_FULL,
    ALWAYS
  }
}
