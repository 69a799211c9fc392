package org.inlay.core.scan;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.UnaryOperator;
import org.inlay.core.prune.Candidate;
import org.inlay.core.read.ValueRange;
import org.jspecify.annotations.Nullable;

/** The files, row groups and pages that a scan has yet to visit, in the order that it will. */
public interface CandidateQueue {
  /** Adds the children of one candidate, which are in the order of their ids. */
  void add(List<Candidate> candidates) throws IOException;

  @Nullable Candidate poll();

  /** A live view of the candidates to come, or null unless they come in the order of their ids. */
  default @Nullable Collection<Candidate> upcoming() {
    return null;
  }

  /** Gives the rows in the order of their ids. */
  final class DepthFirst implements CandidateQueue {
    private final Deque<Candidate> stack = new ArrayDeque<>();

    @Override
    public void add(List<Candidate> candidates) {
      for (int i = candidates.size() - 1; i >= 0; i--) {
        stack.push(candidates.get(i));
      }
    }

    @Override
    public @Nullable Candidate poll() {
      return stack.poll();
    }

    @Override
    public Collection<Candidate> upcoming() {
      return stack;
    }
  }

  /** The range whose statistics promise the earliest value in a sort order comes first. */
  final class BestFirst implements CandidateQueue {
    /** Says whether rows are of no use if none comes before this value and, with it, this id. */
    @FunctionalInterface
    public interface Cutoff {
      boolean excludes(@Nullable Object value, long firstId);
    }

    private record Ranked(Candidate candidate, @Nullable Object value, long firstId) {}

    private final SortKey key;
    private final UnaryOperator<ValueRange> counted;
    private final Cutoff cutoff;
    private final Queue<Ranked> queue;

    /**
     * The scan ends at the first candidate that the cutoff excludes, as it must all later ones.
     *
     * @param counted drops from a range the nulls or NaNs that are not looked for
     */
    public BestFirst(SortKey key, UnaryOperator<ValueRange> counted, Cutoff cutoff) {
      this.key = key;
      this.counted = counted;
      this.cutoff = cutoff;
      Comparator<Ranked> byValue = (a, b) -> key.compare(a.value, b.value);
      queue = new PriorityQueue<>(byValue.thenComparingLong(Ranked::firstId));
    }

    @Override
    public void add(List<Candidate> candidates) throws IOException {
      for (Candidate candidate : candidates) {
        Object value = key.best(candidate.range(), counted);
        Ranked ranked = new Ranked(candidate, value, candidate.range().firstId());
        if (!cutoff.excludes(value, ranked.firstId)) {
          queue.add(ranked);
        }
      }
    }

    @Override
    public @Nullable Candidate poll() {
      Ranked best = queue.poll();
      return best == null || cutoff.excludes(best.value, best.firstId) ? null : best.candidate;
    }
  }
}
