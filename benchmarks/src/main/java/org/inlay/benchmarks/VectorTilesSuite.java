package org.inlay.benchmarks;

import static org.inlay.benchmarks.Report.INLAY;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.inlay.scratch.ScratchGeoServer;

/**
 * Vector tiles with all attributes, as a client of GeoServer gets them from Inlay. The peers are
 * {@code ST_AsMVT}, timed at the database, and GeoServer's own extension on each of its stores.
 */
final class VectorTilesSuite implements Suite {
  static final String BESIDE_POSTGIS = "Vector tile, beside ST_AsMVT at the database, ms";
  static final String BESIDE_EXTENSION = "Vector tile, beside GeoServer's extension, ms";

  private static final String ST_AS_MVT = "ST_AsMVT";

  private static final List<Integer> ZOOMS = List.of(8, 10, 12, 14);
  private static final int CLOSEST = 16;
  private static final int TILES = 4;

  /** GeoServer's code for a request is compiled only after some thousands of them. */
  private static final int WARM_UP_FACTOR = 150;

  /** Further out, Inlay merges rows, and the peers drop those that rounding erases. */
  private static final Report.Answers FEATURES =
      new Report.Answers(
          "Features",
          (inlay, peer) ->
              peer.cell().row().matches(".*z1[46]")
                  ? Math.max(inlay.size(), peer.size()) <= 1.5 * Math.min(inlay.size(), peer.size())
                  : inlay.size() > 0);

  @Override
  public void run(Settings settings, Report report) throws Exception {
    List<Input> inputs = Input.IN_TOWNS.stream().filter(settings.inputs()::contains).toList();
    if (!report.hasGeoServer() || inputs.isEmpty()) {
      return;
    }
    boolean extension =
        report.requires(
            Programs.geoServerJars().stream().anyMatch(jar -> jar.contains("java-vector-tile")),
            "other stores' vector tiles",
            "the vector tiles extension in GeoServer");
    boolean postgis = report.hasPostgis() && settings.selects(ST_AS_MVT);
    for (Input input : inputs) {
      stores(input, extension, settings, report);
      if (postgis) {
        settings.copies(input).postgis(true);
      }
    }
    if (settings.loadOnly()) {
      return;
    }
    try (ScratchGeoServer server = ServersSuite.start(settings)) {
      report.paragraph("GeoServer %s.", server.rest().version());
      Stopwatch stopwatch = new Stopwatch(settings);
      List<Request> warmUp = new ArrayList<>();
      for (Input input : inputs) {
        for (var store : stores(input, extension, settings, report).entrySet()) {
          String name = input.toString() + warmUp.size();
          Service service = ServersSuite.publish(server, name, input.toString(), store.getValue());
          List<Request> closest =
              tiles(input, CLOSEST).stream().map(service::getVectorTile).toList();
          stopwatch.add(new Cell(BESIDE_EXTENSION, store.getKey(), input.at(CLOSEST)), closest);
          warmUp.addAll(closest);
          for (int zoom : store.getKey().equals(INLAY) ? ZOOMS : List.<Integer>of()) {
            List<Request> far = tiles(input, zoom).stream().map(service::getVectorTile).toList();
            stopwatch.add(new Cell(BESIDE_POSTGIS, INLAY, input.at(zoom)), far);
            warmUp.add(far.get(0));
          }
        }
        if (postgis) {
          enterPostgis(input, settings, stopwatch);
        }
      }
      Stopwatch.repeat(warmUp, WARM_UP_FACTOR * settings.secondsPerCell());
      report.tables(stopwatch.measure(settings.secondsPerCell(), 0), FEATURES);
    }
  }

  private static Map<String, Map<String, String>> stores(
      Input input, boolean extension, Settings settings, Report report) throws Exception {
    return extension
        ? ServersSuite.stores(input, false, settings, report)
        : Map.of(INLAY, Store.inlay(settings.copies(input).inlay()));
  }

  private static List<Tile> tiles(Input input, int zoom) {
    return input.tiles(zoom).stream().limit(TILES).toList();
  }

  /** The query is the one that tile servers send, with Inlay's buffer of 64 units. */
  private static void enterPostgis(Input input, Settings settings, Stopwatch stopwatch)
      throws Exception {
    Database database = Database.postgis(settings.copies(input).postgis(true), input);
    String columns =
        input.list(a -> a.column() + (a.kind() == Attribute.Kind.JSON ? "::text" : ""));
    for (int zoom : ZOOMS) {
      List<Request> requests = new ArrayList<>();
      for (Tile tile : tiles(input, zoom)) {
        String sql =
            """
            SELECT ST_AsMVT(t, '%1$s', 4096, 'g', 'fid') FROM (
              SELECT fid, %2$s,
                ST_AsMVTGeom(ST_Transform(geometry, 3857), ST_TileEnvelope(%3$s), 4096, 64) AS g
              FROM %1$s
              WHERE geometry && ST_Transform(ST_TileEnvelope(%3$s, margin => 1 / 64.0), 4326)) t"""
                .formatted(input, columns, zoom + ", " + tile.x() + ", " + tile.y());
        requests.add(tally -> tally.addVectorTile(database.bytes(sql)));
      }
      stopwatch.add(new Cell(BESIDE_POSTGIS, ST_AS_MVT, input.at(zoom)), requests);
    }
  }
}
