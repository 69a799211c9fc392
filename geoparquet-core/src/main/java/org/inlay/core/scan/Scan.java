package org.inlay.core.scan;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.inlay.core.filter.Condition;
import org.inlay.core.filter.Condition.RowTest;
import org.inlay.core.filter.Constant;
import org.inlay.core.geometry.WkbReader;
import org.inlay.core.memory.WorkingSet;
import org.inlay.core.prefetch.Prefetcher;
import org.inlay.core.prune.Candidate;
import org.inlay.core.prune.Pruner;
import org.inlay.core.prune.RowRange;
import org.inlay.core.read.ColumnReader;
import org.inlay.core.read.GeometryReader;
import org.inlay.core.read.RowGroupReader;
import org.inlay.core.schema.Attribute;
import org.inlay.core.storage.IoThreads;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/**
 * Finds the rows that pass a condition, one at a time or in batches. It descends from files to row
 * groups to pages, and tests the rows of those pages for what statistics left open. Columns are
 * decoded only when a value is asked for. For one thread, which must close it.
 */
public final class Scan implements RowCursor {
  public static final int BATCH_ROWS = 1024;

  private static final int[] FIRST_ROWS = IntStream.range(0, BATCH_ROWS).toArray();

  private final Plan plan;
  private final List<Attribute> columns;
  private final LayoutAdvice advice;
  private final WorkingSet memory;
  private final ScanOptions options;
  private final @Nullable Prefetcher prefetcher;
  private final @Nullable ColumnReader[] readers;

  private @Nullable BoxReadAhead readAhead;
  private @Nullable RowGroupReader group;
  private @Nullable Condition tested;
  private @Nullable RowTest test;
  private int @Nullable [] candidates;
  private long groupFirstId;
  private int position;
  private int end;

  /** The matching rows among those last tested, of which {@link #taken} have been returned. */
  private int[] batch = {};

  private int selected;
  private int taken;
  private int row;
  private boolean paused;

  /** The matching rows, in the order of their ids. */
  public Scan(ScanRequest request, List<Attribute> columns) throws IOException {
    this(request, columns, ScanOptions.allRows(Attribute.firstGeometry(columns) != null));
  }

  public Scan(ScanRequest request, List<Attribute> columns, ScanOptions options)
      throws IOException {
    this(request, columns, options, request.files());
    readAhead = prefetcher == null ? new BoxReadAhead(request, options) : null;
  }

  /** Reads only some files and row groups. */
  Scan(ScanRequest request, List<Attribute> columns, ScanOptions options, List<Pruner.Root> roots)
      throws IOException {
    this.plan = request.plan();
    this.columns = columns;
    this.readers = new ColumnReader[columns.size()];
    this.advice = new LayoutAdvice(request);
    this.memory = request.newWorkingSet();
    this.options = options;
    this.prefetcher = request.snapshot().isRemote() ? prefetcher(request, columns, options) : null;

    Pruner pruner = new Pruner(plan.io(), memory, options.readsGeometry(), options.pagedBy());
    options.queue().add(pruner.candidates(roots));
  }

  private static Prefetcher prefetcher(
      ScanRequest request, List<Attribute> columns, ScanOptions options) {
    boolean summarises =
        options.shortcut() != StatisticsShortcut.NONE && options.substitutes() == null;
    return new Prefetcher(
        options.queue().upcoming(),
        new Prefetcher.Demand(columns, options.pagedBy(), summarises, options.substitutes()),
        request.plan().io(),
        request.newWorkingSet());
  }

  @Override
  public boolean next() throws IOException {
    if (!hasNext()) {
      return false;
    }
    row = batch[taken++];
    return true;
  }

  private boolean hasNext() throws IOException {
    while (taken == selected && !paused && (position < end || advance(0) >= 0)) {
      select();
    }
    return taken < selected;
  }

  /**
   * Moves past up to {@link #BATCH_ROWS} matching rows, all of one row group, and returns their
   * number, which is 0 at the end. It goes on from where {@link #next} or {@link #skip} left off.
   */
  public int nextBatch() throws IOException {
    int count = hasNext() ? selected - taken : 0;
    paused = false;
    if (taken > 0) {
      System.arraycopy(batch, taken, batch, 0, count);
    }
    taken = selected;
    return count;
  }

  /** For the shortcut: makes the call of {@link #nextBatch} that is under way return 0 for now. */
  public void pause() {
    paused = true;
  }

  /** The ascending positions in their row group of the rows that {@link #nextBatch} counted. */
  public int[] batch() {
    return batch;
  }

  /** Makes one of the batch's rows the current one. */
  public void moveInBatch(int index) {
    row = batch[index];
  }

  private void select() throws IOException {
    int count = Math.min(BATCH_ROWS, end - position);
    batch = batch.length < count ? new int[Math.min(BATCH_ROWS, 2 * count)] : batch;
    if (candidates == null) {
      // The compiler turns this into vector instructions, as it would not `first + i`.
      int[] rows = batch;
      int first = position;
      for (int i = 0; i < count; i++) {
        rows[i] = first + FIRST_ROWS[i];
      }
    } else {
      System.arraycopy(candidates, position, batch, 0, count);
    }
    position += count;
    selected = test == null || count == 0 ? count : test.select(batch, count);
    taken = 0;
    plan.rows().read += selected;
  }

  /** Whatever is known to match throughout is passed over without being read. */
  @Override
  public long skip(long count) throws IOException {
    long left = count;
    while (left > 0) {
      long passed = 0;
      if (taken < selected) {
        passed = Math.min(left, (long) selected - taken);
        taken += (int) passed;
      } else if (position == end) {
        passed = advance(left);
      } else if (test == null) {
        passed = Math.min(left, (long) end - position);
        plan.rows().summarised += passed;
        position += (int) passed;
      } else {
        select();
      }
      if (passed < 0) {
        break;
      }
      left -= passed;
    }
    return count - left;
  }

  /**
   * Visits one more candidate. Returns -1 if there is none, or else the rows passed over: all of
   * them if they all match and are no more than {@code skippable}.
   */
  private long advance(long skippable) throws IOException {
    Candidate next = options.queue().poll();
    if (next == null) {
      plan.finish();
      return -1;
    }
    RowRange range = next.range();
    Condition remaining = next.remaining();
    if (remaining == Constant.NEVER) {
      return 0;
    }
    if (prefetcher != null) {
      prefetcher.beforeShortcut(next);
    }
    boolean passed = remaining == Constant.ALWAYS && range.rows() <= skippable;
    if (passed || options.shortcut().absorbs(range, remaining)) {
      plan.stageOf(range).summarised++;
      return passed ? range.rows() : 0;
    }
    IoThreads.checkInterrupted();
    if (prefetcher != null) {
      prefetcher.beforeReading(next, skippable);
    }
    plan.stageOf(range).read++;
    if (range instanceof RowRange.Page page) {
      enter(page, remaining);
    } else {
      options.queue().add(next.children());
      plan.divided(range, next.childrenConsidered());
    }
    return 0;
  }

  private void enter(RowRange.Page page, Condition condition) throws IOException {
    RowGroupReader reader = page.reader();
    if (!reader.equals(group)) {
      memory.unpinAll();
      if (group != null) {
        group.forgetMemos();
      }
      group = reader;
      groupFirstId = reader.firstId();
      Arrays.fill(readers, null);
      tested = null;
    }
    plan.rows().considered += page.rows();
    if (!Objects.equals(condition, tested)) {
      tested = condition;
      test = condition == Constant.ALWAYS ? null : condition.bind(reader);
    }
    if (readAhead != null) {
      readAhead.before(page, condition);
    }
    candidates = condition.candidates(reader, page.firstRow(), page.endRow());
    position = candidates == null ? page.firstRow() : 0;
    end = candidates == null ? page.endRow() : candidates.length;
    advice.searched(page.rows(), end - position);
  }

  @Override
  public long id() {
    return groupFirstId + row;
  }

  /** The current row's group. */
  public RowGroupReader group() {
    return requireNonNull(group);
  }

  /** The current row's position in its group. */
  public int row() {
    return row;
  }

  /** The current row group's reader for one of the attributes that were asked for. */
  public ColumnReader reader(int column) throws IOException {
    ColumnReader reader = readers[column];
    if (reader == null) {
      reader = group().column(columns.get(column));
      readers[column] = reader;
    }
    return reader;
  }

  @Override
  public @Nullable Object value(int column) throws IOException {
    return reader(column).get(row);
  }

  @Override
  public @Nullable Geometry geometry(int column, WkbReader decoder) throws IOException {
    return reader(column) instanceof GeometryReader geometries
        ? geometries.read(row, decoder)
        : null;
  }

  /** Accounts for the pages of any file that the caller opens for the same request. */
  public WorkingSet memory() {
    return memory;
  }

  @Override
  public void close() {
    memory.close();
    if (readAhead != null) {
      readAhead.stop();
    }
    if (prefetcher != null) {
      prefetcher.close();
    }
    plan.finish();
    advice.give();
  }
}
