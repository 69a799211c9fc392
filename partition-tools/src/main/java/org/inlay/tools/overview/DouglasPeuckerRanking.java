package org.inlay.tools.overview;

import java.util.Arrays;

/**
 * Ranks the vertices of a line by the Douglas-Peucker method, once for all tolerances: those ranked
 * above a tolerance make a line that stays within it of the whole.
 *
 * @param xy the x and y of each vertex in turn
 * @param squaredRanks receives the square of each vertex's rank
 */
record DouglasPeuckerRanking(double[] xy, double[] squaredRanks) {
  /**
   * Pieces are ranked apart, which bounds the method's quadratic worst case and its depth. A power
   * of two.
   */
  private static final int PIECE = 2048;

  /** A ring keeps the vertices of this many rounds at any tolerance, so that it stays a ring. */
  private static final int RING_ROUNDS = 2;

  /** Ranks the vertices from {@code start} up to {@code end}, none above a squared ceiling. */
  void rankLine(int start, int end, boolean ring, double ceiling) {
    Arrays.fill(squaredRanks, start, end, ceiling);
    for (int first = start; first < end - 2; first += PIECE) {
      rank(
          first,
          Math.min(end - 1, first + PIECE),
          ceiling,
          ring && first == start ? RING_ROUNDS : 0);
    }
  }

  private void rank(int first, int last, double ceiling, int keptRounds) {
    double greatest = greatestDistance(first, last);
    int farthest =
        greatest >= Double.MIN_NORMAL
            ? first + (int) (Double.doubleToRawLongBits(greatest) & (PIECE - 1))
            : (first + last) >>> 1;
    double rank = keptRounds > 0 ? ceiling : Math.min(ceiling, greatest);
    squaredRanks[farthest] = rank;
    if (farthest - first > 1) {
      rank(first, farthest, rank, keptRounds - 1);
    }
    if (last - farthest > 1) {
      rank(farthest, last, rank, keptRounds - 1);
    }
  }

  /**
   * Squared, of the vertices between two from the segment that joins those. Its lowest bits are the
   * farthest one's offset, which spares the loop a branch that nothing can predict.
   */
  private double greatestDistance(int first, int last) {
    double greatest = 0;
    double firstX = xy[2 * first];
    double firstY = xy[2 * first + 1];
    double dx = xy[2 * last] - firstX;
    double dy = xy[2 * last + 1] - firstY;
    double scale = dx == 0 && dy == 0 ? 0 : 1 / (dx * dx + dy * dy);
    for (int i = first + 1; i < last; i++) {
      double x = xy[2 * i] - firstX;
      double y = xy[2 * i + 1] - firstY;
      double along = Math.max(0, Math.min(1, (x * dx + y * dy) * scale));
      double distance = (x - along * dx) * (x - along * dx) + (y - along * dy) * (y - along * dy);
      long tagged = (Double.doubleToRawLongBits(distance) & -PIECE) | (i - first);
      greatest = Math.max(greatest, Double.longBitsToDouble(tagged));
    }
    return greatest;
  }
}
