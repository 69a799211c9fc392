package org.inlay.benchmarks;

/** One comparison, which makes the data it lacks, measures, and reports. */
interface Suite {
  void run(Settings settings, Report report) throws Exception;
}
