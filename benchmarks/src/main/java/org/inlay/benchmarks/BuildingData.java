package org.inlay.benchmarks;

import static org.inlay.benchmarks.Programs.command;
import static org.inlay.benchmarks.Sql.literal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;

/**
 * The buildings in the form that each contender reads. Every peer's copy descends from what {@code
 * inlay partition} wrote, so all hold the same rows in the same order.
 */
record BuildingData(Workspace workspace, int rows) {
  static final String LAYER = "buildings";

  /** Holds every dataset that Inlay prepared, so that they can be rebuilt without the peers. */
  static final String PREPARED = "inlay";

  static final String TENFOLD = "tenfold";

  /** Unsorted files of {@code rows} rows each, as DuckDB writes them by default. */
  List<Path> sources(int files) throws Exception {
    List<Path> sources = new ArrayList<>();
    for (int i = 0; i < files; i++) {
      long first = (long) i * rows;
      sources.add(
          parquet(
              "source-" + i, file -> SourceFiles.write(SourceFiles.BUILDINGS, first, rows, file)));
    }
    return sources;
  }

  Path source() throws Exception {
    return sources(1).get(0);
  }

  Path keyedSource() throws Exception {
    return parquet("keyed", file -> SourceFiles.write(SourceFiles.KEYED_BUILDINGS, 0, rows, file));
  }

  Path inlay() throws Exception {
    return partitioned("default", 1, "", "--lookup", "ref");
  }

  /** Twice the rows, in many files. */
  Path haystack(int files) throws Exception {
    return partitioned("haystack", 2, "", "--lookup", "ref", "--partitions", String.valueOf(files));
  }

  /** Ten times the rows over the same area, prepared in a small heap. */
  Path tenfold() throws Exception {
    return partitioned(TENFOLD, 10, "-Xmx1g");
  }

  /** Runs {@code inlay partition} on the first source files, unless that dataset exists. */
  Path partitioned(String name, int files, String jvmOptions, String... options) throws Exception {
    Workspace.Maker maker =
        directory -> {
          ProcessBuilder command =
              Programs.inlay(
                  "partition", sources(files), "-o", directory.resolve(LAYER), List.of(options));
          command.environment().put("JAVA_OPTS", jvmOptions);
          Programs.run(command);
        };
    return workspace.made(PREPARED + "/" + name, maker).resolve(LAYER);
  }

  void discard(String name) throws IOException {
    workspace.delete(PREPARED + "/" + name);
  }

  /** A native DuckDB table, with each row's box in columns for its zone maps. */
  Path duckDb() throws Exception {
    return file(
        "duckdb",
        "duckdb",
        file -> {
          try (Connection connection = Sql.duckDb(file.toString())) {
            Sql.run(
                connection,
                "CREATE TABLE buildings AS SELECT ref, class, height, updated,"
                    + " ST_AsWKB(geometry) AS geometry, unnest(bbox) FROM "
                    + literal(inlay().resolve("*.parquet")));
          }
        });
  }

  /** The sorted rows as DuckDB writes them by default. */
  Path sorted() throws Exception {
    return parquet(
        "sorted",
        file -> export("ref, class, height, updated, ST_GeomFromWKB(geometry) AS geometry", file));
  }

  /** What {@code GeoDataFrame.to_parquet} makes of a file, with no options. */
  Path throughGeoPandas(Path python, String name, Path input) throws Exception {
    String script =
        "import sys, geopandas; geopandas.read_parquet(sys.argv[1]).to_parquet(sys.argv[2])";
    return parquet(name, file -> Programs.run(command(python, "-c", script, input, file)));
  }

  Postgres postgis() throws Exception {
    Postgres postgres = Postgres.in(workspace).started();
    postgres.load(
        LAYER,
        "fid integer, ref text, class text, height float8, updated timestamp,"
            + " geometry geometry(Polygon, 4326)",
        this::csv,
        "ref",
        "class, height",
        "height",
        "updated");
    return postgres;
  }

  Path shapefile() throws Exception {
    return converted("shapefile", "shp");
  }

  Path geoPackage() throws Exception {
    return converted("geopackage", "gpkg", "-lco", "GEOMETRY_NAME=geometry", "-gt", "unlimited");
  }

  Path flatGeobuf() throws Exception {
    return converted("flatgeobuf", "fgb");
  }

  private Path converted(String name, String extension, String... options) throws Exception {
    List<String> reading =
        List.of("-oo", "GEOM_POSSIBLE_NAMES=geometry", "-select", "ref,class,height,updated");
    List<String> writing = List.of("-nlt", "POLYGON", "-a_srs", "EPSG:4326");
    return file(
        name,
        extension,
        file -> Programs.run(command("ogr2ogr", reading, writing, List.of(options), file, csv())));
  }

  private Path csv() throws Exception {
    return file(
        "csv",
        "csv",
        file -> {
          export("rowid AS fid, ref, class, height, updated, hex(geometry) AS geometry", file);
          Files.writeString(
              file.resolveSibling(LAYER + ".csvt"),
              "Integer,String(16),String(10),Real(6.2),DateTime,String");
        });
  }

  private void export(String columns, Path file) throws Exception {
    Sql.runInDuckDb(
        "ATTACH " + literal(duckDb()) + " AS ordered (READ_ONLY)",
        "COPY (SELECT " + columns + " FROM ordered.buildings) TO " + literal(file));
  }

  private Path parquet(String name, Workspace.Maker maker) throws Exception {
    return file(name, "parquet", maker);
  }

  private Path file(String name, String extension, Workspace.Maker maker) throws Exception {
    return workspace.file(name, LAYER + "." + extension, maker);
  }
}
