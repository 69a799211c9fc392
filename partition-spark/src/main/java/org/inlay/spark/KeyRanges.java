package org.inlay.spark;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.Partitioner;
import org.apache.spark.broadcast.Broadcast;
import org.inlay.tools.partition.Group;
import org.inlay.tools.partition.key.RowKey;
import org.jspecify.annotations.Nullable;

/**
 * Gives each writing task a range of the keys. Small groups share a task; a large one is cut where
 * the sample says, but only where a file may end.
 */
final class KeyRanges extends Partitioner {
  private static final long serialVersionUID = 1;

  private final Broadcast<List<Range>> ranges;

  /**
   * @param start no key of the range is less
   * @param files its share of {@code --partitions}
   */
  record Range(byte[] start, @Nullable Integer files) implements Serializable {}

  KeyRanges(Broadcast<List<Range>> ranges) {
    this.ranges = ranges;
  }

  static List<Range> plan(Census census, long taskBytes, @Nullable Integer files) {
    List<Census.Drawn> sample = new ArrayList<>(census.sample());
    sample.sort(Comparator.comparing(Census.Drawn::key, Arrays::compareUnsigned));
    List<Range> ranges = new ArrayList<>();
    long room = 0;
    int end = 0;
    for (Group group : census.groups()) {
      int first = end;
      while (end < sample.size()
          && group.isStartOf(sample.get(end).key(), 0, sample.get(end).key().length)) {
        end++;
      }
      if (group.bytes > taskBytes && !group.isCell() && end > first) {
        long pieces = Math.min(end - first, (group.bytes + taskBytes - 1) / taskBytes);
        cut(
            group,
            sample.subList(first, end),
            files == null ? pieces : Math.min(pieces, files),
            files,
            ranges);
        room = 0;
      } else {
        if (group.bytes > room) {
          ranges.add(new Range(group.key, files));
          room = taskBytes;
        }
        room -= group.bytes;
      }
    }
    return ranges.isEmpty() ? List.of(new Range(new byte[0], files)) : ranges;
  }

  /** Pieces have equal bytes or, for a fixed number of files, rows in proportion to their files. */
  private static void cut(
      Group group,
      List<Census.Drawn> sample,
      long pieces,
      @Nullable Integer files,
      List<Range> ranges) {
    long shares = files == null ? pieces : files;
    double total =
        files == null ? sample.stream().mapToLong(Census.Drawn::weight).sum() : sample.size();
    byte[] start = group.key;
    byte[] last = fileStart(sample.get(0).key());
    long startShare = 0;
    double passed = 0;
    int at = 0;
    for (long piece = 1; piece < pieces; piece++) {
      long share = shares * piece / pieces;
      for (; at < sample.size() - 1 && passed < total * (double) share / (double) shares; at++) {
        passed += files == null ? sample.get(at).weight() : 1;
      }
      byte[] next = fileStart(sample.get(at).key());
      if (!Arrays.equals(next, last)) {
        ranges.add(new Range(start, files == null ? null : (int) (share - startShare)));
        start = next;
        last = next;
        startShare = share;
      }
    }
    ranges.add(new Range(start, files == null ? null : (int) (shares - startShare)));
  }

  /** The nearest place, at or before a key, where a file may start. */
  private static byte[] fileStart(byte[] key) {
    int length = RowKey.rangeLength(key, key.length);
    return length == 0 ? key : Arrays.copyOf(key, length);
  }

  @Nullable Integer filesOf(int task) {
    return ranges.value().get(task).files;
  }

  @Override
  public int numPartitions() {
    return ranges.value().size();
  }

  @Override
  public int getPartition(Object key) {
    byte[] bytes = (byte[]) key;
    if (Shuffle.isTally(bytes)) {
      return ByteBuffer.wrap(bytes).getInt();
    }
    List<Range> all = ranges.value();
    int low = 0;
    int high = all.size() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (Arrays.compareUnsigned(all.get(middle).start, bytes) <= 0) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
