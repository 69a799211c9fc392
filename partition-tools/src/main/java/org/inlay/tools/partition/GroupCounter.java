package org.inlay.tools.partition;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.inlay.core.write.ByteBuilder;
import org.inlay.core.write.PackedRows;
import org.inlay.tools.partition.key.RowKey;
import org.inlay.tools.partition.key.RowOrder;
import org.inlay.tools.partition.sort.ExternalSorter;

/**
 * Computes the sort keys of one thread's rows, and counts the rows of each cell or hive directory
 * as it does.
 */
public final class GroupCounter implements ExternalSorter.KeyFunction {
  static final int MAX_GROUPS = 100_000;

  private final RowKey keys;
  private final Map<ByteBuffer, GroupSize> groups = new HashMap<>();

  /** No key starts with this, as keys start with ASCII. */
  private GroupSize last = new GroupSize(new byte[] {-1});

  GroupCounter(RowOrder order) {
    keys = new RowKey(order);
  }

  /** The groups seen so far, in key order. */
  public List<GroupSize> seen() {
    return merge(groups.values());
  }

  /** Adds up the counts that have the same key, and returns them in key order. */
  public static List<GroupSize> merge(Collection<GroupSize> counts) {
    Map<byte[], GroupSize> sums = new TreeMap<>(Arrays::compareUnsigned);
    for (GroupSize group : counts) {
      GroupSize sum = sums.computeIfAbsent(group.key, GroupSize::new);
      sum.rows += group.rows;
      sum.bytes += group.bytes;
    }
    checkCount(sums.size());
    return new ArrayList<>(sums.values());
  }

  @Override
  public void writeKey(byte[] row, int from, int to, long rowNumber, ByteBuilder key) {
    int start = key.size();
    keys.write(row, from, rowNumber, key);
    if (!last.isStartOf(key.array(), start, key.size())) {
      int end = start + RowKey.groupLength(key.array(), key.size());
      byte[] name = Arrays.copyOfRange(key.array(), start, end);
      last = groups.computeIfAbsent(ByteBuffer.wrap(name), unused -> new GroupSize(name));
      checkCount(groups.size());
    }
    last.rows++;
    last.bytes += PackedRows.weigh(from, to);
  }

  private static void checkCount(int groups) {
    if (groups > MAX_GROUPS) {
      throw new IllegalArgumentException(
          "this would write more than "
              + MAX_GROUPS
              + " files; choose larger cells, or a --hive key with fewer values");
    }
  }
}
