package org.inlay.core.filter;

import static org.inlay.core.read.NumberBatch.approximate;
import static org.inlay.core.read.NumberBatch.error;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.inlay.core.filter.ValueMatch.Zone;
import org.inlay.core.read.NumberBatch;
import org.jspecify.annotations.Nullable;

/**
 * A filter's answers in up to five consecutive ranges of doubles, which is enough for a comparison
 * or a BETWEEN. An answer is 1 for "passes", 0 for "fails" or {@link #UNDECIDED}.
 */
final class NumberRanges {
  static final int UNDECIDED = -1;

  private static final int EDGES = 4;

  /** Each is the greatest double of its range. They are finite, so that no difference is NaN. */
  private final double[] edges = new double[EDGES];

  /** The answer for null, and then that for each range. */
  private final int[] answers = new int[EDGES + 2];

  private NumberRanges(List<Double> bounds, List<Integer> byRange, int forNull) {
    // Adding 0 turns -0 into 0, whose differences have the sign that a comparison would give.
    Arrays.setAll(edges, i -> i < bounds.size() ? bounds.get(i) + 0 : Double.MAX_VALUE);
    Arrays.setAll(answers, i -> i == 0 ? forNull : byRange.get(Math.min(i, byRange.size()) - 1));
  }

  /**
   * Returns null if a zone reaches infinity.
   *
   * @param zones disjoint and ascending
   * @param answerOfPiece the answer for the gap before the first zone, that zone, and so on
   */
  static @Nullable NumberRanges of(Zone[] zones, IntUnaryOperator answerOfPiece, int forNull) {
    List<Double> edges = new ArrayList<>();
    List<Integer> answers = new ArrayList<>(List.of(answerOfPiece.applyAsInt(0)));
    // Many zones, as of a long IN list, are taken together as one.
    int step = zones.length > EDGES ? zones.length : 1;
    for (int first = 0; first < zones.length; first += step) {
      Zone zone = new Zone(zones[first].low(), zones[first + step - 1].high());
      double low = Math.nextDown(approximate(zone.low()) - error(zone.low()));
      double high = approximate(zone.high()) + error(zone.high());
      if (first > 0 && low < edges.get(edges.size() - 1)) {
        // Their errors make this zone overlap the one before, so the gap between them goes.
        high = Math.max(high, edges.remove(edges.size() - 1));
        answers.remove(answers.size() - 1);
        answers.set(answers.size() - 1, UNDECIDED);
      } else {
        boolean exact = zone.isPoint() && error(zone.low()) == 0;
        edges.add(low);
        answers.add(exact ? answerOfPiece.applyAsInt(2 * first + 1) : UNDECIDED);
      }
      edges.add(high);
      answers.add(answerOfPiece.applyAsInt(2 * (first + step)));
    }
    join(edges, answers);
    return edges.stream().allMatch(Double::isFinite)
        ? new NumberRanges(edges, answers, forNull)
        : null;
  }

  /** Joins neighbouring ranges that have one answer, and then others until few enough are left. */
  private static void join(List<Double> edges, List<Integer> answers) {
    for (int edge = edges.size() - 1; edge >= 0; edge--) {
      if (answers.get(edge).equals(answers.get(edge + 1))) {
        edges.remove(edge);
        answers.remove(edge);
      }
    }
    while (edges.size() > EDGES) {
      edges.remove(1);
      answers.remove(1);
      answers.set(1, UNDECIDED);
    }
  }

  /** Gives each row its answer, and returns whether all are decided. */
  boolean decide(NumberBatch batch, int count, int[] found) {
    double[] numbers = batch.values();
    int[] present = batch.present();
    int[] byRange = answers;
    double first = edges[0];
    double second = edges[1];
    double third = edges[2];
    double fourth = edges[3];
    int all = 0;
    for (int i = 0; i < count; i++) {
      double number = numbers[i];
      int range =
          isNegative(first - number)
              + isNegative(second - number)
              + isNegative(third - number)
              + isNegative(fourth - number);
      found[i] = Double.isNaN(number) ? UNDECIDED : byRange[(range + 1) & -present[i]];
      all |= found[i];
    }
    return all != UNDECIDED;
  }

  /** A comparison might be compiled to a branch, which unsorted values would mispredict. */
  private static int isNegative(double difference) {
    return (int) (Double.doubleToRawLongBits(difference) >>> 63);
  }
}
