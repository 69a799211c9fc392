package org.inlay.tools.inspect;

import static java.util.Comparator.comparingDouble;
import static org.inlay.output.text.SafeText.size;
import static org.inlay.tools.inspect.ReportTables.count;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import org.inlay.tools.inspect.ReportTables.Table;

/**
 * Says which of some layouts serves map tiles best, and why. All were measured on the same tiles.
 * The one that reads the least geometry wins; among those that read about as much, the one that
 * opens the fewest files.
 */
final class Verdict {
  /** A sample of tiles cannot tell figures apart that are within this factor. */
  private static final double NOISE = 1.15;

  private final List<Report> reports;

  /** Tiles of lower zooms hold all the data, so every layout reads all of it. */
  private final int firstZoom;

  Verdict(List<Report> reports) {
    this.reports = reports;
    firstZoom =
        reports.stream()
            .flatMap(report -> report.tiles().stream().filter(tile -> tile.rows() < report.rows()))
            .mapToInt(Report.Tile::zoom)
            .min()
            .orElse(0);
  }

  /** A headline, and then its reasons. */
  List<String> sentences() {
    Report first = reports.get(0);
    if (first.tiles().isEmpty()) {
      return List.of(first.dataset() + " has no geometries to measure.");
    }
    List<String> sentences = new ArrayList<>();
    if (reports.size() == 1) {
      sentences.add(
          first.dataset() + (first.advice().isEmpty() ? " serves well." : " could serve better."));
      sentences.add("For a typical tile it " + work(first) + ".");
      sentences.addAll(first.advice());
      return sentences;
    }
    List<Report> leanest = nearLeast(reports, Report.Tile::geometryBytes);
    List<Report> best = nearLeast(leanest, Report.Tile::files);
    String names = String.join(" and ", best.stream().map(Report::dataset).toList());
    sentences.add(names + (best.size() == 1 ? " serves best." : " serve about equally well."));
    Report winner = best.get(0);
    sentences.add("For a typical tile, " + winner.dataset() + " " + work(winner) + ".");
    for (Report other : reports) {
      if (!best.contains(other)) {
        sentences.add(
            other.dataset()
                + (leanest.contains(other)
                    ? " reads about as much, but opens "
                        + times(other, winner, Report.Tile::files)
                        + " as many files"
                    : " reads " + times(other, winner, Report.Tile::geometryBytes) + " as much")
                + ": it "
                + work(other)
                + ". "
                + cause(other, winner));
      }
    }
    if (reports.stream().anyMatch(other -> other.rows() != first.rows())) {
      sentences.add("These datasets differ in their number of rows, which favours the smaller.");
    }
    return sentences;
  }

  private String cause(Report loser, Report winner) {
    if (loser.overlap() > NOISE * winner.overlap()) {
      return String.format(
          Locale.ROOT,
          "Its files overlap: %.1f lie over a place, against %.1f.",
          loser.overlap(),
          winner.overlap());
    }
    if (mean(loser, Report.Tile::rows) > NOISE * mean(winner, Report.Tile::rows)) {
      return "Its rows are less well sorted in space, or lie in larger pages.";
    }
    return mean(loser, Report.Tile::files) > NOISE * mean(winner, Report.Tile::files)
        ? "Its files each cover less ground."
        : "Its geometries take more bytes.";
  }

  /** The figures behind the verdict, for every third zoom. */
  Table table() {
    List<String> heading = new ArrayList<>(List.of("Zoom"));
    reports.forEach(report -> heading.add(report.dataset()));
    List<List<String>> rows = new ArrayList<>();
    int last = reports.get(0).tiles().size() - 1;
    for (int zoom = (firstZoom + 2) / 3 * 3; zoom <= last; zoom += 3) {
      List<String> cells = new ArrayList<>(List.of(count(zoom)));
      for (Report report : reports) {
        Report.Tile tile = report.tiles().get(zoom);
        cells.add(
            size(tile.geometryBytes())
                + " in "
                + count(tile.files())
                + (tile.files() == 1 ? " file" : " files"));
      }
      rows.add(cells);
    }
    String title =
        "Geometry read for the same tiles, without cache or overviews. A typical tile is the geometric mean of zooms %d to %d."
            .formatted(firstZoom, last);
    return new Table(title, heading, "l" + "r".repeat(reports.size()), rows);
  }

  private List<Report> nearLeast(List<Report> among, ToLongFunction<Report.Tile> figure) {
    List<Report> sorted =
        among.stream().sorted(comparingDouble(each -> mean(each, figure))).toList();
    double least = mean(sorted.get(0), figure);
    return sorted.stream().filter(each -> mean(each, figure) <= NOISE * least).toList();
  }

  private String work(Report report) {
    int files = report.files().size();
    return String.format(
        Locale.ROOT,
        "opens %s and reads %s of geometry, searching %s rows",
        files == 1
            ? "its one file"
            : String.format(
                Locale.ROOT, "%.1f of %,d files", mean(report, Report.Tile::files), files),
        size(Math.round(mean(report, Report.Tile::geometryBytes))),
        count(Math.round(mean(report, Report.Tile::rows))));
  }

  private String times(Report more, Report less, ToLongFunction<Report.Tile> figure) {
    return String.format(Locale.ROOT, "%.1f times", mean(more, figure) / mean(less, figure));
  }

  /** The geometric mean, so that each zoom counts the same although far tiles read much more. */
  private double mean(Report report, ToLongFunction<Report.Tile> figure) {
    return Math.exp(
        report.tiles().stream()
            .skip(firstZoom)
            .mapToDouble(tile -> Math.log((double) Math.max(1, figure.applyAsLong(tile))))
            .average()
            .orElse(0));
  }
}
