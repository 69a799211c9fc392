package org.inlay.tools.partition;

import org.inlay.tools.partition.sort.Records;

/** The sorted rows of one row group. */
record Slice(Group group, Records rows, long bytes, FileStart fileStart) {
  /** Whether a new file starts with this slice. */
  enum FileStart {
    NEVER,
    IF_FULL,
    ALWAYS
  }
}
