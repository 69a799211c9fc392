package org.inlay.benchmarks;

import static org.inlay.benchmarks.Report.INLAY;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Reading the features of a map tile. */
final class TilesSuite extends ForkedSuite {
  static final String GEOMETRY = "Geometry only, ms a tile";
  static final String ATTRIBUTES = "All attributes, ms a tile";
  static final String SHARED = "Geometry only, " + Stopwatch.CLIENTS + " clients, ms a tile";
  static final String FIRST = "First tile in a new JVM, ms";
  static final String CACHE_OFF = "Inlay, cache off";

  interface Opener {
    TileReader open(Map<String, String> data) throws Exception;
  }

  @Override
  List<Contender> contenders(Settings settings, Report report) throws IOException {
    List<Contender> all = new ArrayList<>();
    for (Input input : settings.inputs()) {
      Copies copies = settings.copies(input);
      Opener store = data -> Store.open(data, copies.layer()).tiles();
      Callable<Map<String, String>> inlay = () -> Store.inlay(copies.inlay());
      all.add(contender(INLAY, input, inlay, store));
      all.add(
          new Contender(
              CACHE_OFF,
              List.of("-Dinlay.cache.bytes=0"),
              inlay,
              (data, stopwatch) -> enter(GEOMETRY, CACHE_OFF, input, store.open(data), stopwatch)));
      copies.stores(true, report).forEach((n, data) -> all.add(contender(n, input, data, store)));
      if (report.hasPostgis()) {
        Opener jdbc = data -> Database.postgisTiles(data, input);
        all.add(contender(Database.POSTGIS, input, () -> copies.postgis(true), jdbc));
      }
      if (report.hasGdal()) {
        Opener library = data -> new FlatGeobufTiles(path(data), input);
        all.add(contender("FlatGeobuf library", input, at(copies::flatGeobuf), library));
      }
      Opener duckDb = data -> Database.duckDbTiles(path(data), input);
      all.add(contender(Database.DUCKDB, input, at(copies::inlay), duckDb));
    }
    return all;
  }

  private static Contender contender(
      String name, Input input, Callable<Map<String, String>> location, Opener opener) {
    Entry entry =
        (data, stopwatch) -> {
          String typical = input.at(input.typicalZoom());
          List<Tile> tiles = input.tiles(input.typicalZoom());
          TileReader reader =
              openTimed(() -> opener.open(data), tiles, new Cell(FIRST, name, typical), stopwatch);
          if (input == Input.FILES && name.equals(Database.DUCKDB)) {
            // It opens every file for each tile, which takes seconds.
            stopwatch.add(new Cell(GEOMETRY, name, typical), reader.requests(tiles, false));
            return;
          }
          enter(GEOMETRY, name, input, reader, stopwatch);
          enter(ATTRIBUTES, name, input, reader, stopwatch);
          stopwatch.add(
              new Cell(SHARED, name, typical), reader.requests(tiles, false), Stopwatch.CLIENTS);
        };
    return new Contender(name, location, entry);
  }

  private static void enter(
      String table, String name, Input input, TileReader reader, Stopwatch stopwatch) {
    for (int zoom : input.zooms) {
      List<Request> requests = reader.requests(input.tiles(zoom), table.equals(ATTRIBUTES));
      stopwatch.add(new Cell(table, name, input.at(zoom)), requests);
    }
  }

  /** Times the opening together with the first of the tiles. */
  static TileReader openTimed(
      Callable<TileReader> opener, List<Tile> tiles, Cell cell, Stopwatch stopwatch)
      throws Exception {
    long start = System.nanoTime();
    TileReader reader = opener.call();
    reader.requests(tiles, false).get(0).run(Tally.timing());
    stopwatch.note(cell, (System.nanoTime() - start) / 1e6);
    return reader;
  }
}
