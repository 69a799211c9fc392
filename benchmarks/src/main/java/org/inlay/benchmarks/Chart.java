package org.inlay.benchmarks;

import static org.inlay.benchmarks.Report.INLAY;
import static org.inlay.benchmarks.Table.BEST_PEER;
import static org.inlay.benchmarks.Table.BEST_STORE;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The headline ratios as SVG: a line for each kind of work, and a dot for each of its cases. */
final class Chart {
  private record Line(String label, String table, String against, String own) {
    Line(String label, String table) {
      this(label, table, BEST_PEER, INLAY);
    }
  }

  private static final List<Line> LINES =
      List.of(
          new Line("Tile, against DuckDB", TilesSuite.GEOMETRY, Database.DUCKDB, INLAY),
          new Line("Tile, against GeoTools stores", TilesSuite.GEOMETRY, BEST_STORE, INLAY),
          new Line("Tile, against any peer", TilesSuite.GEOMETRY),
          new Line("Tile with all attributes", TilesSuite.ATTRIBUTES),
          new Line("Tile, 8 clients", TilesSuite.SHARED),
          new Line("Tile, cache off", TilesSuite.GEOMETRY, BEST_PEER, TilesSuite.CACHE_OFF),
          new Line("First tile in a new JVM", TilesSuite.FIRST),
          new Line("Filters, counts and sorts", QueriesSuite.TABLE),
          new Line("Remote files", RemoteSuite.TABLE),
          new Line("GetMap", MapCases.MAPS),
          new Line("First GetMap of a layer", ServersSuite.FIRST_MAPS),
          new Line("GetFeature as GeoJSON", ServersSuite.GEOJSON),
          new Line("GetFeature as GML", ServersSuite.GML),
          new Line("Vector tile, z8 to z14", VectorTilesSuite.BESIDE_POSTGIS),
          new Line("Vector tile, z16", VectorTilesSuite.BESIDE_EXTENSION),
          new Line("Download as GeoJSON", DownloadsSuite.GEOJSON),
          new Line("Download as GML", DownloadsSuite.GML),
          new Line("A million rows as GeoParquet", DownloadsSuite.MILLION),
          new Line("inlay partition", PrepareSuite.TABLE),
          new Line("inlay bin", BinSuite.TABLE),
          new Line("inlay query", CommandSuite.TABLE));

  private static final int WIDTH = 760;
  private static final int LEFT = 230;
  private static final int RIGHT = 640;
  private static final int TOP = 50;
  private static final int LINE_HEIGHT = 24;

  /** The axis spans these powers of ten, and a ratio beyond it is drawn at its end. */
  private static final int LEAST_POWER = -2;

  private static final int GREATEST_POWER = 3;

  /** These have enough contrast on white and on black. */
  private static final String INK = "#757d87";

  private static final String WIN = "#2f81f7";
  private static final String LOSS = "#db6d28";

  private final StringBuilder svg = new StringBuilder();

  private Chart() {}

  /** Adds the tables' ratios to those in {@code kept}, so that suites can run one at a time. */
  static void write(List<Table> tables, Path kept, Path file) throws IOException {
    ObjectMapper json = new ObjectMapper();
    Map<String, Map<String, Double>> ratios =
        Files.exists(kept)
            ? json.readValue(kept.toFile(), new TypeReference<>() {})
            : new TreeMap<>();
    for (Line line : LINES) {
      tables.stream()
          .filter(table -> table.heading().equals(line.table()))
          .forEach(table -> collect(line, table, ratios));
    }
    json.writeValue(kept.toFile(), ratios);
    Files.writeString(file, new Chart().draw(ratios));
  }

  private static void collect(Line line, Table table, Map<String, Map<String, Double>> ratios) {
    for (Table.Ratio ratio : table.ratios()) {
      if (ratio.against().equals(line.against()) && ratio.own().equals(line.own())) {
        for (String row : table.rows()) {
          double value = table.value(ratio, row);
          if (Double.isFinite(value)) {
            ratios.computeIfAbsent(line.label(), label -> new TreeMap<>()).put(row, value);
          }
        }
      }
    }
  }

  private String draw(Map<String, Map<String, Double>> ratios) {
    List<String> labels = LINES.stream().map(Line::label).filter(ratios::containsKey).toList();
    int bottom = TOP + labels.size() * LINE_HEIGHT;
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %1$d %2$d'"
            + " font-family='sans-serif' font-size='13' fill='%s'>",
        WIDTH, bottom + 26, INK);
    text(
        WIDTH / 2.0, 16, "middle", INK, "The best peer's time ÷ Inlay's, with a dot for each case");
    text(x(1) - 8, TOP - 8, "end", LOSS, "Inlay is slower");
    text(x(1) + 8, TOP - 8, "start", WIN, "Inlay is faster");
    for (int power = LEAST_POWER; power <= GREATEST_POWER; power++) {
      double x = x(Math.pow(10, power));
      add(
          "<path d='M%.1f %dV%d' stroke='%s' opacity='%s'/>",
          x, power == 0 ? TOP - 20 : TOP, bottom, INK, power == 0 ? 1 : 0.25);
      text(x, bottom + 18, "middle", INK, BigDecimal.ONE.movePointRight(power) + "×");
    }
    for (int i = 0; i < labels.size(); i++) {
      Collection<Double> values = ratios.getOrDefault(labels.get(i), Map.of()).values();
      line(TOP + i * LINE_HEIGHT + LINE_HEIGHT / 2, labels.get(i), values);
    }
    add("</svg>");
    return svg.toString();
  }

  private void line(int y, String label, Collection<Double> values) {
    double least = Collections.min(values);
    double greatest = Collections.max(values);
    text(LEFT - 16, y + 4, "end", INK, label);
    add("<path d='M%.1f %dH%.1f' stroke='%s' opacity='0.5'/>", x(least), y, x(greatest), INK);
    for (double value : values) {
      add(
          "<circle cx='%.1f' cy='%d' r='4' fill='%s' opacity='0.75'/>",
          x(value), y, value < 1 ? LOSS : WIN);
    }
    String from = values.size() == 1 ? "" : Report.digits(least, 2) + " to ";
    text(RIGHT + 16, y + 4, "start", INK, from + Report.digits(greatest, 2));
  }

  private static double x(double ratio) {
    double share = (Math.log10(ratio) - LEAST_POWER) / (GREATEST_POWER - LEAST_POWER);
    return LEFT + (RIGHT - LEFT) * Math.max(0, Math.min(1, share));
  }

  private void text(double x, int y, String anchor, String colour, String text) {
    add("<text x='%.1f' y='%d' text-anchor='%s' fill='%s'>%s</text>", x, y, anchor, colour, text);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void add(String format, Object... arguments) {
    svg.append(String.format(Locale.ROOT, format, arguments)).append('\n');
  }
}
