package org.inlay.benchmarks;

/**
 * What one cell cost and returned.
 *
 * @param firstMillis the very first request, with nothing cached
 * @param size the mean size of an answer, such as its number of features
 * @param digest equal for equal answers
 */
record Measurement(Cell cell, double millis, double firstMillis, double size, long digest) {}
