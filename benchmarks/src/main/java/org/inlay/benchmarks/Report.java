package org.inlay.benchmarks;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiPredicate;
import org.inlay.scratch.ScratchGeoServer;
import org.inlay.testkit.Postgres;

/** Prints measurements as Markdown tables, and notes where contenders' answers differ. */
final class Report {
  /** Contenders whose name starts with this are compared with the others. */
  static final String INLAY = "Inlay";

  /** What a table says about answers, and when two count as the same. */
  record Answers(String sizeLabel, BiPredicate<Measurement, Measurement> agree) {
    static final Answers ROWS =
        new Answers("Rows", (a, b) -> a.size() == b.size() && a.digest() == b.digest());

    static final Answers PICTURES = new Answers("Pixels", Answers::paintAlike);

    /**
     * The renderer paints a sub-pixel shape from a database larger than one from a Shapefile, and
     * the preview server has a style of its own.
     */
    private static boolean paintAlike(Measurement a, Measurement b) {
      if (b.cell().contender().equals(ServersSuite.PREVIEW)) {
        return (a.size() > 0) == (b.size() > 0);
      }
      double factor = b.cell().contender().equals(Copies.POSTGIS_STORE) ? 1.1 : 2;
      return a.size() <= factor * b.size() && b.size() <= factor * a.size();
    }
  }

  private final PrintWriter out;
  private final List<String> disagreements = new ArrayList<>();
  private final List<Table> tables = new ArrayList<>();
  private final Set<String> skipped = new HashSet<>();

  Report(PrintWriter out) {
    this.out = out;
  }

  void paragraph(String format, Object... arguments) {
    out.printf(Locale.ROOT, format + "%n%n", arguments).flush();
  }

  /** Says what is left out when a prerequisite is missing, and returns whether it is present. */
  boolean requires(boolean present, String part, String prerequisite) {
    if (!present && skipped.add(part)) {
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
        ScratchGeoServer.homeForTests().isPresent(), "GeoServer and its stores", "GEOSERVER_HOME");
  }

  boolean hasFlatGeobufStore() throws IOException {
    boolean present =
        Programs.geoServerJars().stream().anyMatch(jar -> jar.contains("gt-flatgeobuf"));
    return requires(present, "the FlatGeobuf store", "gt-flatgeobuf in GeoServer");
  }

  void tables(List<Measurement> measurements, Answers answers) {
    measurements.stream()
        .collect(groupingBy(found -> found.cell().table(), LinkedHashMap::new, toList()))
        .forEach(
            (heading, found) -> {
              Table table = new Table(heading, found);
              out.println(table.markdown(answers.sizeLabel()));
              table.rows().forEach(row -> compare(table.row(row), answers));
              tables.add(table);
            });
    out.flush();
  }

  List<Table> printed() {
    return tables;
  }

  List<String> disagreements() {
    return disagreements;
  }

  private void compare(List<Measurement> row, Answers answers) {
    Measurement first = row.get(0);
    for (Measurement other : row) {
      if (!answers.agree().test(first, other)) {
        disagreements.add(
            "%s, %s: the answers of %s (size %s) and %s (size %s) differ"
                .formatted(
                    first.cell().table(),
                    first.cell().row(),
                    first.cell().contender(),
                    first.size(),
                    other.cell().contender(),
                    other.size()));
      }
    }
  }

  /** Empty for a figure that is missing. */
  static String digits(double value, int digits) {
    if (!Double.isFinite(value)) {
      return "";
    }
    return value >= Math.pow(10, digits - 1)
        ? whole(value)
        : BigDecimal.valueOf(value).round(new MathContext(digits)).toPlainString();
  }

  static String whole(double value) {
    return String.format(Locale.ROOT, "%,.0f", value);
  }
}
