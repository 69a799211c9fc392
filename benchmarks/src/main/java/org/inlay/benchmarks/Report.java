package org.inlay.benchmarks;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.inlay.tools.geoserver.ScratchGeoServer;

/** Prints measurements as Markdown tables, and notes where contenders' answers differ. */
final class Report {
  /** Contenders whose name starts with this are compared with the others. */
  static final String INLAY = "Inlay";

  /** What a table says about answers, and when two count as the same. */
  record Answers(String sizeLabel, BiPredicate<Measurement, Measurement> agree) {
    static final Answers ROWS =
        new Answers("Rows returned", (a, b) -> a.size() == b.size() && a.digest() == b.digest());

    static final Answers PICTURES = new Answers("Pixels painted", Answers::paintAlike);

    /** The renderer paints a sub-pixel shape from PostGIS larger than one from a Shapefile. */
    private static boolean paintAlike(Measurement a, Measurement b) {
      double tolerance = b.cell().contender().startsWith("PostGIS") ? 0.6 : 0.1;
      return Math.abs(a.size() - b.size()) <= tolerance * a.size();
    }
  }

  private final PrintWriter out;
  private final List<String> disagreements = new ArrayList<>();

  Report(PrintWriter out) {
    this.out = out;
  }

  void paragraph(String format, Object... arguments) {
    out.printf(Locale.ROOT, format + "%n%n", arguments).flush();
  }

  /** Says what is left out when a prerequisite is missing, and returns whether it is present. */
  boolean requires(boolean present, String part, String prerequisite) {
    if (!present) {
      paragraph("Skipped: %s, for want of %s.", part, prerequisite);
    }
    return present;
  }

  boolean hasPostgis() throws IOException {
    return requires(Postgres.programs().isPresent(), "PostGIS", "its Debian package");
  }

  boolean hasGdal() {
    return requires(Programs.onPath("ogr2ogr").isPresent(), "other file formats", "ogr2ogr");
  }

  boolean hasGeoServer() {
    return requires(
        ScratchGeoServer.home().isPresent(), "GeoServer and its stores", "GEOSERVER_HOME");
  }

  void tables(List<Measurement> measurements, Answers answers) {
    group(measurements, Cell::table).forEach((heading, table) -> table(heading, table, answers));
  }

  List<String> disagreements() {
    return disagreements;
  }

  private void table(String heading, List<Measurement> table, Answers answers) {
    Map<String, List<Measurement>> columns = group(table, Cell::column);
    Map<String, List<Measurement>> contenders = group(table, Cell::contender);
    out.println("| " + heading + " | " + String.join(" | ", columns.keySet()) + " |");
    out.println("|---|" + "--:|".repeat(columns.size()));
    row(answers.sizeLabel(), columns, column -> whole(column.get(0).size()));
    for (String name : contenders.keySet()) {
      row(name, columns, column -> figure(column, name, Measurement::millis));
    }
    List<String> peers =
        contenders.keySet().stream().filter(name -> !name.startsWith(INLAY)).toList();
    List<String> stores = peers.stream().filter(name -> name.endsWith(" store")).toList();
    for (String name : contenders.keySet()) {
      if (name.startsWith(INLAY)) {
        ratioRow("peer", peers, name, columns);
        if (!stores.equals(peers)) {
          ratioRow("GeoTools store", stores, name, columns);
        }
      }
    }
    out.println();
    out.flush();
    columns.values().forEach(column -> compare(column, answers));
  }

  private void ratioRow(
      String kind, List<String> peers, String name, Map<String, List<Measurement>> columns) {
    if (!peers.isEmpty()) {
      row(
          "**Fastest " + kind + " ÷ " + name + "**",
          columns,
          column -> figure(column, name, own -> fastest(column, peers) / own.millis()));
    }
  }

  private void compare(List<Measurement> column, Answers answers) {
    Measurement first = column.get(0);
    for (Measurement other : column) {
      if (!answers.agree().test(first, other)) {
        disagreements.add(
            "%s, %s: the answers of %s (size %s) and %s (size %s) differ"
                .formatted(
                    first.cell().table(),
                    first.cell().column(),
                    first.cell().contender(),
                    first.size(),
                    other.cell().contender(),
                    other.size()));
      }
    }
  }

  private void row(
      String label,
      Map<String, List<Measurement>> columns,
      Function<List<Measurement>, String> text) {
    List<String> texts = columns.values().stream().map(text).toList();
    out.println("| " + label + " | " + String.join(" | ", texts) + " |");
  }

  private static double fastest(List<Measurement> column, List<String> peers) {
    return column.stream()
        .filter(measurement -> peers.contains(measurement.cell().contender()))
        .mapToDouble(Measurement::millis)
        .min()
        .orElse(Double.NaN);
  }

  private static String figure(
      List<Measurement> column, String contender, ToDoubleFunction<Measurement> value) {
    return column.stream()
        .filter(measurement -> measurement.cell().contender().equals(contender))
        .map(value::applyAsDouble)
        .filter(Double::isFinite)
        .map(Report::threeDigits)
        .findFirst()
        .orElse("");
  }

  static String threeDigits(double value) {
    return value >= 100
        ? whole(value)
        : BigDecimal.valueOf(value).round(new MathContext(3)).toPlainString();
  }

  static String whole(double value) {
    return String.format(Locale.ROOT, "%,.0f", value);
  }

  private static Map<String, List<Measurement>> group(
      List<Measurement> measurements, Function<Cell, String> key) {
    return measurements.stream()
        .collect(groupingBy(key.compose(Measurement::cell), LinkedHashMap::new, toList()));
  }
}
