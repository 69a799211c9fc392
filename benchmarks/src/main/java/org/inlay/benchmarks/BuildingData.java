package org.inlay.benchmarks;

import static org.inlay.benchmarks.Programs.command;
import static org.inlay.benchmarks.Sql.literal;

import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import org.inlay.benchmarks.Buildings.Building;
import org.locationtech.jts.geom.util.AffineTransformation;

/**
 * Makes the variants of the synthetic buildings that only some suites need: more rows, many files,
 * and other writers' output.
 */
record BuildingData(Copies copies, int rows) {
  static final String LAYER = Input.BUILDINGS.toString();
  static final String TENFOLD = "tenfold";

  /** Unsorted files of {@code rows} rows each, as DuckDB writes them by default. */
  List<Path> sources(int files) throws Exception {
    List<Path> sources = new ArrayList<>();
    for (int i = 0; i < files; i++) {
      long first = (long) i * rows;
      sources.add(
          parquet("source-" + i, file -> Buildings.write(first, rows, Building::outline, file)));
    }
    return sources;
  }

  Path source() throws Exception {
    return sources(1).get(0);
  }

  /** Twice the rows, in many files. */
  Path haystack(int files) throws Exception {
    return copies.prepared(
        "haystack", () -> List.of(sources(2), "--lookup", "ref", "--partitions", files), "");
  }

  /** Ten times the rows over the same area, prepared in a small heap. */
  Path tenfold() throws Exception {
    return copies.prepared(TENFOLD, () -> sources(10), "-Xmx1g");
  }

  /** A fifth of the rows in each of some areas, of which the first is the usual one. */
  Path inAreas(int areas) throws Exception {
    List<Path> sources = new ArrayList<>();
    for (int i = 0; i < areas; i++) {
      long first = (long) i * (rows / 5);
      var east = AffineTransformation.translationInstance(i * Buildings.AREA.getWidth(), 0);
      sources.add(
          parquet(
              "area-" + i,
              file -> Buildings.write(first, rows / 5, b -> east.transform(b.outline()), file)));
    }
    return copies.prepared("areas-" + areas, () -> sources, "");
  }

  /** A native DuckDB table. */
  Path duckDb() throws Exception {
    return copies.file(
        "duckdb",
        "duckdb",
        file -> {
          try (Connection connection = Sql.duckDb(file.toString())) {
            Sql.run(connection, "CREATE TABLE buildings AS FROM " + literal(sorted()));
          }
        });
  }

  /** The sorted rows as DuckDB writes them by default. */
  Path sorted() throws Exception {
    return parquet("sorted", file -> copies.export("* EXCLUDE bbox", file));
  }

  /** What {@code GeoDataFrame.to_parquet} makes of a file, with no options. */
  Path throughGeoPandas(Path python, String name, Path input) throws Exception {
    String script =
        "import sys, geopandas; geopandas.read_parquet(sys.argv[1]).to_parquet(sys.argv[2])";
    return parquet(name, file -> Programs.run(command(python, "-c", script, input, file)));
  }

  private Path parquet(String name, Workspace.Maker maker) throws Exception {
    return copies.file(name, "parquet", maker);
  }
}
