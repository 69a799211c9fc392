package org.inlay.benchmarks;

import static org.inlay.benchmarks.Report.INLAY;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.inlay.scratch.ScratchGeoServer;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

/** GetMap and GetFeature over HTTP: every store in one GeoServer, and the preview server. */
final class ServersSuite implements Suite {
  static final String FIRST_MAPS = "First GetMap of a layer, ms";
  static final String GEOJSON = "GetFeature as GeoJSON, ms";
  static final String GML = "GetFeature as GML, ms";
  static final String PREVIEW = "Inlay, preview server";

  private static final String TENFOLD = "Inlay, ten times as dense";
  static final String WORKSPACE = "bench";
  private static final int FEATURE_TILES = 4;

  /** The server warms up during the earlier half of the passes. */
  private static final int TIME_FACTOR = 2;

  private static final int WARM_UP_FACTOR = 40;
  private static final int NEUTRAL_SHAPES = 2000;

  private record Entrant(Input input, String name, Service maps, Service features) {}

  @Override
  public void run(Settings settings, Report report) throws Exception {
    if (!report.hasGeoServer()) {
      return;
    }
    List<Path> datasets = new ArrayList<>();
    for (Input input : settings.inputs()) {
      datasets.add(settings.copies(input).inlay());
      stores(input, true, settings, report);
    }
    if (settings.loadOnly()) {
      return;
    }
    try (ScratchGeoServer geoServer = start(settings);
        PreviewProcess preview = new PreviewProcess(datasets, settings)) {
      report.paragraph("GeoServer %s.", geoServer.rest().version());
      List<Entrant> entrants = new ArrayList<>();
      for (Input input : settings.inputs()) {
        entrants.addAll(publish(input, geoServer, settings, report));
        if (settings.selects(PREVIEW)) {
          entrants.add(new Entrant(input, PREVIEW, preview.layer(input), preview.layer(input)));
        }
      }
      restart(geoServer, settings);
      Stopwatch stopwatch = new Stopwatch(settings);
      for (Entrant entrant : entrants) {
        enter(entrant, stopwatch);
      }
      List<Measurement> all = stopwatch.measure(TIME_FACTOR * settings.secondsPerCell(), 0);
      List<Measurement> maps = matching(all, "GetMap");
      report.tables(maps, Report.Answers.PICTURES);
      report.tables(MapCases.aboveEmpty(maps), Report.Answers.PICTURES);
      report.tables(matching(all, "GetFeature"), Report.Answers.ROWS);
    }
  }

  static ScratchGeoServer start(Settings settings) throws IOException {
    return ScratchGeoServer.start(
        ScratchGeoServer.homeForTests().orElseThrow(),
        List.of(ScratchGeoServer.pluginJar(Programs.root())),
        0,
        settings.measuredJvmOptions());
  }

  private static List<Measurement> matching(List<Measurement> all, String request) {
    return all.stream().filter(found -> found.cell().table().contains(request)).toList();
  }

  /** For maps, PostGIS tests only boxes, and there is a denser copy of the buildings. */
  static Map<String, Map<String, String>> stores(
      Input input, boolean forMaps, Settings settings, Report report) throws Exception {
    Copies copies = settings.copies(input);
    Map<String, Callable<Map<String, String>>> all = new LinkedHashMap<>();
    all.put(INLAY, () -> Store.inlay(copies.inlay()));
    if (forMaps && input == Input.BUILDINGS) {
      all.put(TENFOLD, () -> Store.inlay(settings.buildings().tenfold()));
    }
    all.putAll(copies.stores(forMaps, report));
    Map<String, Map<String, String>> selected = new LinkedHashMap<>();
    for (var store : all.entrySet()) {
      if (settings.selects(store.getKey())) {
        selected.put(store.getKey(), store.getValue().call());
      }
    }
    return selected;
  }

  /** PostGIS gets two layers, since a loose box suits maps but gives WFS too many features. */
  private static List<Entrant> publish(
      Input input, ScratchGeoServer server, Settings settings, Report report) throws Exception {
    Map<String, Map<String, String>> exact = stores(input, false, settings, report);
    List<Entrant> entrants = new ArrayList<>();
    for (var store : stores(input, true, settings, report).entrySet()) {
      String name = input.toString() + entrants.size();
      Service maps = publish(server, name, input.toString(), store.getValue());
      Map<String, String> forFeatures = exact.getOrDefault(store.getKey(), store.getValue());
      Service features =
          forFeatures.equals(store.getValue())
              ? maps
              : publish(server, name + "exact", input.toString(), forFeatures);
      entrants.add(new Entrant(input, store.getKey(), maps, features));
    }
    if (input.isTown() && !entrants.isEmpty()) {
      MapCases cases = new MapCases(input);
      server.rest().putStyle(WORKSPACE, cases.style(), cases.sld());
    }
    return entrants;
  }

  static Service publish(
      ScratchGeoServer server, String name, String nativeName, Map<String, String> store)
      throws IOException {
    server.rest().putStore(WORKSPACE, name, store);
    Map<String, ?> layer = Map.of("nativeName", nativeName, "srs", "EPSG:4326");
    server.rest().putLayer(WORKSPACE, name, name, layer);
    return new Service(server.url() + "/" + WORKSPACE, name);
  }

  /**
   * Publishing opened the stores, and a restart closes them. Maps of layers that are no contender's
   * then get the renderer compiled, so that the first contender does not pay for all.
   */
  private static void restart(ScratchGeoServer server, Settings settings) throws Exception {
    Path directory = settings.workspace().emptied("results");
    Tile tile = Tile.onBuildings(12, 1).get(0);
    List<Request> maps = new ArrayList<>();
    for (UnaryOperator<Geometry> kind :
        List.<UnaryOperator<Geometry>>of(
            shape -> shape,
            shape -> shape.getFactory().createLineString(shape.getCoordinates()),
            Geometry::getCentroid)) {
      String name = "neutral" + maps.size();
      Files.write(directory.resolve(name + ".properties"), shapes(tile.degrees(), kind));
      Service layer = publish(server, name, name, Map.of("directory", directory.toString()));
      maps.add(layer.getMap(tile, "", 256));
    }
    server.restart();
    Stopwatch.repeat(maps, WARM_UP_FACTOR * settings.secondsPerCell());
  }

  /** A file for GeoTools' property store, with small shapes scattered over a box. */
  private static List<String> shapes(Envelope box, UnaryOperator<Geometry> kind) {
    SplittableRandom random = new SplittableRandom(0);
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < NEUTRAL_SHAPES; i++) {
      Coordinate centre =
          new Coordinate(
              random.nextDouble(box.getMinX(), box.getMaxX()),
              random.nextDouble(box.getMinY(), box.getMaxY()));
      double radius = random.nextDouble(box.getWidth() / 1000, box.getWidth() / 100);
      Geometry shape = kind.apply(new GeometryFactory().createPoint(centre).buffer(radius, 2));
      if (lines.isEmpty()) {
        lines.add("_=geometry:" + shape.getGeometryType() + ":srid=4326");
      }
      lines.add("shape." + i + "=" + shape.toText());
    }
    return lines;
  }

  private static void enter(Entrant entrant, Stopwatch stopwatch) throws Exception {
    Input input = entrant.input();
    String name = entrant.name();
    Service maps = entrant.maps();
    MapCases cases = new MapCases(input);
    if (name.equals(TENFOLD)) {
      int zoom = input.overviewZooms.get(0);
      Cell cell = new Cell(MapCases.MAPS, INLAY, input.at(zoom) + ", ten times as dense");
      stopwatch.add(cell, cases.tiles(maps, zoom));
      return;
    }
    Cell first = new Cell(FIRST_MAPS, name, input.at(input.typicalZoom()));
    stopwatch.once(first, cases.tiles(maps, input.typicalZoom()).get(0));
    cases.enter(name, maps, !name.equals(PREVIEW), stopwatch);
    Service features = entrant.features();
    for (int zoom : input.zooms) {
      String row = input.at(zoom);
      List<Tile> tiles = input.tiles(zoom).stream().limit(FEATURE_TILES).toList();
      stopwatch.add(
          new Cell(GEOJSON, name, row), tiles.stream().map(features::getGeoJson).toList());
      stopwatch.add(new Cell(GML, name, row), tiles.stream().map(features::getGml).toList());
    }
  }
}
