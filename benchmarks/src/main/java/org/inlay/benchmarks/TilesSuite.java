package org.inlay.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;

/** Reading the features of a map tile. */
final class TilesSuite extends ForkedSuite {
  private static final Map<Integer, Integer> TILES_BY_ZOOM =
      new TreeMap<>(Map.of(12, 24, 14, 24, 16, 50, 18, 100));

  @Override
  List<Contender> contenders(Settings settings, Report report) throws IOException {
    BuildingData data = settings.buildings();
    boolean postgis = report.hasPostgis();
    boolean gdal = report.hasGdal();
    boolean geoServer = report.hasGeoServer();
    Entry inlay = store(() -> Store.inlay(data.inlay()));
    List<Contender> all = new ArrayList<>();
    all.add(new Contender("Inlay", inlay));
    all.add(new Contender("Inlay, cache off", List.of("-Dinlay.cache.bytes=0"), inlay));
    if (postgis) {
      all.add(new Contender("PostGIS over JDBC", tiles(() -> Database.postgisTiles(data))));
    }
    all.add(new Contender("DuckDB table", tiles(() -> Database.duckDbTiles(data))));
    if (gdal) {
      all.add(new Contender("FlatGeobuf", tiles(() -> new FlatGeobufTiles(data.flatGeobuf()))));
    }
    if (geoServer && gdal) {
      all.add(new Contender("Shapefile store", store(() -> Store.shapefile(data.shapefile()))));
      all.add(new Contender("GeoPackage store", store(() -> Store.geoPackage(data.geoPackage()))));
    }
    if (geoServer && postgis) {
      all.add(new Contender("PostGIS store", store(() -> data.postgis().storeParameters(true))));
    }
    return all;
  }

  private static Entry store(Callable<Map<String, String>> parameters) {
    return tiles(() -> Store.open(parameters.call()).tiles());
  }

  private static Entry tiles(Callable<TileReader> opener) {
    return cells -> {
      TileReader reader = opener.call();
      // GeoTools writes a Shapefile's spatial index on the first read, which belongs to loading.
      reader.requests(Tile.onBuildings(18, 1), false).get(0).run(Tally.timing());
      TILES_BY_ZOOM.forEach(
          (zoom, count) -> {
            List<Tile> tiles = Tile.onBuildings(zoom, count);
            cells.add("Geometry only, ms a tile", "z" + zoom, reader.requests(tiles, false));
            cells.add("All attributes, ms a tile", "z" + zoom, reader.requests(tiles, true));
          });
    };
  }
}
