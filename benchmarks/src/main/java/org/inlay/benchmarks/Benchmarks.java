package org.inlay.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The command behind {@code benchmarks/run}. */
@Command(
    name = "benchmarks/run",
    description = "Measures Inlay beside its peers, checks that they agree, and prints tables.",
    showDefaultValues = true,
    sortOptions = false)
public final class Benchmarks implements Callable<Integer> {
  /** The tiles and keys that are asked for belong to the first hundred buildings of every input. */
  private static final int MIN_ROWS = 500;

  /** In running order: servers draws the tenfold dataset that prepare leaves. */
  @SuppressWarnings("ImmutableEnumChecker") // A constructor has no state.
  enum Name {
    TILES(TilesSuite::new),
    GROWTH(GrowthSuite::new),
    QUERIES(QueriesSuite::new),
    NEEDLE(NeedleSuite::new),
    REMOTE(RemoteSuite::new),
    UNPREPARED(UnpreparedSuite::new),
    PREPARE(PrepareSuite::new),
    POSTGIS(PostgisSuite::new),
    UPDATES(UpdatesSuite::new),
    BIN(BinSuite::new),
    COMMAND(CommandSuite::new),
    SERVERS(ServersSuite::new),
    DOWNLOADS(DownloadsSuite::new),
    MVT(VectorTilesSuite::new),
    SCALE(ScaleSuite::new);

    private final Supplier<Suite> suite;

    Name(Supplier<Suite> suite) {
      this.suite = suite;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Parameters(
      paramLabel = "SUITE",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "Any of ${COMPLETION-CANDIDATES}; all if none is named.")
  List<Name> suites = new ArrayList<>();

  @Option(names = "--rows", paramLabel = "N", description = "The number of buildings.")
  int rows = 5_000_000;

  @Option(
      names = "--inputs",
      paramLabel = "NAME",
      split = ",",
      description = "The inputs of tiles, prepare, postgis, command, servers, downloads and mvt.")
  List<Input> inputs = List.of(Input.values());

  @Option(names = "--work", paramLabel = "DIR", description = "Where data is made and kept.")
  Path work = Path.of(System.getProperty("java.io.tmpdir"), "inlay-benchmarks");

  @Option(names = "--seconds", paramLabel = "S", description = "Time for each figure.")
  double seconds = 0.3;

  @Option(
      names = "--only",
      paramLabel = "REGEX",
      description = "The contenders to run, by their whole name in the tables.")
  Pattern only = Pattern.compile(".*");

  @Option(
      names = "--cases",
      paramLabel = "REGEX",
      description = "The figures to take, by a part of \"TABLE: ROW\".")
  Pattern cases = Pattern.compile(".*");

  @Option(
      names = "--chart",
      paramLabel = "FILE",
      description = "Draw the ratios as SVG, with those of earlier runs that had this option.")
  @Nullable Path chart;

  @Option(names = "--load-only", description = "Make the data and measure nothing.")
  boolean loadOnly;

  @Option(names = "--rebuild", description = "Prepare Inlay's datasets again; keep the peers'.")
  boolean rebuild;

  @Option(names = "--python", paramLabel = "FILE", description = "A Python that has GeoPandas.")
  @Nullable Path python;

  @Option(
      names = "-J",
      paramLabel = "OPTION",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "An option for the measured JVMs, such as -J-XX:StartFlightRecording.")
  List<String> jvmOptions = new ArrayList<>();

  @Option(names = "--help", usageHelp = true, description = "Show this text.")
  boolean help;

  private Benchmarks() {}

  public static void main(String[] arguments) {
    Logger.getLogger("").setLevel(Level.WARNING);
    System.setProperty("http.maxConnections", String.valueOf(Stopwatch.CLIENTS));
    System.exit(new CommandLine(new Benchmarks()).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    if (rows < MIN_ROWS) {
      throw new ParameterException(new CommandLine(this), "--rows must be at least " + MIN_ROWS);
    }
    Report report = new Report(new PrintWriter(System.out, true, UTF_8));
    boolean npm = Programs.onPath("npm").isPresent();
    List<Input> available =
        inputs.stream()
            .filter(in -> in != Input.LAND || report.requires(npm, "land", "npm"))
            .toList();
    Settings settings =
        new Settings(
            work.toAbsolutePath(),
            rows,
            available,
            seconds,
            only,
            cases,
            loadOnly,
            python,
            jvmOptions);
    if (rebuild) {
      settings.workspace().delete(Copies.PREPARED);
    }
    report.paragraph(
        "%,d buildings; %d cores (%s), %s, Java %s.",
        rows,
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.arch"),
        System.getProperty("os.name"),
        System.getProperty("java.version"));
    for (Name name : suites.isEmpty() ? List.of(Name.values()) : suites) {
      report.paragraph("## %s", name);
      long start = System.nanoTime();
      name.suite.get().run(settings, report);
      System.err.printf("%s took %.0f s%n", name, (System.nanoTime() - start) / 1e9);
    }

    if (chart != null) {
      Chart.write(report.printed(), settings.workspace().directory().resolve("ratios.json"), chart);
    }
    report.disagreements().forEach(System.err::println);
    return report.disagreements().isEmpty() ? 0 : 1;
  }
}
