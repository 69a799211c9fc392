package org.inlay.benchmarks;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * Times the requests of each benchmark {@link Cell}. The cells take turns, so that the JIT compiler
 * sees all of them and drift touches all alike. A pass runs each of a cell's requests equally
 * often. The first pass checks the answers, and the figure is the median of the later half of the
 * timed passes.
 */
final class Stopwatch {
  static final int CLIENTS = 8;

  private static final int TURNS = 10;
  private static final long SLOW_NANOS = 3_000_000_000L;
  private static final long QUIET_NANOS = 750_000_000;
  private static final long QUIET_COMPILER_MILLIS = 50;

  /** A slow cell gets up to this many times its budget, to reach this many passes. */
  private static final int WANTED_PASSES = 3;

  /** In a shorter pass, waking the clients would count for too much. */
  private static final long SHORTEST_SHARED_PASS_NANOS = 30_000_000;

  private static final ExecutorService THREADS = Executors.newFixedThreadPool(CLIENTS);

  private final Settings settings;
  private final List<Watch> watches = new ArrayList<>();
  private final List<Measurement> taken = new ArrayList<>();

  Stopwatch(Settings settings) {
    this.settings = settings;
  }

  void add(Cell cell, List<Request> requests) {
    add(cell, requests, 1);
  }

  /** With several clients, each takes the next request as soon as it has its answer. */
  void add(Cell cell, List<Request> requests, int clients) {
    if (settings.selects(cell)) {
      watches.add(new Watch(cell, requests, clients));
    }
  }

  /** Has a server compile its code: runs all the requests in turn, at least once, for a time. */
  static void repeat(List<Request> requests, double seconds) throws Exception {
    long end = System.nanoTime() + (long) (seconds * 1e9);
    do {
      for (Request request : requests) {
        request.run(Tally.timing());
      }
    } while (System.nanoTime() < end);
  }

  /** Times a request now, and only once. */
  void once(Cell cell, Request request) throws Exception {
    long start = System.nanoTime();
    request.run(Tally.timing());
    note(cell, (System.nanoTime() - start) / 1e6);
  }

  void note(Cell cell, double cost) {
    if (settings.selects(cell)) {
      taken.add(Measurement.unchecked(cell, cost));
    }
  }

  /**
   * Gives each cell about {@code seconds}, and at least one timed pass.
   *
   * @param warmUpSeconds the longest wait for this JVM's compiler to finish its work
   */
  List<Measurement> measure(double seconds, double warmUpSeconds) throws Exception {
    List<Tally> answers = new ArrayList<>();
    for (Watch watch : watches) {
      answers.add(watch.check());
    }
    warmUp(warmUpSeconds);
    for (int turn = 1; turn <= TURNS; turn++) {
      for (Watch watch : watches) {
        while (watch.isDue((double) turn / TURNS, seconds * 1e9)) {
          watch.pass();
        }
      }
    }
    List<Measurement> all = new ArrayList<>();
    for (int i = 0; i < watches.size(); i++) {
      all.add(watches.get(i).result(answers.get(i)));
    }
    all.addAll(taken);
    return all;
  }

  /** Runs the cells until the compiler has been nearly idle for a while. */
  private void warmUp(double seconds) throws Exception {
    // Several clients would leave the compiler no core, and a slow cell gains nothing.
    List<Watch> quick =
        watches.stream().filter(w -> w.clients == 1 && w.checkNanos < SLOW_NANOS).toList();
    CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    long end = System.nanoTime() + (long) (seconds * 1e9);
    boolean compiling = !quick.isEmpty();
    while (compiling && System.nanoTime() < end) {
      long before = compiler.getTotalCompilationTime();
      for (Watch watch : quick) {
        long turnEnd = System.nanoTime() + QUIET_NANOS / quick.size();
        while (System.nanoTime() < Math.min(turnEnd, end)) {
          watch.run(1, Tally::timing);
        }
      }
      compiling = compiler.getTotalCompilationTime() - before > QUIET_COMPILER_MILLIS;
    }
  }

  private static final class Watch {
    private final Cell cell;
    private final List<Request> requests;
    private final int clients;
    private final List<Double> millisPerRequest = new ArrayList<>();
    private int rounds;
    private long checkNanos;
    private long spentNanos;

    Watch(Cell cell, List<Request> requests, int clients) {
      this.cell = cell;
      this.requests = requests;
      this.clients = clients;
      this.rounds = (clients + requests.size() - 1) / requests.size();
    }

    Tally check() throws Exception {
      long start = System.nanoTime();
      Tally answers = run(1, Tally::checking);
      checkNanos = System.nanoTime() - start;
      if (checkNanos > SLOW_NANOS) {
        System.err.printf("A pass takes %.0f s: %s%n", checkNanos / 1e9, cell);
      }
      return answers;
    }

    boolean isDue(double progress, double budgetNanos) {
      boolean tooFewPasses = millisPerRequest.size() < WANTED_PASSES * progress;
      return spentNanos <= budgetNanos * (tooFewPasses ? WANTED_PASSES : 1) * progress;
    }

    void pass() throws Exception {
      long start = System.nanoTime();
      run(rounds, Tally::timing);
      long nanos = System.nanoTime() - start;
      millisPerRequest.add(nanos / 1e6 / rounds / requests.size());
      spentNanos += nanos;
      if (clients > 1 && nanos < SHORTEST_SHARED_PASS_NANOS) {
        rounds *= 2;
      }
    }

    Tally run(int times, Supplier<Tally> tallies) throws Exception {
      AtomicInteger next = new AtomicInteger();
      Callable<Tally> client =
          () -> {
            Tally tally = tallies.get();
            for (int i; (i = next.getAndIncrement()) < times * requests.size(); ) {
              requests.get(i % requests.size()).run(tally);
            }
            return tally;
          };
      if (clients == 1) {
        return client.call();
      }
      Tally sum = tallies.get();
      for (Future<Tally> part : THREADS.invokeAll(Collections.nCopies(clients, client))) {
        sum.include(part.get());
      }
      return sum;
    }

    Measurement result(Tally answers) {
      List<Double> warm =
          millisPerRequest.stream().skip(millisPerRequest.size() / 2).sorted().toList();
      return new Measurement(
          cell,
          warm.get((warm.size() - 1) / 2),
          (double) answers.size() / requests.size(),
          answers.digest());
    }
  }
}
