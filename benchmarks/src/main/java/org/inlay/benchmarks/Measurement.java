package org.inlay.benchmarks;

/**
 * The result of one benchmark {@link Cell}: its cost, and the size and digest of its answers.
 *
 * @param cost in milliseconds, unless the table says otherwise
 * @param size the mean size of an answer, such as its number of features
 * @param digest equal for equal answers
 */
record Measurement(Cell cell, double cost, double size, long digest) {
  /** A figure whose answer is checked in another table. */
  static Measurement unchecked(Cell cell, double cost) {
    return new Measurement(cell, cost, 0, 0);
  }
}
