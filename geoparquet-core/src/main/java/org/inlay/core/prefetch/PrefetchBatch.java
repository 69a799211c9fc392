package org.inlay.core.prefetch;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.inlay.core.filter.Condition;
import org.inlay.core.filter.Constant;
import org.inlay.core.filter.ValueMatch;
import org.inlay.core.memory.WorkingSet;
import org.inlay.core.prefetch.Prefetcher.Demand;
import org.inlay.core.prune.Candidate;
import org.inlay.core.prune.RowRange;
import org.inlay.core.read.DataFile;
import org.inlay.core.read.FileFooter;
import org.inlay.core.read.RowGroupByteRanges;
import org.inlay.core.schema.Attribute;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.ReadPlan;

/**
 * Fetches, and keeps in memory, the bytes for a window of the files, row groups and pages that a
 * remote scan will read next. It takes the window a level at a time, so that each level costs one
 * round trip however many files it spans.
 */
final class PrefetchBatch {
  private static final int MAX_FILES = 32;
  private static final int MAX_ROW_GROUPS = 64;

  /** For a map of so few files, footers are fetched before it is known if overviews will do. */
  private static final int FEW_FILES = 4;

  private final Demand demand;
  private final IoCounters io;
  private final WorkingSet.Pin pin;
  private final ReadPlan plan;
  private final long firstId;
  private final long targetBytes;
  private final List<Candidate> window = new ArrayList<>();
  private long endId = Long.MAX_VALUE;

  PrefetchBatch(Demand demand, IoCounters io, WorkingSet memory, long firstId, long targetBytes) {
    this.demand = demand;
    this.io = io;
    this.pin = memory.pin();
    this.plan = new ReadPlan(pin::tryResize);
    this.firstId = firstId;
    this.targetBytes = targetBytes;
  }

  /** The id of the first row that is left for the next batch. */
  long endId() {
    return endId;
  }

  boolean ranOutOfMemory() {
    return plan.isFull();
  }

  void release() {
    pin.tryResize(0);
  }

  void fetch(Candidate first, Iterable<Candidate> rest) throws IOException {
    Iterator<Candidate> more = rest.iterator();
    int files = 0;
    for (Candidate next = first; next != null; next = more.hasNext() ? more.next() : null) {
      boolean isFile = next.range() instanceof RowRange.File;
      if (isFile && files == MAX_FILES) {
        endId = next.range().firstId();
        break;
      }
      if (next.endId() > firstId && (!isFile || isRead(next.remaining()))) {
        window.add(next);
        files += isFile ? 1 : 0;
      }
    }
    if (demand.substitutes() != null) {
      fetchOverviews(demand.substitutes());
    }
    fetchFooters();
    fetchIndexes();
    PagePrefetch pages = new PagePrefetch(demand, plan, io, targetBytes);
    addPages(window, pages);
    endId = Math.min(endId, pages.send());
    window.clear();
  }

  /** Drops from the window the files that a map will draw from their overviews. */
  private void fetchOverviews(GeometrySubstitutes map) throws IOException {
    List<Candidate> files = level(RowRange.File.class);
    for (Candidate file : files) {
      planSidecar(fileOf(file));
      if (files.size() <= FEW_FILES) {
        FileFooter.plan(fileOf(file), plan);
      }
    }
    plan.send(io);
    files.forEach(file -> map.planLevels(fileOf(file), plan));
    plan.send(io);
    for (Candidate file : files) {
      if (map.planThinned(fileOf(file), file.remaining(), plan)) {
        window.remove(file);
      }
    }
  }

  /** Replaces the window's files by their row groups. */
  private void fetchFooters() throws IOException {
    long readThroughout = 0;
    for (Candidate file : level(RowRange.File.class)) {
      if (readThroughout > 2 * targetBytes) {
        cutAt(file);
        break;
      }
      FileFooter.plan(fileOf(file), plan);
      if (isSpatial(file)) {
        planSidecar(fileOf(file));
      }
      readThroughout += file.remaining() == Constant.ALWAYS ? fileOf(file).stored().size() : 0;
    }
    plan.send(io);
    long footerBytes = 0;
    for (Candidate file : level(RowRange.File.class)) {
      if (footerBytes > 4 * targetBytes) {
        cutAt(file);
        break;
      }
      footerBytes += file.open().layout().bytes();
      if (isSpatial(file)) {
        file.open().planExtents(plan);
      }
      window.addAll(window.indexOf(file), file.children());
      window.remove(file);
    }
    plan.send(io);
  }

  /** Fetches what narrows row groups down: page indexes, and then dictionaries or bloom filters. */
  private void fetchIndexes() throws IOException {
    List<Candidate> groups = new ArrayList<>();
    for (Candidate group : level(RowRange.RowGroup.class)) {
      Condition condition = group.endId() > firstId ? group.remainingByBounds() : Constant.NEVER;
      if (isRead(condition)) {
        if (groups.size() == MAX_ROW_GROUPS
            || (!groups.isEmpty() && (plan.bytes() > targetBytes || plan.isFull()))) {
          cutAt(group);
          break;
        }
        planIndexes(rangesOf(group), condition);
        groups.add(group);
      }
    }
    plan.send(io);
    for (Candidate group : groups) {
      for (Condition leaf : group.remainingByBounds().leaves()) {
        if (leaf instanceof ValueMatch test && plan.bytes() <= 2 * targetBytes) {
          rangesOf(group).membership(test.attribute(), test.onlyValues() != null);
        }
      }
    }
    plan.send(io);
  }

  private void planIndexes(RowGroupByteRanges ranges, Condition condition) throws IOException {
    for (Attribute attribute : demand.columns()) {
      ranges.indexes(attribute);
    }
    for (Attribute attribute : condition.attributes()) {
      ranges.indexes(attribute);
      ranges.pagePositions(attribute);
    }
    if (demand.pagedBy() != null) {
      ranges.pagePositions(demand.pagedBy());
    }
  }

  /** Returns false once there is no room for more pages. */
  private boolean addPages(List<Candidate> candidates, PagePrefetch pages) throws IOException {
    for (Candidate next : candidates) {
      if (next.endId() > firstId
          && isRead(next.remaining())
          && !(next.range() instanceof RowRange.Page page
              ? pages.add(page, next.remaining())
              : addPages(next.children(), pages))) {
        return false;
      }
    }
    return true;
  }

  /** Whether anything will be read of a range of which this remains to be tested. */
  private boolean isRead(Condition remaining) {
    return remaining != Constant.NEVER
        && (remaining != Constant.ALWAYS || !(demand.summarises() || demand.columns().isEmpty()));
  }

  private List<Candidate> level(Class<? extends RowRange> kind) {
    return window.stream().filter(candidate -> kind.isInstance(candidate.range())).toList();
  }

  /** Leaves a candidate, and all after it, for the next batch. */
  private void cutAt(Candidate first) {
    endId = first.range().firstId();
    window.subList(window.indexOf(first), window.size()).clear();
  }

  private void planSidecar(DataFile file) {
    if (file.sidecar() != null) {
      file.sidecar().planDirectory(plan);
    }
  }

  private RowGroupByteRanges rangesOf(Candidate group) {
    return new RowGroupByteRanges(((RowRange.RowGroup) group.range()).reader(), plan);
  }

  private static DataFile fileOf(Candidate file) {
    return ((RowRange.File) file.range()).file();
  }

  private static boolean isSpatial(Candidate candidate) throws IOException {
    return Attribute.firstGeometry(candidate.remaining().attributes()) != null;
  }
}
