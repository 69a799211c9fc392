package org.inlay.core.prefetch;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import org.inlay.core.DataException;
import org.inlay.core.StorageException;
import org.inlay.core.filter.Constant;
import org.inlay.core.memory.WorkingSet;
import org.inlay.core.prune.Candidate;
import org.inlay.core.prune.RowRange;
import org.inlay.core.schema.Attribute;
import org.inlay.core.storage.IoCounters;
import org.jspecify.annotations.Nullable;

/**
 * Fetches the bytes of a remote scan's next candidates, a batch at a time. Batches start small, for
 * the request that wants few rows, and at most two are held, so memory does not grow with the
 * dataset. It only ever saves waiting: what it fails to foresee, the scan reads for itself.
 */
public final class Prefetcher implements AutoCloseable {
  private static final long SMALLEST_BATCH = 256 << 10;
  private static final long FIRST_BATCH = 4 << 20;
  private static final long LARGEST_BATCH = 16 << 20;

  private final @Nullable Collection<Candidate> upcoming;
  private final Deque<PrefetchBatch> batches = new ArrayDeque<>();
  private final IoCounters io;
  private final WorkingSet memory;
  private Demand demand;
  private long batchBytes = FIRST_BATCH;

  /** The id of the first row that no batch has covered. */
  private long plannedUpTo = Long.MIN_VALUE;

  /** Whether the scan has outlasted a batch, after which the next is always fetched early. */
  private boolean streaming;

  private boolean skipping;

  /**
   * What the scan's caller will read.
   *
   * @param columns those of the matching rows
   * @param pagedBy the attribute whose page statistics it uses, if any
   * @param summarises whether it answers from statistics for ranges that match throughout
   * @param substitutes what a map reads in place of geometries, or null if there is no map
   */
  public record Demand(
      List<Attribute> columns,
      @Nullable Attribute pagedBy,
      boolean summarises,
      @Nullable GeometrySubstitutes substitutes) {}

  /**
   * @param upcoming a view of the scan's queue, or null if that is not in the order of ids
   * @param memory accounts for the fetched bytes, and is closed with the prefetcher
   */
  public Prefetcher(
      @Nullable Collection<Candidate> upcoming, Demand demand, IoCounters io, WorkingSet memory) {
    this.upcoming = upcoming;
    this.demand = demand;
    this.io = io;
    this.memory = memory;
  }

  /** The scan is about to offer a candidate to its shortcut, which for a map reads overviews. */
  public void beforeShortcut(Candidate next) throws IOException {
    if (demand.substitutes != null && next.range() instanceof RowRange.File) {
      beforeReading(next, 0);
    }
  }

  /** The scan is about to read a candidate, and has this many matching rows to skip first. */
  public void beforeReading(Candidate next, long toSkip) throws IOException {
    RowRange range = next.range();
    boolean isPage = range instanceof RowRange.Page;
    if (upcoming == null && !isPage) {
      return;
    }
    boolean skips = toSkip >= (isPage ? range.rows() : 1);
    boolean readAfterAll = isPage && demand.summarises && next.remaining() == Constant.ALWAYS;
    if (readAfterAll) {
      demand = new Demand(demand.columns, demand.pagedBy, false, demand.substitutes);
    }
    if (upcoming == null || readAfterAll || (skipping && !skips)) {
      plannedUpTo = Long.MIN_VALUE;
    }
    boolean due = range.firstId() >= plannedUpTo;
    streaming = due ? plannedUpTo != Long.MIN_VALUE : streaming;
    while (!batches.isEmpty() && batches.element().endId() <= range.firstId()) {
      batches.remove().release();
    }
    if (due || (streaming && batches.size() == 1 && plannedUpTo != Long.MAX_VALUE)) {
      skipping = skips;
      fetchBatch(next);
      // Outdated batches go only now, as the new one may want some of their bytes.
      while (due && batches.size() > 1) {
        batches.remove().release();
      }
    }
  }

  private void fetchBatch(Candidate next) throws IOException {
    Demand now = skipping ? new Demand(List.of(), demand.pagedBy, true, null) : demand;
    PrefetchBatch batch = new PrefetchBatch(now, io, memory, plannedUpTo, batchBytes);
    batches.add(batch);
    try {
      batch.fetch(next, upcoming == null ? List.of() : upcoming);
      plannedUpTo = batch.endId();
    } catch (DataException | StorageException fault) {
      if (fault instanceof StorageException storage && !storage.isGone()) {
        throw fault;
      }
      // The scan reports a damaged or lost file itself, if it gets that far.
      plannedUpTo = Long.MAX_VALUE;
    }
    if (batch.ranOutOfMemory()) {
      batchBytes = Math.max(SMALLEST_BATCH, batchBytes / 4);
    } else if (streaming) {
      batchBytes = Math.min(LARGEST_BATCH, 2 * batchBytes);
    }
  }

  @Override
  public void close() {
    batches.clear();
    memory.close();
  }
}
