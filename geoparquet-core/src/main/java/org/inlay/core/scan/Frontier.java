package org.inlay.core.scan;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Predicate;
import org.inlay.core.filter.Condition;
import org.jspecify.annotations.Nullable;

/** The regions that a scan has yet to visit, in the order that it will. */
interface Frontier {
  /** A region, with what remained to be tested of its parent's rows. */
  record Pending(Region region, Condition condition) {}

  /** The children of one region, in natural order. */
  void add(List<? extends Region> regions, Condition condition) throws IOException;

  @Nullable Pending poll();

  /** Depth first, which gives the rows in the order of their ids. */
  final class Natural implements Frontier {
    private final Deque<Pending> stack = new ArrayDeque<>();

    @Override
    public void add(List<? extends Region> regions, Condition condition) {
      for (int i = regions.size() - 1; i >= 0; i--) {
        stack.push(new Pending(regions.get(i), condition));
      }
    }

    @Override
    public @Nullable Pending poll() {
      return stack.poll();
    }
  }

  /** The region whose statistics promise the earliest value in a sort order comes first. */
  final class BestFirst implements Frontier {
    private record Ranked(Pending pending, Prospect prospect) {}

    /** No row of a region has an earlier value or, with that value, an earlier id. */
    record Prospect(@Nullable Object value, long firstId) {}

    private final SortKey key;
    private final boolean countedOnly;
    private final Predicate<Prospect> hopeless;
    private final Queue<Ranked> queue;

    /** The scan ends at the first prospect that is hopeless, as all later ones must be too. */
    BestFirst(SortKey key, boolean countedOnly, Predicate<Prospect> hopeless) {
      this.key = key;
      this.countedOnly = countedOnly;
      this.hopeless = hopeless;
      Comparator<Ranked> byValue = (a, b) -> key.compare(a.prospect.value, b.prospect.value);
      queue = new PriorityQueue<>(byValue.thenComparingLong(ranked -> ranked.prospect.firstId));
    }

    @Override
    public void add(List<? extends Region> regions, Condition condition) throws IOException {
      for (Region region : regions) {
        Prospect prospect = new Prospect(key.best(region, countedOnly), region.firstId());
        if (!hopeless.test(prospect)) {
          queue.add(new Ranked(new Pending(region, condition), prospect));
        }
      }
    }

    @Override
    public @Nullable Pending poll() {
      Ranked best = queue.poll();
      return best == null || hopeless.test(best.prospect) ? null : best.pending;
    }
  }
}
