package org.inlay.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.inlay.tools.geoserver.ScratchGeoServer;

/**
 * A suite that gives each contender a JVM of its own, so that none shares a cache, a heap or the
 * JIT compiler's type profiles with another.
 */
abstract class ForkedSuite implements Suite {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Receives a contender's requests for one table and column. */
  interface Cells {
    void add(String table, String column, List<Request> requests);
  }

  /** Makes a contender's data if need be, opens it and lists the requests. */
  interface Entry {
    void enter(Cells cells) throws Exception;
  }

  record Contender(String name, List<String> jvmOptions, Entry entry) {
    Contender(String name, Entry entry) {
      this(name, List.of(), entry);
    }
  }

  /** Must give the same list in every JVM, and touch no data. */
  abstract List<Contender> contenders(Settings settings, Report report) throws IOException;

  void report(List<Measurement> measurements, Settings settings, Report report) throws Exception {
    report.tables(measurements, Report.Answers.ROWS);
  }

  @Override
  public final void run(Settings settings, Report report) throws Exception {
    List<Contender> contenders = contenders(settings, report);
    List<Measurement> measurements = new ArrayList<>();
    for (int i = 0; i < contenders.size(); i++) {
      if (settings.selects(contenders.get(i).name())) {
        measurements.addAll(fork(i, contenders.get(i), settings));
      }
    }
    if (!settings.loadOnly()) {
      report(measurements, settings, report);
    }
  }

  private List<Measurement> fork(int index, Contender contender, Settings settings)
      throws IOException, InterruptedException {
    Path results = settings.workspace().emptied("results").resolve("measurements.json");
    Process process =
        Programs.command(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                settings.measuredJvmOptions(),
                contender.jvmOptions(),
                List.of("-Dinlay.root=" + Programs.root(), "-cp", classPath()),
                List.of(ForkedSuite.class.getName(), getClass().getName(), index),
                List.of(JSON.writeValueAsString(settings), results))
            .redirectErrorStream(true)
            .start();
    process.getInputStream().transferTo(System.err);
    if (process.waitFor() != 0) {
      throw new IOException(contender.name() + " failed");
    }
    return List.of(JSON.readValue(results.toFile(), Measurement[].class));
  }

  /** With GEOSERVER_HOME, every contender runs on that GeoServer's GeoTools. */
  private static String classPath() throws IOException {
    String own = System.getProperty("java.class.path");
    if (ScratchGeoServer.home().isEmpty()) {
      return own;
    }
    Path lib = ScratchGeoServer.home().get().resolve("webapps/geoserver/WEB-INF/lib");
    try (Stream<Path> jars = Files.list(lib)) {
      Stream<String> withoutGeoTools =
          Stream.of(own.split(File.pathSeparator)).filter(jar -> !jar.contains("geotools-wrapper"));
      Stream<String> withoutGeoServer =
          jars.filter(jar -> !jar.getFileName().toString().matches("(gs|gwc|log4j|inlay)-.*"))
              .map(Path::toString)
              .sorted();
      return String.join(
          File.pathSeparator, Stream.concat(withoutGeoTools, withoutGeoServer).toList());
    }
  }

  /** The forked JVM. Arguments: suite class, contender's index, settings as JSON, result file. */
  public static void main(String[] arguments) throws Exception {
    Logger.getLogger("").setLevel(Level.WARNING);
    ForkedSuite suite =
        Class.forName(arguments[0])
            .asSubclass(ForkedSuite.class)
            .getDeclaredConstructor()
            .newInstance();
    Settings settings = JSON.readValue(arguments[2], Settings.class);
    Report silent = new Report(new PrintWriter(Writer.nullWriter()));
    Contender contender = suite.contenders(settings, silent).get(Integer.parseInt(arguments[1]));
    Map<Cell, List<Request>> cells = new LinkedHashMap<>();
    contender
        .entry()
        .enter(
            (table, column, requests) ->
                cells.put(new Cell(table, contender.name(), column), requests));
    JSON.writeValue(
        new File(arguments[3]),
        settings.loadOnly() ? List.of() : Stopwatch.measure(cells, settings.secondsPerCell()));
    System.exit(0);
  }
}
