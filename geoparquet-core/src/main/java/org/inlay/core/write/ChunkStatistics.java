package org.inlay.core.write;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.Statistics;
import org.inlay.core.parquet.ValueOrder;

/** The bounds and null counts of one column chunk and of each of its pages. */
final class ChunkStatistics {
  /** Longer bounds are shortened, so that a column of documents does not swell the footer. */
  private static final int MAX_BOUND_BYTES = 64;

  private static final byte[] NO_BOUND = {};

  private final PackedColumn leaf;
  private final ValueOrder order;
  private final List<Bounds> pages = new ArrayList<>();
  private boolean bounded;
  private boolean shortened;

  /** A page's line in the column index. */
  private record Bounds(boolean allNull, long nulls, byte[] min, byte[] max) {}

  ChunkStatistics(PackedColumn leaf, ValueOrder order) {
    this.leaf = leaf;
    this.order = order;
    this.bounded = order != ValueOrder.UNDEFINED;
  }

  /** Adds a page, given each of its values at least once, in plain encoding. */
  void addPage(ByteBuilder values, int nulls) {
    if (values.size() == 0 || !bounded) {
      pages.add(new Bounds(values.size() == 0, nulls, NO_BOUND, NO_BOUND));
    } else if (order.isRanked()) {
      addRanked(values.array(), values.size(), nulls);
    } else {
      int end = values.size();
      values.writeLong(0); // so that a whole word can be read at the last value
      addCompared(values.array(), end, nulls);
      values.truncate(end);
    }
  }

  private void addRanked(byte[] values, int end, int nulls) {
    int width = leaf.width();
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int at = 0; at < end; at += width) {
      long rank = order.rank(values, at);
      min = Math.min(min, rank);
      max = Math.max(max, rank);
    }
    byte[] low = order.valueOfRank(min, width);
    byte[] high = order.valueOfRank(max, width);
    if (order.isFloatingPoint()) {
      // Readers disagree on where NaN sorts, so no bounds are safe. Zeros are widened to both
      // signs.
      bounded = max != ValueOrder.NAN;
      if (min == 0) {
        low[width - 1] = Byte.MIN_VALUE;
      }
    }
    pages.add(new Bounds(false, nulls, low, high));
  }

  private void addCompared(byte[] values, int end, int nulls) {
    int minAt = 0;
    int maxAt = 0;
    long minPrefix = prefix(values, 0);
    long maxPrefix = minPrefix;
    for (int at = leaf.valueEnd(values, 0); at < end; at = leaf.valueEnd(values, at)) {
      long prefix = prefix(values, at);
      if (prefix < minPrefix || (prefix == minPrefix && compare(values, at, minAt) < 0)) {
        minAt = at;
        minPrefix = prefix;
      } else if (prefix > maxPrefix || (prefix == maxPrefix && compare(values, at, maxAt) > 0)) {
        maxAt = at;
        maxPrefix = prefix;
      }
    }
    byte[] min = content(values, minAt);
    byte[] max = content(values, maxAt);
    if (order == ValueOrder.BYTES
        && leaf.width() == PackedColumn.SIZED
        && Math.max(min.length, max.length) > MAX_BOUND_BYTES) {
      shortened = true;
      min = shortLowerBound(min);
      max = shortUpperBound(max);
    }
    pages.add(new Bounds(false, nulls, min, max));
  }

  /** A number that orders values wherever it differs, which spares most comparisons. */
  private long prefix(byte[] values, int at) {
    int from = leaf.contentStart(at);
    int length = Math.min(Long.BYTES, leaf.valueEnd(values, at) - from);
    if (order != ValueOrder.BYTES || length == 0) {
      return Long.MIN_VALUE;
    }
    long word = Long.reverseBytes(ByteBuilder.longAt(values, from));
    return (word & (-1L << (Byte.SIZE * (Long.BYTES - length)))) ^ Long.MIN_VALUE;
  }

  private int compare(byte[] values, int a, int b) {
    return order.compare(
        values,
        leaf.contentStart(a),
        leaf.valueEnd(values, a),
        values,
        leaf.contentStart(b),
        leaf.valueEnd(values, b));
  }

  private byte[] content(byte[] values, int at) {
    return Arrays.copyOfRange(values, leaf.contentStart(at), leaf.valueEnd(values, at));
  }

  /** A prefix that ends between UTF-8 characters. */
  private static byte[] shortLowerBound(byte[] value) {
    int length = Math.min(value.length, MAX_BOUND_BYTES);
    while (length > 0 && length < value.length && continuesCharacter(value[length])) {
      length--;
    }
    return Arrays.copyOf(value, length);
  }

  /** A prefix with its last byte raised by one, where that leaves valid UTF-8 valid. */
  private static byte[] shortUpperBound(byte[] value) {
    for (int length = MAX_BOUND_BYTES; length > 0 && value.length > MAX_BOUND_BYTES; length--) {
      int last = value[length - 1] & 0xFF;
      if (!continuesCharacter(value[length]) && last != 0x7F && last < 0xBF) {
        byte[] bound = Arrays.copyOf(value, length);
        bound[length - 1]++;
        return bound;
      }
    }
    return value;
  }

  private static boolean continuesCharacter(byte value) {
    return (value & 0xC0) == 0x80;
  }

  Statistics ofChunk() {
    byte[] min = null;
    byte[] max = null;
    long nulls = 0;
    for (Bounds page : pages) {
      nulls += page.nulls();
      if (bounded && !page.allNull()) {
        min = min == null || order.compare(page.min(), min) < 0 ? page.min() : min;
        max = max == null || order.compare(page.max(), max) > 0 ? page.max() : max;
      }
    }
    Statistics statistics = new Statistics().setNull_count(nulls);
    if (min != null && max != null) {
      statistics.setMin_value(min).setIs_min_value_exact(!shortened);
      statistics.setMax_value(max).setIs_max_value_exact(!shortened);
    }
    return statistics;
  }

  /** The column index, which is empty if the values have no safe bounds. */
  byte[] ofPages() {
    if (!bounded) {
      return new byte[0];
    }
    ThriftWriter index = new ThriftWriter(new ByteBuilder());
    index.list(ThriftWriter.BOOLEAN, pages.size());
    pages.forEach(page -> index.element(page.allNull));
    index.list(ThriftWriter.BINARY, pages.size());
    pages.forEach(page -> index.element(page.min));
    index.list(ThriftWriter.BINARY, pages.size());
    pages.forEach(page -> index.element(page.max));
    index.i32(BoundaryOrder.UNORDERED.getValue()).list(ThriftWriter.I64, pages.size());
    pages.forEach(page -> index.element(page.nulls));
    return index.endStruct().out().toArray();
  }
}
