package org.inlay.tools.partition.sort;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.inlay.core.write.ByteBuilder;
import org.jspecify.annotations.Nullable;

/** Merges sorted runs with a tree of losers: one comparison for each level, for each row. */
public final class LoserTreeMerge {
  /** An exhausted run's prefix; a real key with this prefix is told apart by {@link #before}. */
  private static final long LAST = Long.MAX_VALUE;

  private final @Nullable RunCursor[] cursors;

  /** The first bytes of each run's current key, which decide nearly every comparison. */
  private final long[] prefixes;

  private final int[] losers;
  private int winner = -1;

  LoserTreeMerge(List<RunCursor> runs) {
    cursors = runs.toArray(new RunCursor[Math.max(1, runs.size())]);
    prefixes = new long[cursors.length];
    losers = new int[cursors.length];
  }

  /** The next row in key order, or null at the end. */
  public @Nullable KeyedRow next() throws IOException {
    winner = winner < 0 ? firstWinner(1) : nextWinner();
    RunCursor cursor = cursors[winner];
    return cursor == null ? null : cursor.fetch();
  }

  private int nextWinner() throws IOException {
    int best = winner;
    advance(best);
    for (int node = (best + cursors.length) >>> 1; node > 0; node >>>= 1) {
      int other = losers[node];
      long otherPrefix = prefixes[other];
      long bestPrefix = prefixes[best];
      // Chosen by arithmetic, as no branch predictor can guess the order of scattered keys.
      int otherWins = otherPrefix < bestPrefix ? -1 : 0;
      if (otherPrefix == bestPrefix) {
        otherWins = before(other, best) ? -1 : 0;
      }
      int swap = (other ^ best) & otherWins;
      losers[node] = other ^ swap;
      best ^= swap;
    }
    return best;
  }

  private int firstWinner(int node) throws IOException {
    if (node >= cursors.length) {
      advance(node - cursors.length);
      return node - cursors.length;
    }
    int left = firstWinner(2 * node);
    int right = firstWinner(2 * node + 1);
    boolean leftWins = before(left, right);
    losers[node] = leftWins ? right : left;
    return leftWins ? left : right;
  }

  private void advance(int run) throws IOException {
    RunCursor cursor = cursors[run];
    if (cursor != null && cursor.next()) {
      long word = ByteBuilder.longAt(cursor.row.keys, cursor.row.keyStart);
      prefixes[run] = Long.reverseBytes(word) ^ Long.MIN_VALUE;
    } else {
      cursors[run] = null;
      prefixes[run] = LAST;
    }
  }

  private boolean before(int run, int otherRun) {
    RunCursor a = cursors[run];
    RunCursor b = cursors[otherRun];
    if (a == null || b == null) {
      return a != null;
    }
    return Arrays.compareUnsigned(
            a.row.keys, a.row.keyStart, a.row.keyEnd, b.row.keys, b.row.keyStart, b.row.keyEnd)
        < 0;
  }
}
