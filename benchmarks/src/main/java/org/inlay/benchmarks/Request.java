package org.inlay.benchmarks;

/** One request that a benchmark times, which hands all of its answer to a {@link Tally}. */
interface Request {
  void run(Tally tally) throws Exception;
}
