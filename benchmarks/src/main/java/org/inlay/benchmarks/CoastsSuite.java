package org.inlay.benchmarks;

import static org.inlay.benchmarks.Countries.LAYER;

import java.util.List;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;

/**
 * GetMap in GeoServer of few polygons with very many vertices. The Shapefile store is left out,
 * because it takes minutes over them.
 */
final class CoastsSuite implements Suite {
  private static final String TABLE = "Countries, ms a GetMap";

  /** Bergen, Vancouver, Sydney, Rio de Janeiro, Athens and Vladivostok. */
  private static final List<Coordinate> PORTS =
      List.of(
          new Coordinate(5.32, 60.39),
          new Coordinate(-123.12, 49.28),
          new Coordinate(151.21, -33.87),
          new Coordinate(-43.17, -22.91),
          new Coordinate(23.73, 37.98),
          new Coordinate(131.89, 43.12));

  @Override
  public void run(Settings settings, Report report) throws Exception {
    if (!report.hasGeoServer()
        || !report.requires(Programs.onPath("npm").isPresent(), "the countries", "npm")) {
      return;
    }
    Countries data = new Countries(settings.workspace());
    List<List<Tile>> zooms =
        Stream.of(1, 3, 5, 8)
            .map(zoom -> PORTS.stream().map(port -> Tile.at(zoom, port)).distinct().toList())
            .toList();
    MapServer server = new MapServer(settings);
    server.add(TABLE, "Inlay", LAYER, () -> Store.inlay(data.inlay()), zooms);
    if (report.hasPostgis()) {
      server.add(TABLE, "PostGIS store", LAYER, () -> data.postgis().storeParameters(true), zooms);
    }
    server.measure(report);
  }
}
