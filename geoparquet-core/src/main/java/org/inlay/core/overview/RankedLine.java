package org.inlay.core.overview;

import java.util.Arrays;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.Envelope;

/**
 * A line whose vertices are ranked by the Douglas-Peucker method, once for all tolerances: those
 * ranked above a tolerance make a line that stays within it of the whole.
 */
final class RankedLine {
  /** Pieces are ranked apart, which bounds the method's quadratic worst case and its depth. */
  private static final int PIECE = 2048;

  /** A ring keeps the vertices of this many rounds at any tolerance, so that it stays a ring. */
  private static final int RING_ROUNDS = 2;

  private final double[] xs;
  private final double[] ys;
  private final double[] squaredRanks;
  private final Envelope envelope;

  RankedLine(CoordinateSequence vertices, boolean ring) {
    xs = new double[vertices.size()];
    ys = new double[vertices.size()];
    Arrays.setAll(xs, vertices::getX);
    Arrays.setAll(ys, vertices::getY);
    envelope = vertices.expandEnvelope(new Envelope());
    squaredRanks = new double[xs.length];
    Arrays.fill(squaredRanks, Double.POSITIVE_INFINITY);
    for (int first = 0; first < xs.length - 1; first += PIECE) {
      int last = Math.min(xs.length - 1, first + PIECE);
      rank(first, last, Double.POSITIVE_INFINITY, ring && first == 0 ? RING_ROUNDS : 0);
    }
  }

  private void rank(int first, int last, double ceiling, int keptRounds) {
    if (last - first < 2) {
      return;
    }
    int farthest = (first + last) >>> 1;
    double greatest = 0;
    double dx = xs[last] - xs[first];
    double dy = ys[last] - ys[first];
    double scale = dx == 0 && dy == 0 ? 0 : 1 / (dx * dx + dy * dy);
    for (int i = first + 1; i < last; i++) {
      double x = xs[i] - xs[first];
      double y = ys[i] - ys[first];
      double along = Math.max(0, Math.min(1, (x * dx + y * dy) * scale));
      double distance = (x - along * dx) * (x - along * dx) + (y - along * dy) * (y - along * dy);
      if (distance > greatest) {
        greatest = distance;
        farthest = i;
      }
    }
    squaredRanks[farthest] = keptRounds > 0 ? ceiling : Math.min(ceiling, greatest);
    rank(first, farthest, squaredRanks[farthest], keptRounds - 1);
    rank(farthest, last, squaredRanks[farthest], keptRounds - 1);
  }

  int size() {
    return xs.length;
  }

  double x(int vertex) {
    return xs[vertex];
  }

  double y(int vertex) {
    return ys[vertex];
  }

  Envelope envelope() {
    return envelope;
  }

  boolean keeps(int vertex, double tolerance) {
    return squaredRanks[vertex] > tolerance * tolerance;
  }
}
