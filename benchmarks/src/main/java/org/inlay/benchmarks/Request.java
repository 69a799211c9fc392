package org.inlay.benchmarks;

/** One unit of measured work, which hands all of its answer to the tally. */
interface Request {
  void run(Tally tally) throws Exception;
}
