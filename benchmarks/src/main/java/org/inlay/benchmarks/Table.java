package org.inlay.benchmarks;

import static org.inlay.benchmarks.Report.INLAY;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The measurements under one heading, as Markdown: a row for each case, then Inlay's ratios. */
record Table(String heading, List<Measurement> measurements) {

  /** The least cost among some peers, divided by the cost of one of Inlay's contenders. */
  record Ratio(String against, List<String> peers, String own) {}

  static final String BEST_PEER = "Best peer";
  static final String BEST_STORE = "Best store";

  List<String> rows() {
    return names(Cell::row);
  }

  List<Measurement> row(String row) {
    return measurements.stream().filter(found -> found.cell().row().equals(row)).toList();
  }

  List<Ratio> ratios() {
    List<String> contenders = names(Cell::contender);
    List<String> peers = contenders.stream().filter(name -> !name.startsWith(INLAY)).toList();
    List<String> stores = peers.stream().filter(name -> name.endsWith(" store")).toList();
    List<Ratio> ratios = new ArrayList<>();
    for (String own : contenders) {
      if (own.startsWith(INLAY) && !peers.isEmpty()) {
        ratios.add(new Ratio(BEST_PEER, peers, own));
        if (!stores.isEmpty() && !stores.equals(peers)) {
          ratios.add(new Ratio(BEST_STORE, stores, own));
        }
      }
    }
    if (contenders.contains(INLAY) && peers.contains(Database.DUCKDB) && peers.size() > 1) {
      ratios.add(new Ratio(Database.DUCKDB, List.of(Database.DUCKDB), INLAY));
    }
    return ratios;
  }

  /** NaN if a side was not measured. */
  double value(Ratio ratio, String row) {
    return least(ratio.peers(), row) / least(List.of(ratio.own()), row);
  }

  private double least(List<String> contenders, String row) {
    return row(row).stream()
        .filter(measurement -> contenders.contains(measurement.cell().contender()))
        .mapToDouble(Measurement::cost)
        .min()
        .orElse(Double.NaN);
  }

  private record Column(String heading, Function<String, String> text) {}

  String markdown(String sizeLabel) {
    List<Column> columns = new ArrayList<>();
    if (measurements.stream().anyMatch(measurement -> measurement.size() > 0)) {
      columns.add(new Column(sizeLabel, row -> size(row(row).get(0).size())));
    }
    for (String name : names(Cell::contender)) {
      columns.add(new Column(name, row -> Report.digits(least(List.of(name), row), 3)));
    }
    for (Ratio ratio : ratios()) {
      String against = ratio.peers().size() == 1 ? ratio.peers().get(0) : ratio.against();
      Function<String, String> text = row -> Report.digits(value(ratio, row), 3);
      if (ratio.against().equals(BEST_STORE)) {
        // In brackets after the best peer's, to keep the table narrow.
        Column peer = columns.remove(columns.size() - 1);
        columns.add(
            new Column(
                peer.heading().replace(" ÷", " (store) ÷"),
                row -> peer.text().apply(row) + text.apply(row).replaceAll(".+", " ($0)")));
      } else {
        columns.add(
            new Column(
                against + " ÷ " + ratio.own().replace(INLAY + ", ", ""),
                row -> text.apply(row).replaceAll(".+", "**$0**")));
      }
    }
    StringBuilder text = new StringBuilder(line(heading, columns.stream().map(Column::heading)));
    text.append("|---|").append("--:|".repeat(columns.size())).append('\n');
    rows().forEach(row -> text.append(line(row, columns.stream().map(c -> c.text().apply(row)))));
    return text.toString();
  }

  private static String size(double size) {
    return size == 0 ? "" : Report.whole(size);
  }

  private static String line(String first, Stream<String> others) {
    return "| " + first + " | " + String.join(" | ", others.toList()) + " |\n";
  }

  private List<String> names(Function<Cell, String> part) {
    return measurements.stream().map(Measurement::cell).map(part).distinct().toList();
  }
}
