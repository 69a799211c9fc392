package org.inlay.core.geometry;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import org.inlay.core.cache.DataCache;
import org.jspecify.annotations.Nullable;

/**
 * A static R-tree packed into float arrays, with a node's children implied by its position. It
 * serves files, pages and rows alike. Thread-safe.
 *
 * <p>It first groups the items in their own order. Sorting many along the Hilbert curve takes as
 * long as dozens of searches, so that is done in the background, and only for a tree in use.
 */
public final class BoxTree implements DataCache.Weighed {
  private static final int FAN_OUT = 16;
  private static final int DIGIT_BITS = 11;

  /** Up to this many items, a poor order costs less than sorting them would. */
  private static final int UNSORTED_LIMIT = 1024;

  /** One request may search twice: once in reading ahead, and once for its rows. */
  private static final int SORTING_SEARCH = 3;

  private final float[] boxes;
  private final AtomicInteger searches = new AtomicInteger();
  private volatile Nodes nodes;

  /**
   * @param levels the items' boxes, then each level of nodes up to the root
   * @param order the items in the order that the lowest nodes group them; null for their own
   */
  private record Nodes(float[][] levels, int @Nullable [] order) {}

  /** Takes over an array of minX, minY, maxX, maxY for each item. */
  public BoxTree(float[] boxes) {
    this.boxes = boxes;
    nodes = build(null);
  }

  private Nodes build(int @Nullable [] order) {
    int height = 2;
    for (int count = parents(size()); count > 1; count = parents(count)) {
      height++;
    }
    float[][] levels = new float[height][];
    levels[0] = boxes;
    for (int level = 1; level < height; level++) {
      levels[level] = group(levels[level - 1], level == 1 ? order : null);
    }
    return new Nodes(levels, order);
  }

  public int size() {
    return boxes.length / 4;
  }

  /** The array given to the constructor. Callers must not change it. */
  public float[] boxes() {
    return boxes;
  }

  public Box box(int item) {
    return Box.load(boxes, item);
  }

  public Box bounds() {
    return Box.load(nodes.levels[nodes.levels.length - 1], 0);
  }

  @Override
  public long bytes() {
    return 128 + (size() <= UNSORTED_LIMIT ? 18L : 22L) * size();
  }

  /** The items that meet any of the windows, in ascending order. */
  public int[] search(List<Box> windows) {
    Nodes tree = nodes;
    if (tree.order == null
        && size() > UNSORTED_LIMIT
        && searches.incrementAndGet() == SORTING_SEARCH) {
      ForkJoinPool.commonPool().execute(() -> nodes = build(hilbertOrder(boxes)));
    }
    Hits hits = new Hits();
    for (Box window : windows) {
      collect(tree, tree.levels.length - 1, 0, window, hits);
    }
    int[] items = Arrays.copyOf(hits.items, hits.count);
    if (windows.size() > 1) {
      return Arrays.stream(items).sorted().distinct().toArray();
    }
    if (tree.order != null) {
      Arrays.sort(items);
    }
    return items;
  }

  private static void collect(Nodes tree, int level, int node, Box window, Hits hits) {
    float[] children = tree.levels[level - 1];
    int end = Math.min(children.length / 4, (node + 1) * FAN_OUT);
    if (level > 1) {
      for (int child = node * FAN_OUT; child < end; child++) {
        if (meets(children, child, window)) {
          collect(tree, level - 1, child, window, hits);
        }
      }
      return;
    }
    int[] items = hits.withRoomFor(FAN_OUT);
    int[] order = tree.order;
    int count = hits.count;
    for (int position = node * FAN_OUT; position < end; position++) {
      items[count] = order == null ? position : order[position];
      count += meets(children, items[count], window) ? 1 : 0;
    }
    hits.count = count;
  }

  @SuppressWarnings("ShortCircuitBoolean") // Branches here would often be mispredicted.
  private static boolean meets(float[] boxes, int index, Box window) {
    int at = 4 * index;
    return boxes[at] <= window.maxX()
        & boxes[at + 2] >= window.minX()
        & boxes[at + 1] <= window.maxY()
        & boxes[at + 3] >= window.minY();
  }

  private static int parents(int children) {
    return Math.max(1, (children + FAN_OUT - 1) / FAN_OUT);
  }

  private static float[] group(float[] children, int @Nullable [] order) {
    int count = children.length / 4;
    float[] nodes = new float[4 * parents(count)];
    for (int node = 0; node < nodes.length / 4; node++) {
      float minX = Float.POSITIVE_INFINITY;
      float minY = Float.POSITIVE_INFINITY;
      float maxX = Float.NEGATIVE_INFINITY;
      float maxY = Float.NEGATIVE_INFINITY;
      int end = Math.min(count, (node + 1) * FAN_OUT);
      for (int position = node * FAN_OUT; position < end; position++) {
        int at = 4 * (order == null ? position : order[position]);
        minX = Math.min(minX, children[at]);
        minY = Math.min(minY, children[at + 1]);
        maxX = Math.max(maxX, children[at + 2]);
        maxY = Math.max(maxY, children[at + 3]);
      }
      nodes[4 * node] = minX;
      nodes[4 * node + 1] = minY;
      nodes[4 * node + 2] = maxX;
      nodes[4 * node + 3] = maxY;
    }
    return nodes;
  }

  private static int[] hilbertOrder(float[] boxes) {
    int size = boxes.length / 4;
    Box extent = Box.EMPTY;
    for (int item = 0; item < size; item++) {
      Box box = Box.load(boxes, item);
      extent = extent.contains(box) || !box.isFinite() ? extent : extent.union(box);
    }
    long[] keyed = new long[size];
    for (int item = 0; item < size; item++) {
      double x = (boxes[4 * item] + boxes[4 * item + 2]) / 2.0;
      double y = (boxes[4 * item + 1] + boxes[4 * item + 3]) / 2.0;
      keyed[item] = Hilbert.key(extent, 16, x, y) << 31 | item;
    }
    long[] sorted = radixSort(keyed, 31);
    int[] order = new int[size];
    Arrays.setAll(order, position -> (int) (sorted[position] & Integer.MAX_VALUE));
    return order;
  }

  /** Sorts by the bits from one upwards, several times as fast as comparisons would. */
  private static long[] radixSort(long[] values, int lowestBit) {
    long[] from = values;
    long[] to = new long[values.length];
    for (int shift = lowestBit; shift < Long.SIZE; shift += DIGIT_BITS) {
      distribute(from, to, shift);
      long[] emptied = from;
      from = to;
      to = emptied;
    }
    return from;
  }

  private static void distribute(long[] from, long[] to, int shift) {
    int mask = (1 << DIGIT_BITS) - 1;
    int[] starts = new int[mask + 2];
    for (long value : from) {
      starts[((int) (value >>> shift) & mask) + 1]++;
    }
    for (int digit = 0; digit < mask; digit++) {
      starts[digit + 1] += starts[digit];
    }
    for (long value : from) {
      to[starts[(int) (value >>> shift) & mask]++] = value;
    }
  }

  private static final class Hits {
    private int[] items = new int[2 * FAN_OUT];
    private int count;

    int[] withRoomFor(int more) {
      if (count + more > items.length) {
        items = Arrays.copyOf(items, 8 * items.length);
      }
      return items;
    }
  }
}
