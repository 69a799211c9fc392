package org.inlay.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * A suite that gives each contender a JVM of its own, so that none shares a cache, a heap or the
 * JIT compiler's type profiles with another.
 */
abstract class ForkedSuite implements Suite {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The warm-up may take as long as this many cells. */
  private static final int WARM_UP_FACTOR = 20;

  /** Opens a contender's data in the new JVM, and lists the requests. */
  interface Entry {
    void enter(Map<String, String> data, Stopwatch stopwatch) throws Exception;
  }

  /**
   * One JVM to run.
   *
   * @param data makes the data if need be, before the JVM starts, and says where it is
   */
  record Contender(
      String name, List<String> jvmOptions, Callable<Map<String, String>> data, Entry entry) {
    Contender(String name, Callable<Map<String, String>> data, Entry entry) {
      this(name, List.of(), data, entry);
    }
  }

  record Job(
      Class<? extends ForkedSuite> suite,
      int contender,
      Settings settings,
      Map<String, String> data,
      Path results) {}

  /** Must give the same list in every JVM, and touch no data. */
  abstract List<Contender> contenders(Settings settings, Report report) throws IOException;

  void report(List<Measurement> measurements, Settings settings, Report report) throws Exception {
    report.tables(measurements, Report.Answers.ROWS);
  }

  /** The data of a contender that is given just a path. */
  static Callable<Map<String, String>> at(Callable<Path> path) {
    return () -> Map.of("path", path.call().toString());
  }

  static Path path(Map<String, String> data) {
    return Path.of(data.get("path"));
  }

  @Override
  public final void run(Settings settings, Report report) throws Exception {
    List<Contender> contenders = contenders(settings, report);
    List<Measurement> measurements = new ArrayList<>();
    for (int i = 0; i < contenders.size(); i++) {
      Contender contender = contenders.get(i);
      if (settings.selects(contender.name())) {
        Map<String, String> data = contender.data().call();
        if (!settings.loadOnly()) {
          Path results = settings.workspace().emptied("results").resolve("measurements.json");
          measurements.addAll(fork(contender, new Job(getClass(), i, settings, data, results)));
        }
      }
    }
    if (!measurements.isEmpty()) {
      report(measurements, settings, report);
    }
  }

  private static List<Measurement> fork(Contender contender, Job job)
      throws IOException, InterruptedException {
    List<?> options = List.of(job.settings().measuredJvmOptions(), contender.jvmOptions());
    Process process = Programs.java(options, ForkedSuite.class).redirectErrorStream(true).start();
    JSON.writeValue(process.getOutputStream(), job);
    process.getInputStream().transferTo(System.err);
    if (process.waitFor() != 0) {
      throw new IOException(contender.name() + " failed");
    }
    return List.of(JSON.readValue(job.results().toFile(), Measurement[].class));
  }

  /** The forked JVM, which reads its job from standard input. */
  public static void main(String[] arguments) throws Exception {
    Logger.getLogger("").setLevel(Level.WARNING);
    Job job = JSON.readValue(System.in, Job.class);
    ForkedSuite suite = job.suite().getDeclaredConstructor().newInstance();
    Report silent = new Report(new PrintWriter(Writer.nullWriter()));
    Stopwatch stopwatch = new Stopwatch(job.settings());
    Entry entry = suite.contenders(job.settings(), silent).get(job.contender()).entry();
    entry.enter(job.data(), stopwatch);
    double seconds = job.settings().secondsPerCell();
    JSON.writeValue(job.results().toFile(), stopwatch.measure(seconds, WARM_UP_FACTOR * seconds));
    System.exit(0);
  }
}
