package org.inlay.tools.partition;

import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.inlay.core.write.ByteBuilder;
import org.inlay.core.write.PackedRows;
import org.inlay.tools.partition.key.RowKey;
import org.inlay.tools.partition.sort.KeyedRow;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the sorted rows into row groups of even size, and marks where files must and may start. A
 * row group holds one size class, unless rows are sorted by a column.
 */
final class RowGroupCutter {
  private final Rows merge;
  private final Iterator<GroupSize> groups;
  private final PartitionOptions options;

  /** The range prefix of the last row taken. */
  private final ByteBuilder range = new ByteBuilder();

  private @Nullable KeyedRow row;
  private GroupSize group = new GroupSize(new byte[0]);
  private long rowsTaken;
  private long bytesTaken;
  private int filesStarted;

  /** The rows of one row group. */
  record Cut(GroupSize group, PackedRows rows, FileStart fileStart) {}

  /** Whether a new file starts with a row group. */
  enum FileStart {
    NEVER,
    IF_FULL,
    ALWAYS
  }

  /** Rows in key order. */
  interface Rows {
    @Nullable KeyedRow next() throws IOException;
  }

  RowGroupCutter(Rows merge, List<GroupSize> groups, PartitionOptions options) throws IOException {
    this.merge = merge;
    this.groups = groups.iterator();
    this.options = options;
    this.row = merge.next();
  }

  @Nullable Cut next() throws IOException {
    KeyedRow next = row;
    if (next == null) {
      return null;
    }
    FileStart fileStart = startAt(next);
    long fileEnd = endOfFixedFile();
    long goal = evenSize(fileEnd);
    int sizeClass = sizeClassOf(next);
    boolean continuesRange = !startsRange(next);
    PackedRows rows = new PackedRows((int) (1.1 * goal * group.rows / group.bytes));
    while (true) {
      rows.add(next.rows, next.rowStart, next.rowEnd);
      rowsTaken++;
      noteRange(next);
      next = merge.next();
      if (next == null || rowsTaken == group.rows || sizeClassOf(next) != sizeClass) {
        break;
      }
      long withNext = rows.weight() + PackedRows.weigh(next.rowStart, next.rowEnd);
      boolean wantsEnd = rows.weight() >= goal || rowsTaken >= fileEnd || continuesRange;
      // A full row group waits a little for its range to end, so that a file can start after it.
      if ((wantsEnd && startsRange(next)) || withNext > goal + options.preset().rowGroupBytes / 4) {
        break;
      }
    }
    row = next;
    bytesTaken += rows.weight();
    return new Cut(group, rows, fileStart);
  }

  private FileStart startAt(KeyedRow next) {
    if (rowsTaken == group.rows) {
      group = groups.next();
      rowsTaken = 0;
      bytesTaken = 0;
      filesStarted = 1;
      return FileStart.ALWAYS;
    }
    if (group.isCell() || !startsRange(next)) {
      return FileStart.NEVER;
    }
    if (options.partitions() == null) {
      return FileStart.IF_FULL;
    }
    if (rowsTaken < endOfFixedFile()) {
      return FileStart.NEVER;
    }
    filesStarted++;
    return FileStart.ALWAYS;
  }

  /** With a fixed number of files, the group's row before which the current one should end. */
  private long endOfFixedFile() {
    Integer files = options.partitions();
    return files == null ? group.rows : (group.rows * filesStarted + files - 1) / files;
  }

  /** The size of row groups that leaves no small one before {@code endRow}. */
  private long evenSize(long endRow) {
    int max = options.preset().rowGroupBytes;
    double share = (double) (endRow - rowsTaken) / (group.rows - rowsTaken);
    double bytes = share * (group.bytes - bytesTaken);
    return bytes <= max ? max : (long) Math.ceil(bytes / Math.ceil(bytes / max));
  }

  private void noteRange(KeyedRow taken) {
    int length = RowKey.rangeLength(taken.keys, taken.keyEnd);
    range.clear();
    if (length > 0) {
      range.write(taken.keys, taken.keyStart, length);
    }
  }

  private boolean startsRange(KeyedRow next) {
    int from = next.keyStart;
    int length = RowKey.rangeLength(next.keys, next.keyEnd);
    return length == 0
        || !Arrays.equals(range.array(), 0, range.size(), next.keys, from, from + length);
  }

  private int sizeClassOf(KeyedRow next) {
    return options.sort() == null ? next.keys[next.keyStart + group.key.length] : 0;
  }
}
