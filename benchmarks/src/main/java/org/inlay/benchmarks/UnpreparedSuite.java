package org.inlay.benchmarks;

import static org.inlay.benchmarks.Report.INLAY;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** A tile from a file as other tools write it: no covering, no page index and no sidecar. */
final class UnpreparedSuite extends ForkedSuite {
  /** Few, because DuckDB reads the whole file for each. */
  private static final List<Tile> TILES = Tile.onBuildings(14, 4);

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
    List<Contender> all = new ArrayList<>();
    files.forEach(
        (column, file) -> {
          all.add(contender(INLAY, column, () -> Store.open(Store.inlay(file.call())).tiles()));
          all.add(contender("DuckDB", column, () -> Database.duckDbTiles(file.call())));
        });
    return all;
  }

  private static Contender contender(String name, String column, Callable<TileReader> opener) {
    return new Contender(
        name,
        cells ->
            cells.add(
                "Unprepared file, ms a z14 tile", column, opener.call().requests(TILES, false)));
  }

  @Override
  void report(List<Measurement> measurements, Settings settings, Report report) {
    report.tables(measurements, Report.Answers.ROWS);
    List<String> firstTiles =
        measurements.stream()
            .filter(measurement -> measurement.cell().contender().equals(INLAY))
            .map(measurement -> Report.whole(measurement.firstMillis()))
            .toList();
    if (!firstTiles.isEmpty()) {
      report.paragraph(
          "Inlay's first tile after a start took %s ms.", String.join("; ", firstTiles));
    }
  }
}
