package org.inlay.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Times cells in turns, so that the JIT compiler sees all of them and drift touches all alike. A
 * pass runs each of a cell's requests once. The first pass checks the answers, the earlier half of
 * the others is the warm-up, and the figure is the median of the later half.
 */
final class Stopwatch {
  private static final int TURNS = 10;

  /** A slow cell gets up to this many times its budget, to reach this many passes. */
  private static final int WANTED_PASSES = 4;

  private final Cell cell;
  private final List<Request> requests;
  private final Tally checked = Tally.checking();
  private final List<Long> passNanos = new ArrayList<>();
  private long firstNanos;
  private long spentNanos;

  private Stopwatch(Cell cell, List<Request> requests) {
    this.cell = cell;
    this.requests = requests;
  }

  /** Gives each cell about {@code seconds}, and at least one timed pass. */
  static List<Measurement> measure(Map<Cell, List<Request>> cells, double seconds)
      throws Exception {
    List<Stopwatch> watches = new ArrayList<>();
    cells.forEach((cell, requests) -> watches.add(new Stopwatch(cell, requests)));
    for (Stopwatch watch : watches) {
      watch.check();
    }
    for (int turn = 1; turn <= TURNS; turn++) {
      for (Stopwatch watch : watches) {
        while (watch.isDue((double) turn / TURNS, seconds * 1e9)) {
          watch.pass();
        }
      }
    }
    return watches.stream().map(Stopwatch::result).toList();
  }

  private boolean isDue(double progress, double budgetNanos) {
    boolean tooFewPasses = passNanos.size() < WANTED_PASSES * progress;
    return spentNanos <= budgetNanos * (tooFewPasses ? WANTED_PASSES : 1) * progress;
  }

  private void check() throws Exception {
    long start = System.nanoTime();
    requests.get(0).run(checked);
    firstNanos = System.nanoTime() - start;
    for (Request request : requests.subList(1, requests.size())) {
      request.run(checked);
    }
  }

  private void pass() throws Exception {
    Tally tally = Tally.timing();
    long start = System.nanoTime();
    for (Request request : requests) {
      request.run(tally);
    }
    long nanos = System.nanoTime() - start;
    passNanos.add(nanos);
    spentNanos += nanos;
  }

  private Measurement result() {
    List<Long> warm = passNanos.stream().skip(passNanos.size() / 2).sorted().toList();
    double count = requests.size();
    return new Measurement(
        cell,
        warm.get(warm.size() / 2) / 1e6 / count,
        firstNanos / 1e6,
        checked.size() / count,
        checked.digest());
  }
}
