package org.inlay.tools.partition;

import java.io.Serializable;
import java.util.Arrays;
import org.inlay.core.write.PackedRows;
import org.inlay.tools.partition.key.RowKey;

/**
 * The row count and size of one group of output rows: a spatial cell, or the ranges of one hive
 * directory.
 */
public final class GroupSize implements Serializable {
  private static final long serialVersionUID = 1;

  public final byte[] key;
  public long rows;

  /** See {@link PackedRows#weigh}. */
  public long bytes;

  public GroupSize(byte[] key) {
    this.key = key;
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
