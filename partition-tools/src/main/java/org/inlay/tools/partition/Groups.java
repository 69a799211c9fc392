package org.inlay.tools.partition;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.inlay.tools.partition.key.RowKey;
import org.inlay.tools.partition.key.RowOrder;
import org.inlay.tools.partition.sort.Sorter;
import org.inlay.tools.write.Bytes;
import org.inlay.tools.write.PackedRows;

/** Gives one thread's rows their keys, and counts the rows of each group as it does. */
public final class Groups implements Sorter.KeyFunction {
  static final int MAX_GROUPS = 100_000;

  private final RowKey keys;
  private final Map<ByteBuffer, Group> groups = new HashMap<>();

  /** No key starts with this, as keys start with ASCII. */
  private Group last = new Group(new byte[] {-1});

  Groups(RowOrder order) {
    keys = new RowKey(order);
  }

  /** The groups of all threads, in key order. */
  static List<Group> sum(List<Groups> threads) {
    return merge(threads.stream().flatMap(thread -> thread.groups.values().stream()).toList());
  }

  /** The groups seen so far, in key order. */
  public List<Group> seen() {
    return merge(groups.values());
  }

  /** Adds up the counts that have the same key, and returns them in key order. */
  public static List<Group> merge(Collection<Group> counts) {
    Map<byte[], Group> sums = new TreeMap<>(Arrays::compareUnsigned);
    for (Group group : counts) {
      Group sum = sums.computeIfAbsent(group.key, Group::new);
      sum.rows += group.rows;
      sum.bytes += group.bytes;
    }
    checkCount(sums.size());
    return new ArrayList<>(sums.values());
  }

  @Override
  public void writeKey(byte[] row, int from, int to, long rowNumber, Bytes key) {
    int start = key.size();
    keys.write(row, from, rowNumber, key);
    if (!last.isStartOf(key.array(), start, key.size())) {
      int end = start + RowKey.groupLength(key.array(), key.size());
      byte[] name = Arrays.copyOfRange(key.array(), start, end);
      last = groups.computeIfAbsent(ByteBuffer.wrap(name), unused -> new Group(name));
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
