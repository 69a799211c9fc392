package org.inlay.benchmarks;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.inlay.benchmarks.Buildings.Building;
import org.locationtech.jts.geom.Coordinate;

/** The datasets that the benchmarks read, each with the places and zooms of its requests. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
enum Input {
  BUILDINGS("Polygon", Buildings.ATTRIBUTES, List.of(12, 14, 16, 18), List.of(5, 8, 10)),
  STREETS("LineString", Buildings.ATTRIBUTES, List.of(12, 16), List.of(8)),
  ADDRESSES("Point", Buildings.ATTRIBUTES, List.of(12, 16), List.of(8)),
  PLACES("Point", "name TEXT, country TEXT, region TEXT", List.of(6, 10), List.of(3)),
  RIVERS("LineString", "name TEXT, width REAL", List.of(10, 14), List.of(8)),
  LAND("Polygon", "country TEXT", List.of(5, 8), List.of(1, 3)),
  NESTED("Polygon", NestedBuildings.ATTRIBUTES, List.of(12, 16), List.of(8)),
  FILES("Polygon", Buildings.ATTRIBUTES, List.of(12, 16), List.of(8));

  /** Polygons, lines, points and the nested schema: the inputs of downloads and vector tiles. */
  static final List<Input> IN_TOWNS = List.of(BUILDINGS, STREETS, ADDRESSES, NESTED);

  /** Bergen, Sydney, Athens, Rio de Janeiro, Vancouver and Vladivostok. */
  private static final List<Coordinate> PORTS =
      List.of(
          new Coordinate(5.32, 60.39),
          new Coordinate(151.21, -33.87),
          new Coordinate(23.73, 37.98),
          new Coordinate(-43.17, -22.91),
          new Coordinate(-123.12, 49.28),
          new Coordinate(131.89, 43.12));

  /** Milan, Manila, Chicago, Mexico City, Lagos, Delhi, Paris and Tokyo. */
  private static final List<Coordinate> CITIES =
      List.of(
          new Coordinate(9.19, 45.46),
          new Coordinate(120.98, 14.6),
          new Coordinate(-87.63, 41.88),
          new Coordinate(-99.13, 19.43),
          new Coordinate(3.38, 6.52),
          new Coordinate(77.21, 28.61),
          new Coordinate(2.35, 48.86),
          new Coordinate(139.69, 35.69));

  final String geometryType;
  final List<Attribute> attributes;

  /** Where a tile's rows are few enough to be read one by one. */
  final List<Integer> zooms;

  /** Further out, where only maps are asked for. */
  final List<Integer> overviewZooms;

  Input(String geometryType, String attributes, List<Integer> zooms, List<Integer> overviewZooms) {
    this.geometryType = geometryType;
    this.attributes = Attribute.parse(attributes);
    this.zooms = zooms;
    this.overviewZooms = overviewZooms;
  }

  /** An unsorted GeoParquet file, as DuckDB writes it. */
  Path source(Settings settings) throws Exception {
    int rows = settings.rows();
    return switch (this) {
      case BUILDINGS -> settings.buildings().source();
      case STREETS -> made(settings, file -> Buildings.write(0, rows / 5, Buildings::street, file));
      case ADDRESSES ->
          made(settings, file -> Buildings.write(0, rows / 5, Buildings::address, file));
      case PLACES -> Programs.root().resolve("test-data/places.parquet");
      case RIVERS -> made(settings, file -> Rivers.write(Math.max(12, rows / 250), file));
      case LAND -> made(settings, Countries::write);
      case NESTED -> made(settings, file -> NestedBuildings.write(FILES.source(settings), file));
      case FILES -> made(settings, file -> Buildings.write(0, rows / 5, Building::outline, file));
    };
  }

  private Path made(Settings settings, Workspace.Maker maker) throws Exception {
    return settings.workspace().file(this + "-source", this + ".parquet", maker);
  }

  /** The number of files that {@link #FILES} is cut into. */
  static int smallFiles(Settings settings) {
    return Math.max(1, settings.rows() / 500);
  }

  private List<Coordinate> places() {
    return switch (this) {
      case BUILDINGS -> Buildings.places(32);
      case PLACES -> CITIES;
      case RIVERS ->
          IntStream.range(0, 12).mapToObj(i -> Rivers.get(i).getCoordinateN(99)).toList();
      case LAND -> PORTS;
      case STREETS, ADDRESSES, NESTED -> Buildings.places(12);
      case FILES -> Buildings.places(4);
    };
  }

  List<Tile> tiles(int zoom) {
    return places().stream().map(place -> Tile.at(zoom, place)).distinct().toList();
  }

  /**
   * Whether this is the buildings' towns as polygons, lines or points, which get every kind of map.
   */
  boolean isTown() {
    return this == BUILDINGS || this == STREETS || this == ADDRESSES;
  }

  /** The zoom for the measurements that take only one. */
  int typicalZoom() {
    return zooms.get(zooms.size() / 2 - 1);
  }

  /** The heading of a table's row. */
  String at(int zoom) {
    return this + " z" + zoom;
  }

  /** The attributes as a list for SQL. */
  String list(Function<Attribute, String> item) {
    return attributes.stream().map(item).collect(joining(", "));
  }

  /** Also the name of the layer, in every store. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
