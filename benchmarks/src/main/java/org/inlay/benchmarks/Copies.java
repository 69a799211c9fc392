package org.inlay.benchmarks;

import static org.inlay.benchmarks.Programs.command;
import static org.inlay.benchmarks.Sql.literal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.inlay.testkit.Postgres;

/**
 * Loads one benchmark input into each contender's own format, such as a PostGIS table or a
 * Shapefile. Every peer's copy descends from what {@code inlay partition} wrote, so all hold the
 * same rows in the same order.
 */
record Copies(Input input, Settings settings) {
  /** Holds every dataset that Inlay prepared, so that they can be rebuilt without the peers. */
  static final String PREPARED = "inlay";

  static final String POSTGIS_STORE = "PostGIS store";
  static final String SHAPEFILE = "Shapefile store";
  static final String GEOPACKAGE = "GeoPackage store";

  Path inlay() throws Exception {
    List<?> options = input == Input.BUILDINGS ? List.of("--lookup", "ref") : layout();
    return prepared("default", () -> List.of(input.source(settings), options), "");
  }

  /** The options of {@code inlay partition} that decide the files. */
  List<?> layout() {
    return input == Input.FILES ? List.of("--partitions", Input.smallFiles(settings)) : List.of();
  }

  /** Runs {@code inlay partition}, unless that dataset exists. */
  Path prepared(String name, Callable<List<?>> arguments, String jvmOptions) throws Exception {
    Workspace.Maker maker =
        directory -> {
          ProcessBuilder command =
              Programs.inlay("partition", arguments.call(), "-o", directory.resolve(layer()));
          command.environment().put("JAVA_OPTS", jvmOptions);
          Programs.run(command);
        };
    return settings.workspace().made(PREPARED + "/" + folder(name), maker).resolve(layer());
  }

  void discard(String name) throws IOException {
    settings.workspace().delete(PREPARED + "/" + folder(name));
  }

  Path keyedSource() throws Exception {
    return file("keyed", "parquet", file -> SourceFiles.writeKeyed(input.source(settings), file));
  }

  /** The parameters of GeoTools' own stores that can hold the input, by contender. */
  Map<String, Callable<Map<String, String>>> stores(boolean looseBox, Report report)
      throws IOException {
    Map<String, Callable<Map<String, String>>> stores = new LinkedHashMap<>();
    if (report.hasGeoServer() && report.hasGdal()) {
      // A Shapefile has no room for JSON, and its store takes minutes over the largest polygons.
      if (input != Input.NESTED && input != Input.LAND) {
        stores.put(SHAPEFILE, () -> Store.shapefile(shapefile()));
      }
      stores.put(GEOPACKAGE, () -> Store.geoPackage(geoPackage()));
      if (report.hasFlatGeobufStore()) {
        stores.put("FlatGeobuf store", () -> Map.of("url", flatGeobuf().toUri().toString()));
      }
    }
    if (report.hasGeoServer() && report.hasPostgis()) {
      stores.put(POSTGIS_STORE, () -> postgis(looseBox));
    }
    return stores;
  }

  Map<String, String> postgis(boolean looseBox) throws Exception {
    Postgres postgres = settings.workspace().postgres();
    postgres.load(
        layer(),
        "fid integer, %s, geometry geometry(%s, 4326)"
            .formatted(input.list(a -> a.column() + " " + a.kind().inPostgres), input.geometryType),
        this::csv,
        input == Input.BUILDINGS
            ? List.of("ref", "class, height", "height", "updated")
            : List.of());
    return postgres.parameters(looseBox);
  }

  Path flatGeobuf() throws Exception {
    return file("flatgeobuf", "fgb", this::convert);
  }

  private Path geoPackage() throws Exception {
    return file(
        "geopackage",
        "gpkg",
        file -> convert(file, "-lco", "GEOMETRY_NAME=geometry", "-gt", "unlimited"));
  }

  private Path shapefile() throws Exception {
    return file(
        "shapefile",
        "shp",
        file -> {
          convert(file, "-lco", "ENCODING=UTF-8", "-lco", "RESIZE=YES");
          Programs.run(Programs.java(List.of(), ShapefileIndex.class, file, layer()));
        });
  }

  /** GeoTools writes a Shapefile's spatial index on the first read, which belongs to loading. */
  static final class ShapefileIndex {
    private ShapefileIndex() {}

    public static void main(String[] arguments) throws Exception {
      Store store = Store.open(Store.shapefile(Path.of(arguments[0])), arguments[1]);
      store.tiles().read(Tile.onBuildings(18, 1).get(0).degrees(), false, feature -> {});
      System.exit(0);
    }
  }

  private void convert(Path file, String... options) throws Exception {
    Programs.run(
        command(
            List.of("ogr2ogr", "--config", "OGR_CSV_MAX_LINE_SIZE", "-1"),
            List.of("-oo", "GEOM_POSSIBLE_NAMES=geometry", "-oo", "EMPTY_STRING_AS_NULL=YES"),
            List.of("-select", input.list(Attribute::column)),
            List.of("-nlt", input.geometryType, "-a_srs", "EPSG:4326"),
            List.of(options),
            List.of(file, csv())));
  }

  private Path csv() throws Exception {
    return file(
        "csv",
        "csv",
        file -> {
          export(
              "row_number() OVER () - 1 AS fid, %s, hex(ST_AsWKB(geometry)) AS geometry"
                  .formatted(input.list(Attribute::fromParquet)),
              file);
          Files.writeString(
              file.resolveSibling(layer() + ".csvt"),
              "Integer," + input.list(a -> a.kind().inGdal).replace(" ", "") + ",String");
        });
  }

  /** Writes columns of the prepared rows, in their order. */
  void export(String columns, Path file) throws Exception {
    Sql.runInDuckDb(
        "COPY (SELECT %s FROM %s) TO %s"
            .formatted(columns, literal(inlay().resolve("*.parquet")), literal(file)));
  }

  Path file(String name, String extension, Workspace.Maker maker) throws Exception {
    return settings.workspace().file(folder(name), layer() + "." + extension, maker);
  }

  private String folder(String name) {
    return input == Input.BUILDINGS ? name : input + "-" + name;
  }

  String layer() {
    return input.toString();
  }
}
