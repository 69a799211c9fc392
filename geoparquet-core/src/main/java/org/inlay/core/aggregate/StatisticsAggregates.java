package org.inlay.core.aggregate;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.inlay.core.filter.Condition;
import org.inlay.core.filter.Constant;
import org.inlay.core.filter.Statistics;
import org.inlay.core.geometry.Box;
import org.inlay.core.read.BoxReader;
import org.inlay.core.read.Extent;
import org.inlay.core.read.GeometryReader;
import org.inlay.core.read.ValueRange;
import org.inlay.core.scan.CandidateQueue;
import org.inlay.core.scan.CandidateQueue.BestFirst;
import org.inlay.core.scan.ParallelScan;
import org.inlay.core.scan.ParallelScan.Split;
import org.inlay.core.scan.Scan;
import org.inlay.core.scan.ScanOptions;
import org.inlay.core.scan.ScanRequest;
import org.inlay.core.scan.SortKey;
import org.inlay.core.scan.StatisticsShortcut;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.AttributeType;
import org.jspecify.annotations.Nullable;

/**
 * Computes exact counts, bounds, minima and maxima from statistics, and reads only the pages that
 * they leave in doubt.
 */
public final class StatisticsAggregates {
  private StatisticsAggregates() {}

  /** The number of matching rows, counting no further than a limit. */
  public static long count(ScanRequest request, long limit) throws IOException {
    if (limit <= ParallelScan.SPLIT_ROWS) {
      return count(options -> new Scan(request, List.of(), options), limit);
    }
    AtomicLong total = new AtomicLong();
    new ParallelScan(request, List.of())
        .run(
            0,
            split -> count(split, limit),
            (part, split) -> total.addAndGet(part == null ? count(split, limit) : part) < limit);
    return Math.min(limit, total.get());
  }

  private static long count(Split split, long limit) throws IOException {
    try (Scan scan = split.open(ScanOptions.allRows(false))) {
      return scan.skip(limit);
    }
  }

  /** The smallest box that holds the matching geometries. */
  public static Box bounds(ScanRequest request, Attribute geometry) throws IOException {
    Bounds bounds = new Bounds(geometry);
    try (Scan scan = new Scan(request, List.of(geometry), ScanOptions.of(bounds, geometry))) {
      while (scan.next()) {
        BoxReader boxes = scan.group().boxes(geometry);
        if (boxes != null
            && !bounds.found.contains(boxes.box(scan.row()))
            && scan.reader(0) instanceof GeometryReader geometries) {
          bounds.found = bounds.found.union(geometries.envelope(scan.row()));
        }
      }
    }
    return bounds.found;
  }

  /** The least or the greatest value that is not null, if there is one. NaN is the greatest. */
  public static @Nullable Object extreme(ScanRequest request, Attribute attribute, boolean greatest)
      throws IOException {
    return extreme(request, attribute, greatest, ValueRange::withoutNulls);
  }

  /** The same for a request that matches no NaN, so that no page is read in search of one. */
  public static @Nullable Object extremeWithoutNans(
      ScanRequest request, Attribute attribute, boolean greatest) throws IOException {
    return extreme(request, attribute, greatest, range -> range.withoutNulls().withoutNans());
  }

  private static @Nullable Object extreme(
      ScanRequest request, Attribute attribute, boolean greatest, UnaryOperator<ValueRange> counted)
      throws IOException {
    Extreme extreme = new Extreme(attribute, new SortKey(attribute, greatest));
    CandidateQueue queue =
        new BestFirst(extreme.key, counted, (value, firstId) -> !extreme.losesTo(value));
    ScanOptions options = ScanOptions.of(queue, extreme, attribute);
    try (Scan scan = new Scan(request, List.of(attribute), options)) {
      while (scan.next()) {
        extreme.offer(scan.value(0));
      }
    }
    return extreme.found;
  }

  /** Float boxes cannot give exact bounds, but they show which rows could extend them. */
  private static final class Bounds implements StatisticsShortcut {
    private final Attribute geometry;
    private Box found = Box.EMPTY;

    Bounds(Attribute geometry) {
      this.geometry = geometry;
    }

    @Override
    public boolean absorbs(Statistics region, Condition remaining) throws IOException {
      Extent extent = region.extent(geometry);
      if (remaining == Constant.ALWAYS && extent.exact()) {
        found = found.union(extent.box());
      }
      return found.contains(extent.box());
    }
  }

  private static final class Extreme implements StatisticsShortcut {
    private final Attribute attribute;
    private final SortKey key;
    private @Nullable Object found;

    Extreme(Attribute attribute, SortKey key) {
      this.attribute = attribute;
      this.key = key;
    }

    boolean losesTo(@Nullable Object value) {
      return value != null && (found == null || key.compare(value, found) < 0);
    }

    void offer(@Nullable Object value) {
      found = losesTo(value) ? value : found;
    }

    @Override
    public boolean absorbs(Statistics region, Condition remaining) throws IOException {
      ValueRange range = SortKey.range(region, attribute);
      Object bound = key.descending() ? range.max() : range.min();
      if (remaining != Constant.ALWAYS
          || !range.exact()
          || bound == null
          || (range.nans() && key.descending())) {
        return false;
      }
      offer(AttributeType.copy(bound));
      return true;
    }
  }
}
