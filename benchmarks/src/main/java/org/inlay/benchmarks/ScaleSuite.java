package org.inlay.benchmarks;

import static org.inlay.benchmarks.BuildingData.LAYER;
import static org.inlay.benchmarks.Report.INLAY;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.inlay.core.sidecar.Sidecar;
import org.inlay.scratch.ScratchGeoServer;
import org.locationtech.jts.geom.util.AffineTransformation;

/**
 * Inlay against itself, through GeoServer: the same tiles when 99 times as many rows lie on other
 * continents, and maps of the whole world.
 */
final class ScaleSuite implements Suite {
  private static final String TILES = "The same tiles, ms";
  private static final String WORLD = "The whole world, ms";
  private static final String HUNDREDFOLD = "100 times the rows";
  private static final String FIRST = ", first";
  private static final String INDEX = "_index.json";
  private static final int LINKS = 33;
  private static final int WARM_UP_FACTOR = 200;

  /** These move the buildings to Siberia, the Amazon and Australia. */
  private static final List<AffineTransformation> MOVES =
      List.of(
          AffineTransformation.translationInstance(90, 12),
          AffineTransformation.translationInstance(-70, -52),
          AffineTransformation.translationInstance(130, -78));

  private static final Report.Answers NOT_BLANK =
      new Report.Answers(
          "Pixels or features",
          (unused, map) -> map.size() > 0 || map.cell().row().endsWith(FIRST));

  @Override
  public void run(Settings settings, Report report) throws Exception {
    if (!report.hasGeoServer()) {
      return;
    }
    Map<String, Path> datasets = new LinkedHashMap<>();
    datasets.put(INLAY, settings.copies(Input.BUILDINGS).inlay());
    datasets.put(HUNDREDFOLD, hundredfold(settings));
    if (settings.loadOnly()) {
      return;
    }
    report.paragraph(
        "Of the %,d rows, %,d are distinct: the usual buildings, and as many in each of %d other"
            + " areas, whose files and overviews are each there %d times as hard links, under one"
            + " index that the benchmark joins. Inlay opens, reads and caches every link as a file"
            + " of its own. But the operating system caches only the distinct bytes, and repeated"
            + " rows fall on pixels that are painted already, which spares a world map some work"
            + " and a categorised one much.",
        (1 + (long) MOVES.size() * LINKS) * settings.rows(),
        (1L + MOVES.size()) * settings.rows(),
        MOVES.size(),
        LINKS);
    try (ScratchGeoServer server = ServersSuite.start(settings)) {
      MapCases cases = new MapCases(Input.BUILDINGS);
      Stopwatch tiles = new Stopwatch(settings);
      Map<Cell, Request> worlds = new LinkedHashMap<>();
      List<Request> warmUp = new ArrayList<>();
      for (var dataset : datasets.entrySet()) {
        String name = dataset.getKey();
        Service layer =
            ServersSuite.publish(
                server, LAYER + warmUp.size(), LAYER, Store.inlay(dataset.getValue()));
        for (int zoom : MapCases.TOWN_ZOOMS) {
          tiles.add(new Cell(TILES, name, "z" + zoom), cases.tiles(layer, zoom));
          warmUp.addAll(cases.tiles(layer, zoom));
        }
        worldMaps(layer, cases.style())
            .forEach((row, map) -> worlds.put(new Cell(WORLD, name, row), map));
      }
      server.rest().putStyle(ServersSuite.WORKSPACE, cases.style(), cases.sld());
      Stopwatch.repeat(warmUp, WARM_UP_FACTOR * settings.secondsPerCell());
      report.tables(tiles.measure(settings.secondsPerCell(), 0), Report.Answers.ROWS);
      report.tables(measure(worlds, settings), NOT_BLANK);
    }
  }

  private static Map<String, Request> worldMaps(Service layer, String categorised) {
    Tile world = new Tile(0, 0, 0);
    Map<String, Request> maps = new LinkedHashMap<>();
    maps.put("EPSG:4326, 1,024 px", layer.getWorld("", 1024));
    maps.put("z0", layer.getMap(world, "", 256));
    maps.put("EPSG:3857, 1,024 px", layer.getMap("EPSG:3857", world.metres(), "", 1024));
    maps.put("z0, vector tile", layer.getVectorTile(world));
    maps.put("EPSG:4326, 1,024 px, categorised", layer.getWorld(categorised, 1024));
    return maps;
  }

  /** A first map finds in the cache only what the tiles and the maps before it have left. */
  private static List<Measurement> measure(Map<Cell, Request> maps, Settings settings)
      throws Exception {
    List<Measurement> all = new ArrayList<>();
    for (var map : maps.entrySet()) {
      Cell cell = map.getKey();
      if (settings.selects(cell)) {
        Stopwatch stopwatch = new Stopwatch(settings);
        stopwatch.once(new Cell(WORLD, cell.contender(), cell.row() + FIRST), map.getValue());
        stopwatch.add(cell, List.of(map.getValue()));
        all.addAll(stopwatch.measure(settings.secondsPerCell(), 0));
      }
    }
    return all;
  }

  /** The index lists each link with the entry of its original, and has no lookup. */
  private static Path hundredfold(Settings settings) throws Exception {
    Path home = settings.copies(Input.BUILDINGS).inlay();
    Workspace.Maker maker =
        directory -> {
          Path dataset = directory.resolve(LAYER);
          Files.createDirectories(dataset.resolve(Sidecar.FOLDER));
          ObjectNode index = indexOf(home).without(List.of("lookups", "checksum"));
          ArrayNode files = index.putArray("files");
          for (int copy = 0; copy <= MOVES.size() * LINKS; copy++) {
            Path original = copy == 0 ? home : moved(copy % MOVES.size(), settings);
            for (JsonNode file : indexOf(original).get("files")) {
              long firstId = file.get("first_id").asLong() + (long) copy * settings.rows();
              files.add(((ObjectNode) file).put("first_id", firstId));
              link((ObjectNode) file, copy, original, dataset);
              if (file.get("sidecar") instanceof ObjectNode sidecar) {
                link(sidecar, copy, original, dataset);
              }
            }
          }
          Files.writeString(dataset.resolve(INDEX), index.toString());
        };
    return settings.workspace().made(Copies.PREPARED + "/hundredfold", maker).resolve(LAYER);
  }

  /** As many buildings again, prepared on their own. The unsorted file is not kept. */
  private static Path moved(int area, Settings settings) throws Exception {
    Copies copies = settings.copies(Input.BUILDINGS);
    String name = "moved-" + area;
    long rows = settings.rows();
    Workspace.Maker source =
        file ->
            Buildings.write(
                (area + 1) * rows, rows, b -> MOVES.get(area).transform(b.outline()), file);
    Path dataset = copies.prepared(name, () -> List.of(copies.file(name, "parquet", source)), "");
    settings.workspace().delete(name);
    return dataset;
  }

  private static ObjectNode indexOf(Path dataset) throws IOException {
    return (ObjectNode) new ObjectMapper().readTree(dataset.resolve(INDEX).toFile());
  }

  /** Links the data file or the sidecar that an entry names, and gives the entry the new name. */
  private static void link(ObjectNode entry, int copy, Path from, Path into) throws IOException {
    Path name = Path.of(entry.get("file").asText());
    Path renamed = name.resolveSibling("%02d-%s".formatted(copy, name.getFileName()));
    Files.createLink(into.resolve(renamed), from.resolve(name));
    entry.put("file", renamed.toString());
  }
}
