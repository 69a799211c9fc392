package org.inlay.spark;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.inlay.tools.partition.Group;
import org.inlay.tools.partition.Groups;

/**
 * The exact size of each group, and a sample of the keys whose size does not grow with the rows.
 */
record Census(List<Group> groups, List<Census.Drawn> sample) implements Serializable {
  static final int SAMPLE_SIZE = 1 << 18;

  record Drawn(byte[] key, int weight) implements Serializable {}

  static Census of(KeyedRows rows, long allRows, long seed) throws IOException {
    long stride = 1 + allRows / SAMPLE_SIZE;
    SplittableRandom random = new SplittableRandom(seed);
    List<Drawn> sample = new ArrayList<>();
    while (rows.next()) {
      if (random.nextLong(stride) == 0) {
        sample.add(new Drawn(rows.key(), rows.weight()));
      }
    }
    return new Census(rows.groups.seen(), sample);
  }

  /** Uses up both. */
  Census plus(Census other) {
    groups.addAll(other.groups);
    sample.addAll(other.sample);
    return new Census(Groups.merge(groups), sample);
  }
}
