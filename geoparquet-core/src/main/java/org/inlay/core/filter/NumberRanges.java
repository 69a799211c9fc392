package org.inlay.core.filter;

import static org.inlay.core.read.NumberBatch.approximate;
import static org.inlay.core.read.NumberBatch.error;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.inlay.core.filter.ValueMatch.Zone;
import org.inlay.core.read.NumberBatch;
import org.jspecify.annotations.Nullable;

/**
 * Decides a numeric filter for a batch of rows by which of five consecutive ranges each value lies
 * in: two runs of the filter's zones, and the gaps around them. That is enough for a comparison or
 * a BETWEEN. An answer is 1 for "passes", 0 for "fails" or {@link #UNDECIDED}.
 */
final class NumberRanges {
  static final int UNDECIDED = -1;

  /** Each is the greatest double of its range. They are finite, so that no difference is NaN. */
  private final double[] edges = new double[4];

  /** The answer for null, and then that for each range. */
  private final int[] answers = new int[6];

  /**
   * Returns null if a zone reaches infinity.
   *
   * @param zones disjoint and ascending
   * @param answerOfPiece the answer for the gap before the first zone, that zone, and so on
   */
  static @Nullable NumberRanges of(Zone[] zones, IntUnaryOperator answerOfPiece, int forNull) {
    // The first run takes the zones that their errors make overlap, and the second all the others.
    int second = 1;
    while (second < zones.length && below(zones[second]) < above(zones[second - 1])) {
      second++;
    }
    NumberRanges ranges = new NumberRanges();
    ranges.answers[0] = forNull;
    ranges.answers[1] = answerOfPiece.applyAsInt(0);
    ranges.setRun(0, zones, 0, second, answerOfPiece);
    if (second < zones.length) {
      ranges.setRun(2, zones, second, zones.length, answerOfPiece);
    }
    return Arrays.stream(ranges.edges).allMatch(Double::isFinite) ? ranges : null;
  }

  /** Makes one range of some zones, with the gap after them reaching as far as doubles go. */
  private void setRun(int edge, Zone[] zones, int from, int to, IntUnaryOperator answerOfPiece) {
    boolean exact = to == from + 1 && zones[from].isPoint() && error(zones[from].low()) == 0;
    Arrays.fill(edges, edge, edges.length, Double.MAX_VALUE);
    // Adding 0 turns -0 into 0, whose differences have the sign that a comparison would give.
    edges[edge] = below(zones[from]) + 0;
    edges[edge + 1] = above(zones[to - 1]) + 0;
    answers[edge + 2] = exact ? answerOfPiece.applyAsInt(2 * from + 1) : UNDECIDED;
    Arrays.fill(answers, edge + 3, answers.length, answerOfPiece.applyAsInt(2 * to));
  }

  private static double below(Zone zone) {
    return Math.nextDown(approximate(zone.low()) - error(zone.low()));
  }

  private static double above(Zone zone) {
    return approximate(zone.high()) + error(zone.high());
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
    // The compiler makes a shorter loop for a single run.
    boolean twoRuns = third < Double.MAX_VALUE;
    int all = 0;
    for (int i = 0; i < count; i++) {
      double number = numbers[i];
      int range = isNegative(first - number) + isNegative(second - number);
      range += twoRuns ? isNegative(third - number) + isNegative(fourth - number) : 0;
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
