package org.inlay.tools.partition;

import java.util.Arrays;
import org.inlay.tools.partition.key.RowKey;
import org.inlay.tools.write.RowGroupEncoder;

/** The rows of one cell, or of one hive directory's ranges: how many, and how large. */
final class Group {
  final byte[] key;
  long rows;

  /** See {@link #weigh}. */
  long bytes;

  Group(byte[] key) {
    this.key = key;
  }

  /** The size before compression of a packed row, with its covering. */
  static int weigh(int from, int to) {
    return to - from + RowGroupEncoder.COVERING_BYTES;
  }

  boolean isStartOf(byte[] bytes, int from, int to) {
    return to - from >= key.length
        && (key.length == 1
            ? key[0] == bytes[from]
            : Arrays.equals(key, 0, key.length, bytes, from, from + key.length));
  }

  /** Its directories, each with its slash, and the name of its cell. */
  String path() {
    return RowKey.pathOf(key);
  }

  boolean isCell() {
    String path = path();
    return !path.isEmpty() && !path.endsWith("/");
  }
}
