package org.inlay.tools.bin;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Features per bin. For one thread. */
public final class Counts implements Serializable {
  private static final long serialVersionUID = 1;

  /** Polygons are numbered from zero and stay below this; H3 cells are far above it. */
  private static final long DENSE_LIMIT = 1 << 30;

  private long[] dense = new long[0];
  private final Map<Long, long[]> sparse = new HashMap<>();
  private long outside;
  private long withoutGeometry;

  void add(long bin, long count) {
    if (bin == Bins.OUTSIDE) {
      outside += count;
    } else if (bin < DENSE_LIMIT) {
      if (bin >= dense.length) {
        dense = Arrays.copyOf(dense, (int) (2 * bin + 1));
      }
      dense[(int) bin] += count;
    } else {
      sparse.computeIfAbsent(bin, unused -> new long[1])[0] += count;
    }
  }

  void addWithoutGeometry(long count) {
    withoutGeometry += count;
  }

  /** Returns these counts. Unlike the other methods, it may be called by several threads. */
  public synchronized Counts addAll(Counts other) {
    other.occupied().forEach(bin -> add(bin, other.of(bin)));
    outside += other.outside;
    withoutGeometry += other.withoutGeometry;
    return this;
  }

  /** The bins that hold anything, in ascending order. */
  List<Long> occupied() {
    List<Long> bins = new ArrayList<>(sparse.keySet());
    for (int bin = 0; bin < dense.length; bin++) {
      if (dense[bin] > 0) {
        bins.add((long) bin);
      }
    }
    bins.sort(null);
    return bins;
  }

  long of(long bin) {
    if (bin < dense.length) {
      return dense[(int) bin];
    }
    long[] count = sparse.get(bin);
    return count == null ? 0 : count[0];
  }

  public long inside() {
    return occupied().stream().mapToLong(this::of).sum();
  }

  public long outside() {
    return outside;
  }

  /** Rows whose geometry is null or empty. */
  public long withoutGeometry() {
    return withoutGeometry;
  }
}
