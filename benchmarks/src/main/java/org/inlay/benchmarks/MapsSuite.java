package org.inlay.benchmarks;

import static org.inlay.benchmarks.BuildingData.LAYER;

import java.util.List;

/** GetMap of the buildings in GeoServer, from a whole country down to a street. */
final class MapsSuite implements Suite {
  private static final String TABLE = "Buildings, ms a GetMap";

  @Override
  public void run(Settings settings, Report report) throws Exception {
    if (!report.hasGeoServer()) {
      return;
    }
    BuildingData data = settings.buildings();
    List<List<Tile>> zooms =
        List.of(
            Tile.onBuildings(5, 2),
            Tile.onBuildings(8, 4),
            Tile.onBuildings(10, 6),
            Tile.onBuildings(12, 6),
            Tile.onBuildings(14, 8),
            Tile.onBuildings(16, 12),
            Tile.onBuildings(18, 12));
    MapServer server = new MapServer(settings);
    server.add(TABLE, "Inlay", LAYER, () -> Store.inlay(data.inlay()), zooms);
    if (report.hasGdal()) {
      server.add(TABLE, "Shapefile store", LAYER, () -> Store.shapefile(data.shapefile()), zooms);
    }
    if (report.hasPostgis()) {
      server.add(TABLE, "PostGIS store", LAYER, () -> data.postgis().storeParameters(true), zooms);
    }
    server.add(
        "Ten times the buildings, ms a GetMap",
        "Inlay, ten times the rows",
        LAYER,
        () -> Store.inlay(data.tenfold()),
        zooms.subList(0, 2));
    server.measure(report);
  }
}
