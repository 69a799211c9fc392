package org.inlay.benchmarks;

import static org.inlay.benchmarks.BuildingData.LAYER;
import static org.inlay.benchmarks.Database.DUCKDB;
import static org.inlay.benchmarks.Database.duckDbTilesWithoutBoxes;
import static org.inlay.benchmarks.Report.INLAY;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.inlay.benchmarks.Buildings.Building;

/** A tile from a file as other tools write it: no covering, no page index and no sidecar. */
final class UnpreparedSuite extends ForkedSuite {
  static final String TABLE = "Unprepared file, ms a z14 tile";

  /** Few, because DuckDB reads the whole file for each. */
  private static final int TILES = 4;

  private static final int SMALL_ROWS = 500;

  @Override
  List<Contender> contenders(Settings settings, Report report) {
    BuildingData data = settings.buildings();
    Map<String, Callable<Path>> files = new LinkedHashMap<>();
    files.put("DuckDB's, sorted", data::sorted);
    files.put("DuckDB's, unsorted", data::source);
    Path python = settings.python();
    report.requires(python != null, "files written by GeoPandas", "--python");
    if (python != null) {
      files.put(
          "GeoPandas', sorted",
          () -> data.throughGeoPandas(python, "geopandas-sorted", data.sorted()));
      files.put(
          "GeoPandas', unsorted",
          () -> data.throughGeoPandas(python, "geopandas-unsorted", data.source()));
    }
    Map<String, TilesSuite.Opener> openers = new LinkedHashMap<>();
    openers.put(INLAY, at -> Store.open(Store.inlay(path(at)), LAYER).tiles());
    openers.put(DUCKDB, at -> duckDbTilesWithoutBoxes(path(at)));
    Callable<Path> small =
        () ->
            data.copies()
                .file(
                    "small",
                    "parquet",
                    file -> Buildings.write(0, SMALL_ROWS, Building::outline, file));
    List<Contender> all = new ArrayList<>();
    for (var file : files.entrySet()) {
      openers.forEach(
          (name, opener) -> {
            all.add(contender(name, file.getKey(), file.getValue(), opener));
            all.add(afterSmallFile(name, file.getKey(), file.getValue(), small, opener));
          });
    }
    return all;
  }

  /** As in a running server, the libraries are loaded, but little is compiled. */
  private static Contender afterSmallFile(
      String name,
      String row,
      Callable<Path> file,
      Callable<Path> small,
      TilesSuite.Opener opener) {
    return new Contender(
        name,
        () -> Map.of("path", file.call().toString(), "small", small.call().toString()),
        (data, stopwatch) -> {
          List<Tile> tiles = Tile.onBuildings(14, TILES);
          TileReader other = opener.open(Map.of("path", data.get("small")));
          other.requests(tiles, false).get(0).run(Tally.timing());
          Cell first = new Cell(TABLE, name, row + ": first after a small file");
          TilesSuite.openTimed(() -> opener.open(data), tiles, first, stopwatch);
        });
  }

  private static Contender contender(
      String name, String row, Callable<Path> file, TilesSuite.Opener opener) {
    return new Contender(
        name,
        at(file),
        (data, stopwatch) -> {
          List<Tile> tiles = Tile.onBuildings(14, TILES);
          Cell first = new Cell(TABLE, name, row + ": first in a new JVM");
          TileReader reader =
              TilesSuite.openTimed(() -> opener.open(data), tiles, first, stopwatch);
          stopwatch.add(new Cell(TABLE, name, row), reader.requests(tiles, false));
        });
  }
}
