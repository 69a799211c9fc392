package org.inlay.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.inlay.acceptance.DecodedTile.Feature;
import org.inlay.rest.GeoServerRest;
import org.inlay.rest.Publication;
import org.inlay.testkit.Postgres;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.algorithm.distance.DiscreteHausdorffDistance;
import org.locationtech.jts.geom.Geometry;

/** Vector tiles from GeoServer and the preview server, as GDAL decodes them. */
class VectorTilesIT {
  private static final String MVT = "application/vnd.mapbox-vector-tile";
  private static final double WORLD = 2 * Math.PI * 6_378_137;

  /** Simplifying moves a vertex by under two units, and each side's rounding by under one more. */
  private static final double TOLERANCE_UNITS = 4;

  private static Answer wms(String layers, int z, int x, int y, String... more) throws Exception {
    double side = WORLD / (1 << z);
    double west = x * side - WORLD / 2;
    double north = WORLD / 2 - y * side;
    List<String> parameters = new ArrayList<>(List.of(more));
    parameters.addAll(
        List.of("layers=" + layers, "format=" + MVT, "srs=EPSG:3857", "width=256", "height=256"));
    parameters.add("bbox=%s,%s,%s,%s".formatted(west, north - side, west + side, north));
    return Answer.map(
        URI.create(Server.geoserver().url() + "/wms"), parameters.toArray(String[]::new));
  }

  private static Answer preview(String path, String... parameters) throws Exception {
    return Answer.get(Server.preview().resolve("tiles/" + path), parameters);
  }

  @ParameterizedTest
  @CsvSource({
    "countries, 4326, name, 3, 4, 2",
    "countries, 4326, name, 5, 18, 18",
    "places, 4326, name, 9, 262, 182",
    "plots, 32633, label, 11, 1109, 672"
  })
  void holdWhatPostgisPutsInATile(String layer, int srid, String key, int z, int x, int y)
      throws Exception {
    Twins.publish(layer, srid);
    String sql =
        """
        SELECT encode(ST_AsMVT(t, '%1$s', 4096, 'g', 'fid'), 'hex') FROM (
          SELECT fid, %2$s, ST_AsMVTGeom(ST_Transform(geometry, 3857), tile, 4096, 64) AS g
          FROM %1$s, ST_TileEnvelope(%3$d, %4$d, %5$d) AS tile
          WHERE geometry && ST_Transform(ST_TileEnvelope(%3$d, %4$d, %5$d, margin => 0.1), %6$d)
        ) t WHERE g IS NOT NULL"""
            .formatted(layer, key, z, x, y, srid);
    byte[] reference = HexFormat.of().parseHex(Postgres.shared().sql(sql).get(0));
    Map<JsonNode, Geometry> expected = byValues(DecodedTile.of(reference, layer));
    Answer answer = wms("inlay:" + layer, z, x, y, "propertyName=" + key);
    Map<JsonNode, Geometry> actual = byValues(DecodedTile.of(answer, layer));

    // PostGIS drops a polygon that rounding erases, such as the Vatican.
    actual
        .entrySet()
        .removeIf(row -> row.getValue().getArea() <= 2 && !expected.containsKey(row.getKey()));
    assertThat(actual.keySet())
        .hasSizeGreaterThan(3)
        .containsExactlyInAnyOrderElementsOf(expected.keySet());
    actual.forEach(
        (values, geometry) -> {
          assertThat(geometry.isValid()).as("%s is valid", values).isTrue();
          assertThat(DiscreteHausdorffDistance.distance(geometry, expected.get(values)))
              .as("%s", values)
              .isLessThan(TOLERANCE_UNITS);
        });
    String path = "%s/%d/%d/%d.pbf".formatted(layer, z, x, y);
    assertThat(preview(path, "propertyName=" + key).response().body())
        .isEqualTo(answer.response().body());
  }

  private static Map<JsonNode, Geometry> byValues(DecodedTile tile) {
    return tile.features().stream().collect(Collectors.toMap(Feature::values, Feature::geometry));
  }

  @Test
  void keepTheTypesOfValues() throws Exception {
    List<Feature> features = DecodedTile.of(wms("inlay:types", 0, 0, 0), "types").features();
    JsonNode expected =
        Answer.JSON.readTree(
            """
            {"mvt_id": 1, "flag": true, "i8": -128, "i64": 9007199254740993, "f32": 1.5,
             "u64": "18446744073709551615", "price": 12345.678, "day": "2024-03-01",
             "instant": "2024-03-01T01:02:03.456Z", "words": "Zoë <&> \\"a\\", b"}""");
    assertThat(features.get(0).values().properties()).containsAll(expected.properties());
    assertThat(features.get(1).values().toString()).isEqualTo("{\"mvt_id\":2}");
  }

  @Test
  void honourTheStyleAndTheFilter() throws Exception {
    String style =
        """
        SLD_BODY=<StyledLayerDescriptor version="1.0.0"><NamedLayer><Name>inlay:events</Name>
        <UserStyle><FeatureTypeStyle><Rule><Filter><PropertyIsGreaterThan>
        <PropertyName>n</PropertyName><Literal>2</Literal></PropertyIsGreaterThan></Filter>
        <MaxScaleDenominator>1e8</MaxScaleDenominator><PointSymbolizer/>
        </Rule></FeatureTypeStyle></UserStyle></NamedLayer></StyledLayerDescriptor>""";
    Answer near = wms("inlay:events", 3, 4, 3, style, "CQL_FILTER=n < 5", "propertyName=height");
    assertThat(DecodedTile.of(near, "events").features())
        .map(feature -> feature.values().toString())
        .containsExactly("{\"mvt_id\":3,\"height\":300}", "{\"mvt_id\":4,\"height\":400}");
    assertThat(wms("inlay:events", 2, 2, 1, style).response().body()).isEmpty();
    assertThat(wms("inlay:events", 3, 4, 3, "propertyName=hight").text())
        .contains("propertyName names hight");
  }

  /** A limit on the number of features takes the ordinary path. */
  @Test
  void areTheSameFromFeaturesAsFromColumns() throws Exception {
    for (String layer : List.of("inlay:overture", "inlay:plots")) {
      assertThat(wms(layer, 5, 17, 10, "maxFeatures=1000").response().body())
          .hasSizeGreaterThan(5000)
          .isEqualTo(wms(layer, 5, 17, 10).response().body());
    }
  }

  /** The filter is very slow and matches nothing, so the limit must end the scan itself. */
  @Test
  void stopAtTheLimitOnRenderingTime() throws Exception {
    Server.geoserver();
    String slow = "CQL_FILTER=area(buffer(buffer(buffer(geometry, 1), 1), 1)) < 0";
    for (String path : List.of("transparent=true", "maxFeatures=1000")) {
      Answer late =
          assertTimeoutPreemptively(
              Duration.ofSeconds(30),
              () -> wms("inlay:places", 0, 0, 0, slow, path, "format_options=timeout:50"));
      assertThat(late.text()).contains("more time than allowed", "0.05 s");
    }
    Answer next = wms("inlay:plots", 5, 17, 10, "format_options=timeout:50000");
    assertThat(DecodedTile.of(next, "plots").features()).hasSize(400);
  }

  @Test
  void comeInAnyProjection() throws Exception {
    Answer answer =
        Answer.map(
            Server.GEOSERVER,
            "layers=plots",
            "format=" + MVT,
            "srs=EPSG:3035",
            "bbox=4600000,3200000,4800000,3400000");
    assertThat(DecodedTile.of(answer, "plots").values("label")).hasSize(400);
  }

  @Test
  void comeFromTheTileCacheForLayersAndGroups() throws Exception {
    GeoServerRest rest = Server.geoserver().rest();
    String template = new Publication(rest, Server.WORKSPACE, "plots").enableVectorTiles().get(0);
    URI tms = URI.create(template.replace("{z}/{x}/{y}", "11/1109/672"));
    assertThat(DecodedTile.of(Answer.get(tms), "plots").values("label"))
        .isNotEmpty()
        .isEqualTo(DecodedTile.of(wms("inlay:plots", 11, 1109, 672), "plots").values("label"));

    rest.client()
        .send(
            "POST",
            "rest/workspaces/inlay/layergroups",
            "text/xml",
            """
            <layerGroup><name>tiled</name><layers><layer>inlay:countries</layer>
            <layer>inlay:plots</layer><layer>inlay:plots</layer></layers></layerGroup>""");
    try {
      rest.enableVectorTiles(Server.WORKSPACE, "tiled");
      Answer group =
          Answer.get(
              URI.create(Server.geoserver().url() + "/gwc/service/wmts"),
              ("service=WMTS version=1.0.0 request=GetTile layer=inlay:tiled style= format=%s"
                      + " tileMatrixSet=EPSG:900913 tileMatrix=EPSG:900913:5 tileCol=17 tileRow=10")
                  .formatted(MVT)
                  .split(" ", -1));
      assertThat(DecodedTile.of(group, "countries").values("name")).contains("Germany", "Poland");
      assertThat(DecodedTile.of(group, "plots").features()).hasSize(400);
      assertThat(DecodedTile.of(group, "plots_2").features()).hasSize(400);
    } finally {
      rest.client().send("DELETE", "rest/workspaces/inlay/layergroups/tiled", "text/xml", "");
    }
  }

  @Test
  void leaveOtherStoresLayersToGeoServer() throws Exception {
    assertThat(wms(Twins.publish("plots", 32633).postgis(), 5, 17, 10).text())
        .contains("InvalidFormat", "vector tiles extension");
  }

  @Test
  void areDescribedByTileJson() throws Exception {
    JsonNode json = preview("events.json", "CQL_FILTER=n > 3").json();
    assertThat(json.at("/vector_layers/0/fields/height").asText()).isEqualTo("Number");
    assertThat(json.get("bounds")).map(JsonNode::asDouble).containsExactly(1.0, 0.0, 5.0, 0.0);
    String template = json.at("/tiles/0").asText();
    Answer world = Answer.get(URI.create(template.replace("{z}/{x}/{y}", "0/0/0")));
    assertThat(DecodedTile.of(world, "events").values("n")).containsExactly("4", "5");
    Answer empty = preview("events/5/0/0.pbf");
    assertThat(empty.response().statusCode()).isEqualTo(200);
    assertThat(empty.response().body()).isEmpty();
    assertThat(preview("events/1/2/0.pbf").text()).contains("there is no tile 1/2/0");
  }

  @Test
  void showAllOfACrowdedLayerWithinTheirSize() throws Exception {
    Answer answer = preview("places/0/0/0.pbf");
    assertThat(answer.response().body()).hasSizeLessThanOrEqualTo(500_000);
    DecodedTile world = DecodedTile.of(answer, "places");
    assertThat(world.parts()).hasSizeGreaterThan(2000);
    assertThat(world.values("name")).hasSizeGreaterThan(100);
  }
}
