package org.inlay.core.scan;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.inlay.core.filter.Condition;
import org.inlay.core.filter.Constant;
import org.inlay.core.filter.SpatialMatch;
import org.inlay.core.geometry.Box;
import org.inlay.core.memory.MemoryBudget;
import org.inlay.core.prune.Candidate;
import org.inlay.core.prune.Pruner.Root;
import org.inlay.core.prune.RowRange;
import org.inlay.core.read.BoxReader;
import org.inlay.core.schema.Attribute;

/**
 * Shares the first search of an unprepared dataset, which measures every geometry, among the cores.
 * Workers put the boxes of the last row groups in the cache while the scan reads the first, until
 * they meet. The scan never depends on them, and meets for itself any fault that they do.
 */
final class BoxReadAhead {
  /** The boxes of this many rows fill half the cache, and more would only displace each other. */
  private static final long MOST_ROWS = MemoryBudget.CACHE_BYTES / 2 / 22;

  private final ScanRequest request;
  private final ScanOptions options;
  private final Deque<Split> splits = new ConcurrentLinkedDeque<>();
  private boolean started;
  private volatile long reachedId;

  private record Split(Root root, long firstId) {}

  BoxReadAhead(ScanRequest request, ScanOptions options) {
    this.request = request;
    this.options = options;
  }

  /** The scan calls this before it searches a page. */
  void before(RowRange.Page page, Condition condition) throws IOException {
    if (started) {
      reachedId = page.firstId();
      return;
    }
    Attribute geometry = request.snapshot().schema().geometry();
    Collection<Candidate> upcoming = options.queue().upcoming();
    if (page.rows() < BoxReader.MANY_ROWS || geometry == null || upcoming == null) {
      return;
    }
    List<Box> windows = condition.windows(geometry);
    BoxReader boxes = windows == null ? null : page.reader().boxes(geometry);
    if (windows != null && boxes != null && boxes.mustMeasure(page.firstRow())) {
      started = true;
      List<Condition> places = new ArrayList<>();
      windows.forEach(window -> places.add(new SpatialMatch(geometry, window, box -> true, null)));
      start(upcoming, Condition.or(places));
    }
  }

  private void start(Collection<Candidate> upcoming, Condition inWindows) throws IOException {
    long rows = 0;
    for (Candidate candidate : upcoming) {
      RowRange range = candidate.range();
      if (rows > MOST_ROWS) {
        break;
      }
      if (!(range instanceof RowRange.Page) && candidate.remainingByBounds() != Constant.NEVER) {
        rows += range.rows();
        Root root =
            range instanceof RowRange.RowGroup group
                ? new Root(group.reader().file().file(), group.reader().number(), inWindows)
                : new Root(((RowRange.File) range).file(), Root.WHOLE_FILE, inWindows);
        splits.add(new Split(root, range.firstId()));
      }
    }
    for (int i = 0; i < ParallelScan.WORKERS; i++) {
      ParallelScan.POOL.execute(this::work);
    }
  }

  private void work() {
    for (Split split; (split = splits.pollLast()) != null && isWanted(split); ) {
      ScanRequest own =
          new ScanRequest(
              request.snapshot(), split.root.condition(), new Plan(request.plan().io()));
      ScanOptions inOrder = ScanOptions.allRows(options.readsGeometry());
      try (Scan scan = new Scan(own, List.of(), inOrder, List.of(split.root))) {
        while (isWanted(split) && scan.nextBatch() > 0) {
          // Finding the rows has cached their boxes.
        }
      } catch (IOException | RuntimeException reportedByTheScan) {
        return;
      }
    }
  }

  /** Work that is optional gives way when requests need the memory. */
  private boolean isWanted(Split split) {
    MemoryBudget memory = MemoryBudget.shared();
    return split.firstId > reachedId && memory.used() < memory.capacity() / 4;
  }

  void stop() {
    reachedId = Long.MAX_VALUE;
  }
}
