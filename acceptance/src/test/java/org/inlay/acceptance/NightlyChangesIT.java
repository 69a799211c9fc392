package org.inlay.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.inlay.rest.GeoServerRest;
import org.inlay.scratch.ScratchGeoServer;
import org.inlay.testkit.Postgres;
import org.junit.jupiter.api.Test;

/** A table is moved from PostGIS, published, and kept current without a word to GeoServer. */
class NightlyChangesIT {
  private static final int LEVEL = 7;

  /** Shops are on a grid of whole degrees, a third of a degree in from 0 0 to 39 39. */
  private static final String SHOPS =
      """
      CREATE TABLE shops (id integer PRIMARY KEY, label text, takings numeric(8, 2),
                          changed boolean, geom geometry(Point, 4326));
      INSERT INTO shops
      SELECT i, 'shop ' || i, i / 4.0, false, ST_Point(i % 40 + 0.3125, i / 40 + 0.3125, 4326)
      FROM generate_series(0, 1599) i""";

  /** Shop 0 closes, 41 is renamed, 82 moves out to sea, and a new one opens beyond the bounds. */
  private static final String NIGHT =
      """
      DELETE FROM shops WHERE id = 0;
      UPDATE shops SET label = 'renamed', takings = 1.5, changed = true WHERE id = 41;
      UPDATE shops SET geom = ST_Point(3.75, 3.75, 4326), changed = true WHERE id = 82;
      INSERT INTO shops VALUES (5000, 'new', 0, true, ST_Point(-20.5, -20.5, 4326))""";

  private final GeoServerRest rest = Server.geoserver().rest();

  @Test
  void inlayAndPostgisAgreeAfterANightOfChanges() throws Exception {
    assumeTrue(Postgres.programs().isPresent(), "skipped: PostGIS is not installed");
    Postgres postgres = Postgres.shared();
    String database = Postgres.address(postgres.parameters(false));
    Path dataset = Datasets.path("shops");
    sql(SHOPS);
    inlay("partition", database, "--layer=shops", "-o", dataset, "--partitions=16");
    inlay("publish", dataset, "--geoserver", Server.geoserver().url(), "--workspace=moved");
    Map<String, String> twin = new HashMap<>(postgres.parameters(false));
    twin.put("Expose primary keys", "true");
    rest.putStore("stayed", "postgis", twin);
    rest.putLayer("stayed", "postgis", "shops", Map.of("srs", "EPSG:4326"));
    rest.client()
        .send(
            "POST",
            "rest/workspaces/moved/layergroups",
            "application/json",
            Answer.JSON.writeValueAsString(
                Map.of(
                    "layerGroup",
                    Map.of(
                        "name",
                        "town",
                        "publishables",
                        Map.of("published", Map.of("@type", "layer", "name", "moved:shops"))))));
    assertSameWfsAnswers();

    List<CachedTile> touched = new ArrayList<>();
    List<CachedTile> far = new ArrayList<>();
    for (String layer : List.of("moved:shops", "moved:town")) {
      for (double place : new double[] {0.5, 2.3, 3.75}) {
        touched.add(CachedTile.at(layer, LEVEL, place, place));
      }
      far.add(CachedTile.at(layer, LEVEL, 38.5, 38.5));
    }
    for (CachedTile tile : touched) {
      assertThat(shows(tile, drawnFromPostgis(tile))).as(tile.toString()).isTrue();
      assertThat(tile.isCached("png")).isTrue();
    }
    for (CachedTile tile : far) {
      assertThat(tile.isPainted()).isTrue();
    }
    CachedTile vector = CachedTile.at("moved:shops", LEVEL, 1.3, 1.3);
    assertThat(DecodedTile.of(vector.get("pbf"), "shops").values("label")).contains("shop 41");
    assertThat(vector.isCached("pbf")).isTrue();

    sql(NIGHT);
    for (CachedTile tile : touched) {
      assertThat(shows(tile, drawnFromPostgis(tile))).as(tile + " is out of date").isFalse();
    }
    inlay(
        "partition",
        database,
        "--layer=shops",
        "--where=changed = true",
        "-o",
        dataset,
        "--upsert");
    inlay("delete", dataset, "--keys", Files.writeString(Datasets.path("closed.txt"), "0\n"));

    // Until the tiles are fresh, every request for Inlay's layer is a cache hit.
    touched.add(CachedTile.at("moved:shops", LEVEL, -20.5, -20.5));
    touched.add(CachedTile.at("moved:town", LEVEL, -20.5, -20.5));
    for (CachedTile tile : touched) {
      int[] expected = drawnFromPostgis(tile);
      Eventually.holds(() -> assertThat(shows(tile, expected)).as(tile.toString()).isTrue());
    }
    assertThat(touched.get(touched.size() - 1).isPainted()).isTrue();
    assertThat(DecodedTile.of(vector.get("pbf"), "shops").values("label"))
        .contains("renamed")
        .doesNotContain("shop 41", "shop 0");
    for (CachedTile tile : far) {
      assertThat(tile.isCached("png")).as(tile + " is kept").isTrue();
    }
    assertSameWfsAnswers();
    assertThat(rest.layer("moved", "shops", "shops").at("/latLonBoundingBox/minx").asDouble())
        .isEqualTo(-20.5);
  }

  private void assertSameWfsAnswers() throws Exception {
    assertThat(features("moved", "cql_filter=INCLUDE")).hasSize(1600);
    for (String selection :
        List.of(
            "cql_filter=INCLUDE",
            "cql_filter=takings < 2",
            "cql_filter=BBOX(geom, -30, -30, 3.9, 3.9)",
            "featureId=shops.0,shops.41,shops.5000",
            "startIndex=1590")) {
      assertThat(features("moved", selection))
          .as(selection)
          .isNotEmpty()
          .isEqualTo(features("stayed", selection));
    }
  }

  private JsonNode features(String workspace, String selection) throws Exception {
    return Answer.features(
            rest.service(workspace, "wfs"),
            "typeName=shops",
            "sortBy=id",
            selection,
            "outputFormat=application/json")
        .json()
        .required("features");
  }

  /**
   * Two painters differ at the edges of a mark, but no pixel is opaque in one and clear in the
   * other.
   */
  private static boolean shows(CachedTile tile, int[] expected) throws Exception {
    int[] pixels = tile.pixels();
    return IntStream.range(0, pixels.length)
        .allMatch(i -> Math.abs((pixels[i] >>> 24) - (expected[i] >>> 24)) < 200);
  }

  /** GeoServer does not follow PostGIS, so its picture is asked for past the tile cache. */
  private int[] drawnFromPostgis(CachedTile tile) throws Exception {
    double size = 180.0 / (1 << tile.level());
    double west = tile.column() * size - 180;
    double south = tile.row() * size - 90;
    URI wms = rest.service("stayed", "wms");
    String box = "bbox=%s,%s,%s,%s".formatted(west, south, west + size, south + size);
    return Answer.map(wms, "layers=shops", "srs=EPSG:4326", box, "width=256", "height=256")
        .image()
        .getRGB(0, 0, 256, 256, null, 0, 256);
  }

  private static void sql(String statements) throws Exception {
    for (String statement : statements.split(";", -1)) {
      Postgres.shared().sql(statement);
    }
  }

  private static void inlay(Object... arguments) throws Exception {
    String password = Postgres.shared().parameters(false).get("passwd");
    Archive.inlay(
            Map.of("PGPASSWORD", password, "GEOSERVER_PASSWORD", ScratchGeoServer.PASSWORD),
            arguments)
        .output();
  }
}
