package org.inlay.tools.inspect;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.errorprone.annotations.FormatMethod;
import java.awt.geom.Point2D;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.inlay.core.geometry.Box;
import org.inlay.output.text.SafeText;
import org.inlay.tools.inspect.ReportTables.Table;

/**
 * One page, with no script and nothing to fetch, that gives a verdict and then the reports side by
 * side.
 */
public final class HtmlReport {
  /** How the page starts, and so how an earlier one is recognised. */
  public static final String START =
      "<!doctype html>\n<meta name=\"generator\" content=\"Inlay\">\n";

  private static final int MAP_UNITS = 1000;
  private static final int MAX_NUMBERED_FILES = 64;
  private static final int NUMBER_WIDTH = 38;
  private static final double GOLDEN_ANGLE = 137.508;
  private static final String HEAD =
      """
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>Inlay: dataset layout</title>
      <style>
      :root { color-scheme: light dark; font: 14px/1.45 system-ui, sans-serif }
      body { margin: 20px; overflow-wrap: anywhere }
      header { max-width: 900px; margin-bottom: 28px }
      main { display: grid; column-gap: 32px; grid-template-columns: repeat(auto-fit, minmax(min(100%, 380px), 1fr)) }
      article { display: grid; grid-row: span 9; grid-template: subgrid / minmax(0, 1fr); max-width: 900px; margin-bottom: 28px }
      h1 { font-size: 20px; margin: 0 0 12px }
      h2 { font-size: 15px; margin: 22px 0 6px }
      header h2 { font-size: 13px; font-weight: 400; margin-top: 12px }
      svg { box-sizing: border-box; width: 100%; max-height: 520px; background: #8881; border: 1px solid #8884 }
      path { fill: none; stroke: currentColor; stroke-linecap: round }
      rect { fill: none; stroke: currentColor; vector-effect: non-scaling-stroke; visibility: hidden }
      g:hover rect { visibility: visible }
      svg:has(g:hover) g:not(:hover) { opacity: .2 }
      text { font-size: 26px; font-weight: 700; text-anchor: middle; dominant-baseline: central;
        fill: CanvasText; stroke: Canvas; stroke-width: 5; paint-order: stroke; pointer-events: none }
      ol { columns: 160px; margin: 0; padding: 0; list-style: decimal inside; font-size: 12px }
      .legend { max-height: 260px; overflow: auto; margin-top: 6px }
      .rows { max-height: 480px; overflow: auto }
      table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
      th, td { text-align: left; padding: 1px 12px 1px 0; border-bottom: 1px solid #8883; overflow-wrap: normal }
      .r { text-align: right; white-space: nowrap }
      p { margin: 0 0 6px }
      </style>
      """;

  private final Writer out;

  private HtmlReport(Writer out) {
    this.out = out;
  }

  public static void write(List<Report> reports, Writer out) throws IOException {
    out.write(START + HEAD);
    HtmlReport page = new HtmlReport(out);
    page.writeVerdicts(reports);
    out.write("<main>\n");
    for (Report report : reports) {
      out.write("<article>\n<h1>" + escape(report.dataset()) + "</h1>\n");
      page.writeMap(report, frame(report, reports));
      page.writeLegend(report);
      out.write("<section><h2>Advice</h2>\n");
      for (String advice : Recommendations.orNone(report)) {
        page.writeParagraph(advice);
      }
      out.write("</section>\n");
      for (Table table : ReportTables.of(report)) {
        page.writeTable(table);
      }
      out.write("</article>\n");
    }
    out.write("</main>\n");
  }

  private void writeVerdicts(List<Report> reports) throws IOException {
    Collection<List<Report>> comparable =
        reports.stream()
            .collect(
                groupingBy(
                    report -> report.tiles().isEmpty() ? report : report.tilePlaces(),
                    LinkedHashMap::new,
                    toList()))
            .values();
    for (List<Report> layouts : comparable) {
      Verdict verdict = new Verdict(layouts);
      List<String> sentences = verdict.sentences();
      out.write("<header><h1>" + escape(sentences.get(0)) + "</h1>\n");
      for (String reason : sentences.subList(1, sentences.size())) {
        writeParagraph(reason);
      }
      if (layouts.size() > 1) {
        writeTable(verdict.table());
      }
      if (comparable.size() > 1) {
        out.write("<p>Datasets of another area or CRS share no tiles, and are judged apart.</p>\n");
      }
      out.write("</header>\n");
    }
  }

  /** Datasets of the same place share a frame, so that their maps can be compared. */
  private static Box frame(Report report, List<Report> reports) {
    Box own = report.bounds() == null ? new Box(0, 0, 1, 1) : report.bounds();
    Box frame =
        reports.stream()
            .filter(other -> Objects.equals(other.crs(), report.crs()))
            .flatMap(other -> Stream.ofNullable(other.bounds()))
            .filter(other -> other.intersects(own) && span(other) < 2 * span(own))
            .reduce(own, Box::union);
    return frame.grownBy(span(frame) > 0 ? span(frame) / 50 : 1);
  }

  private static double span(Box box) {
    return Math.max(box.maxX() - box.minX(), box.maxY() - box.minY());
  }

  /** Draws rows rather than outlines, which would hide one another wherever files interlock. */
  private void writeMap(Report report, Box frame) throws IOException {
    double scale = MAP_UNITS / span(frame);
    ToDoubleFunction<Report.Place> x = place -> (place.x() - frame.minX()) * scale;
    ToDoubleFunction<Report.Place> y = place -> (frame.maxY() - place.y()) * scale;
    List<Report.File> files = report.files();
    int dots = files.stream().mapToInt(file -> file.sample().size()).sum();
    print(
        "<svg role=\"img\" aria-label=\"Rows, coloured by file\" viewBox=\"0 0 %.1f %.1f\" stroke-width=\"%.1f\">\n",
        (frame.maxX() - frame.minX()) * scale,
        (frame.maxY() - frame.minY()) * scale,
        Math.min(16, 600 / Math.sqrt(dots)));
    for (int i = 0; i < files.size(); i++) {
      Report.File file = files.get(i);
      print(
          "<g color=\"%s\"><title>%s: %s rows, %s</title><path d=\"",
          colour(i),
          escape(file.name()),
          ReportTables.count(file.rows()),
          SafeText.size(file.bytes()));
      for (Report.Place dot : file.sample()) {
        print("M%.0f %.0fh0", x.applyAsDouble(dot), y.applyAsDouble(dot));
      }
      out.write("\"/>");
      Box box = file.bounds();
      if (box != null) {
        Report.Place corner = new Report.Place(box.minX(), box.maxY());
        print(
            "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" stroke-width=\"2\"/>",
            x.applyAsDouble(corner),
            y.applyAsDouble(corner),
            (box.maxX() - box.minX()) * scale,
            (box.maxY() - box.minY()) * scale);
      }
      out.write("</g>\n");
    }
    List<Point2D> numbered = new ArrayList<>();
    for (int i = 0; i < files.size() && files.size() <= MAX_NUMBERED_FILES; i++) {
      List<Report.Place> sample = files.get(i).sample();
      if (!sample.isEmpty()) {
        Report.Place middle = sample.get(sample.size() / 2);
        Point2D at = new Point2D.Double(x.applyAsDouble(middle), y.applyAsDouble(middle));
        if (numbered.stream().allMatch(other -> other.distance(at) > NUMBER_WIDTH)) {
          numbered.add(at);
          print("<text x=\"%.0f\" y=\"%.0f\">%d</text>\n", at.getX(), at.getY(), i + 1);
        }
      }
    }
    out.write("</svg>\n");
  }

  private void writeLegend(Report report) throws IOException {
    out.write(
        "<section class=\"legend\"><p>The dots are a sample of rows, in the colour of their file."
            + " Where colours mix, a tile opens several files. Point at a dot to see its file alone.</p><ol>\n");
    for (int i = 0; i < report.files().size(); i++) {
      print(
          "<li><span style=\"color: %s\">■</span> %s</li>\n",
          colour(i), escape(report.files().get(i).name()));
    }
    out.write("</ol></section>\n");
  }

  /** Files that follow one another are often neighbours, so they differ in hue and lightness. */
  private static String colour(int file) {
    return "hsl(" + Math.round(file * GOLDEN_ANGLE % 360) + " 75% " + (36 + file % 3 * 13) + "%)";
  }

  /** Commands stand between backticks, as they do in the terminal. */
  private void writeParagraph(String text) throws IOException {
    print("<p>%s</p>\n", escape(text).replaceAll("`(inlay [^`]+)`", "<code>$1</code>"));
  }

  private void writeTable(Table table) throws IOException {
    out.write("<section><h2>" + escape(table.title()) + "</h2><div class=\"rows\"><table>\n");
    writeRow("th", table.heading(), table);
    for (List<String> row : table.rows()) {
      writeRow("td", row, table);
    }
    out.write("</table></div></section>\n");
  }

  private void writeRow(String tag, List<String> cells, Table table) throws IOException {
    out.write("<tr>");
    for (int i = 0; i < cells.size(); i++) {
      print("<%s class=\"%c\">%s</%1$s>", tag, table.alignment().charAt(i), escape(cells.get(i)));
    }
    out.write("</tr>\n");
  }

  @FormatMethod
  private void print(String format, Object... values) throws IOException {
    out.write(String.format(Locale.ROOT, format, values));
  }

  /** For text between tags. No data goes in an attribute. */
  private static String escape(String text) {
    return SafeText.forTerminal(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;");
  }
}
