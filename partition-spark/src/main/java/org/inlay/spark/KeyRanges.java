package org.inlay.spark;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.Partitioner;
import org.apache.spark.broadcast.Broadcast;
import org.inlay.tools.partition.GroupSize;
import org.jspecify.annotations.Nullable;

/** Gives each writing task a range of the keys. Small groups share a task; a large one is cut. */
final class KeyRanges extends Partitioner {
  private static final long serialVersionUID = 1;

  private static final Comparator<Range> BY_START =
      Comparator.comparing(Range::start, Arrays::compareUnsigned);

  private final Broadcast<List<Range>> ranges;

  /**
   * @param start no key of the range is less
   * @param files its share of {@code --partitions}
   */
  record Range(byte[] start, @Nullable Integer files) implements Serializable {}

  /**
   * @param files {@code --partitions}
   * @param cutter gives the ranges of a group that is larger than a task
   */
  KeyRanges(
      Cluster cluster,
      List<GroupSize> groups,
      long taskBytes,
      @Nullable Integer files,
      Function<GroupSize, List<Range>> cutter) {
    List<Range> all = new ArrayList<>();
    long room = 0;
    for (GroupSize group : groups) {
      if (group.bytes > taskBytes) {
        all.addAll(cutter.apply(group));
        room = 0;
      } else {
        if (group.bytes > room) {
          all.add(new Range(group.key, files));
          room = taskBytes;
        }
        room -= group.bytes;
      }
    }
    ranges =
        cluster.context().broadcast(all.isEmpty() ? List.of(new Range(new byte[0], files)) : all);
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
    int found = Collections.binarySearch(ranges.value(), new Range(bytes, null), BY_START);
    return found >= 0 ? found : Math.max(0, -found - 2);
  }
}
