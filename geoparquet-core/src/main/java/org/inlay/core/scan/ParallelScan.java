package org.inlay.core.scan;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import org.inlay.core.filter.Condition;
import org.inlay.core.filter.Constant;
import org.inlay.core.memory.WorkingSet;
import org.inlay.core.parquet.ParquetFile;
import org.inlay.core.prune.Pruner.Root;
import org.inlay.core.prune.RowRange;
import org.inlay.core.schema.Attribute;
import org.inlay.core.storage.IoThreads;
import org.jspecify.annotations.Nullable;

/**
 * Divides a large scan into splits of consecutive files and row groups, for work such as counting
 * whose partial results can be merged. The caller's thread reads splits itself, and the process's
 * few worker threads take those that they reach first. The splits depend on the data alone and are
 * merged in order, so a sum of doubles is the same whichever thread did what.
 */
public final class ParallelScan {
  /** This many rows take far longer to read than a thread does to wake. */
  public static final int SPLIT_ROWS = 200_000;

  static final int WORKERS = Runtime.getRuntime().availableProcessors() - 1;
  static final Executor POOL = IoThreads.pool(Math.max(1, WORKERS));

  private final ScanRequest request;
  private final List<Attribute> columns;
  private final Queue<Root> files;

  /** What is left of a file that is too large for one split. */
  private final Queue<RowGroup> rowGroups = new ArrayDeque<>();

  private record RowGroup(Root root, int rows) {}

  private record Task<T>(List<Root> roots, Plan plan, FutureTask<@Nullable T> result) {}

  /** Some of the request's rows, which may be scanned more than once. */
  @FunctionalInterface
  public interface Split {
    Scan open(ScanOptions options) throws IOException;
  }

  /** Makes a partial result on any thread, or gives null to leave the split to the merger. */
  @FunctionalInterface
  public interface Reader<T> {
    @Nullable T read(Split split) throws IOException;
  }

  /** Adds a partial result or, given none, reads its split. Returns whether it wants more. */
  @FunctionalInterface
  public interface Merger<T> {
    boolean merge(@Nullable T result, Split split) throws IOException;
  }

  public ParallelScan(ScanRequest request, List<Attribute> columns) throws IOException {
    this.request = request;
    this.columns = columns;
    this.files = new ArrayDeque<>(request.files());
  }

  /**
   * Reads the splits, and merges their results on the caller's thread.
   *
   * @param resultBytes the most memory that one result takes, which is reserved here
   */
  public <T> void run(long resultBytes, Reader<T> reader, Merger<T> merger) throws IOException {
    // A remote scan stays whole, as its prefetcher waits less than several threads would.
    boolean whole = request.snapshot().isRemote() || !request.condition().isThreadSafe();
    List<Root> roots = whole ? List.copyOf(files) : nextSplit();
    if (whole || !hasMore()) {
      merger.merge(null, split(roots, request.plan()));
      return;
    }
    Deque<Task<T>> started = new ArrayDeque<>(List.of(task(roots, reader)));
    try (WorkingSet memory = request.newWorkingSet()) {
      WorkingSet.Pin results = memory.pin();
      int atOnce = WORKERS == 0 ? 1 : 2 * (WORKERS + 1);
      while (atOnce > 1 && !results.tryResize(atOnce * resultBytes)) {
        atOnce--;
      }
      results.resize(atOnce * resultBytes, "a table of its distinct values");
      for (boolean wanted = true; wanted && (hasMore() || !started.isEmpty()); ) {
        while (hasMore() && started.size() < atOnce) {
          started.add(task(nextSplit(), reader));
          if (started.size() > 1) {
            POOL.execute(started.getLast().result);
          }
        }
        Task<T> first = started.element();
        // Running a task that a worker has begun does nothing, so the caller goes on to the next.
        for (Iterator<Task<T>> next = started.iterator();
            next.hasNext() && !first.result.isDone(); ) {
          next.next().result.run();
        }
        Split again = split(started.remove().roots, request.plan());
        // The worker may be waiting for the very memory that this thread has.
        boolean waits = first.result.isDone() || !memory.budget().isReservedPoolUser();
        wanted = merger.merge(waits ? await(first) : reader.read(again), again);
      }
    } finally {
      started.forEach(task -> task.result.cancel(false));
    }
  }

  private <T> Task<T> task(List<Root> roots, Reader<T> reader) {
    Plan plan = new Plan(request.plan().io());
    Callable<@Nullable T> reading =
        () -> {
          try {
            return reader.read(split(roots, plan));
          } catch (RuntimeException e) {
            // The merger reads the split again, and so meets the fault on the caller's own thread.
            return null;
          }
        };
    return new Task<>(roots, plan, new FutureTask<>(reading));
  }

  private <T> @Nullable T await(Task<T> task) throws IOException {
    T result = IoThreads.<@Nullable T>await(task.result);
    if (result != null) {
      request.plan().add(task.plan);
    }
    return result;
  }

  private Split split(List<Root> roots, Plan plan) {
    ScanRequest own = new ScanRequest(request.snapshot(), request.condition(), plan);
    return options -> new Scan(own, columns, options, roots);
  }

  private boolean hasMore() {
    return !rowGroups.isEmpty() || !files.isEmpty();
  }

  private List<Root> nextSplit() throws IOException {
    List<Root> split = new ArrayList<>();
    for (long rows = 0; rows < SPLIT_ROWS && hasMore(); ) {
      RowGroup next = rowGroups.poll();
      if (next == null) {
        rows += addFile(files.remove(), split);
      } else {
        split.add(next.root);
        rows += next.rows;
      }
    }
    return split;
  }

  /** Adds a small file to the split and returns the rows to read, or else queues its row groups. */
  private long addFile(Root root, List<Root> split) throws IOException {
    RowRange range = new RowRange.File(root.file());
    Condition remaining = range.rows() == 0 ? Constant.NEVER : root.condition().reduce(range);
    boolean unread =
        remaining == Constant.NEVER
            || (remaining == Constant.ALWAYS
                && columns.stream().allMatch(column -> root.file().range(column).isConstant()));
    if (unread || range.rows() <= SPLIT_ROWS) {
      split.add(new Root(root.file(), Root.WHOLE_FILE, remaining));
      return unread ? 0 : range.rows();
    }
    ParquetFile footer = root.file().open(request.plan().io(), false).layout().parquet();
    request.plan().files().read++;
    request.plan().divided(range, footer.rowGroups());
    for (int group = 0; group < footer.rowGroups(); group++) {
      rowGroups.add(new RowGroup(new Root(root.file(), group, remaining), footer.rows(group)));
    }
    return 0;
  }
}
