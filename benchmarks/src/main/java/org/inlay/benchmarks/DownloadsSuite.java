package org.inlay.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.inlay.benchmarks.Report.INLAY;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.inlay.scratch.ScratchGeoServer;

/** Large GetFeature answers from every store in one GeoServer, as a client receives them. */
final class DownloadsSuite implements Suite {
  static final String GEOJSON = "Download as GeoJSON, ms";
  static final String GML = "Download as GML 3.2, ms";
  static final String MILLION = "A million rows, Inlay as GeoParquet and stores as GeoJSON, ms";

  private static final Pattern RETURNED = Pattern.compile("\"numberReturned\":(\\d+)");
  private static final int TAIL_BYTES = 2048;
  private static final int CANDIDATE_TILES = 12;
  private static final long LEAST_ROWS = 1000;

  /** GeoServer's code for a request is compiled only after some hundreds of them. */
  private static final int WARM_UP_FACTOR = 50;

  private record Entrant(Input input, String name, Service service) {}

  @Override
  public void run(Settings settings, Report report) throws Exception {
    List<Input> inputs = Input.IN_TOWNS.stream().filter(settings.inputs()::contains).toList();
    if (!report.hasGeoServer() || inputs.isEmpty()) {
      return;
    }
    for (Input input : inputs) {
      ServersSuite.stores(input, false, settings, report);
    }
    if (settings.loadOnly()) {
      return;
    }
    try (ScratchGeoServer server = ServersSuite.start(settings)) {
      report.paragraph("GeoServer %s.", server.rest().version());
      List<Entrant> entrants = new ArrayList<>();
      List<Request> warmUp = new ArrayList<>();
      for (Input input : inputs) {
        for (var store : ServersSuite.stores(input, false, settings, report).entrySet()) {
          String name = input.toString() + entrants.size();
          Service service = ServersSuite.publish(server, name, input.toString(), store.getValue());
          entrants.add(new Entrant(input, store.getKey(), service));
          Tile small = input.tiles(16).get(0);
          warmUp.addAll(List.of(service.getGeoJson(small), service.getGml(small)));
        }
      }
      Stopwatch.repeat(warmUp, WARM_UP_FACTOR * settings.secondsPerCell());
      Stopwatch stopwatch = new Stopwatch(settings);
      Map<Input, Map<String, Tile>> tiles = new EnumMap<>(Input.class);
      for (Entrant entrant : entrants) {
        Map<String, Tile> chosen = tiles.get(entrant.input);
        chosen = chosen == null ? chooseTiles(entrant) : chosen;
        tiles.put(entrant.input, chosen);
        enter(entrant, chosen, stopwatch);
      }
      List<Measurement> all = new ArrayList<>(stopwatch.measure(settings.secondsPerCell(), 0));
      for (Entrant entrant : entrants) {
        Cell cell = new Cell(MILLION, entrant.name, entrant.input.toString());
        if (settings.selects(cell)) {
          all.add(million(cell, entrant.service, settings.workspace()));
        }
      }
      report.tables(all, Report.Answers.ROWS);
    }
  }

  /** Of some tiles, the one with the fewest rows from {@link #LEAST_ROWS} up, and the fullest. */
  private static Map<String, Tile> chooseTiles(Entrant entrant) throws Exception {
    NavigableMap<Long, Tile> byRows = new TreeMap<>();
    for (Tile tile : entrant.input.tiles(12).stream().limit(CANDIDATE_TILES).toList()) {
      Tally rows = Tally.checking();
      entrant.service.getGeoJson(tile).run(rows);
      byRows.put(rows.size(), tile);
    }
    long small = Objects.requireNonNullElse(byRows.ceilingKey(LEAST_ROWS), byRows.lastKey());
    return new TreeMap<>(
        Map.of("full tile", byRows.lastEntry().getValue(), "light tile", byRows.get(small)));
  }

  private static void enter(Entrant entrant, Map<String, Tile> tiles, Stopwatch stopwatch) {
    tiles.forEach(
        (name, tile) -> {
          String row = entrant.input + ", " + name;
          stopwatch.add(
              new Cell(GEOJSON, entrant.name, row), List.of(entrant.service.getGeoJson(tile)));
          stopwatch.add(new Cell(GML, entrant.name, row), List.of(entrant.service.getGml(tile)));
        });
  }

  /** Saves the first million rows to a file, once, and checks the answer by their number. */
  private static Measurement million(Cell cell, Service service, Workspace workspace)
      throws Exception {
    boolean parquet = cell.contender().equals(INLAY);
    Path file = workspace.emptied("download").resolve("rows");
    long start = System.nanoTime();
    try (InputStream answer = service.download(1_000_000, parquet ? "geoparquet" : "json")) {
      Files.copy(answer, file, StandardCopyOption.REPLACE_EXISTING);
    }
    double millis = (System.nanoTime() - start) / 1e6;
    long rows = parquet ? Sql.geometriesIn(file) : jsonRows(file);
    workspace.delete("download");
    return new Measurement(cell, millis, rows, 0);
  }

  private static long jsonRows(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(Math.max(0, Files.size(file) - TAIL_BYTES));
      Matcher returned = RETURNED.matcher(new String(in.readAllBytes(), ISO_8859_1));
      return returned.find() ? Long.parseLong(returned.group(1)) : 0;
    }
  }
}
