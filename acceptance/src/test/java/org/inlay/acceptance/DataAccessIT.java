package org.inlay.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.inlay.acceptance.RestrictedLayers.WORKSPACE;
import static org.inlay.acceptance.RestrictedLayers.asClerk;
import static org.inlay.acceptance.RestrictedLayers.putLayer;
import static org.inlay.acceptance.RestrictedLayers.withOnlyN;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.inlay.output.mvt.VectorTile;
import org.inlay.rest.GeoServerRest;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Downloads and vector tiles give out no row or attribute that GeoServer keeps from a user. */
class DataAccessIT {
  private static final String TILE = "pbf";
  private static final Pattern OWNER = Pattern.compile("secret-(\\d)");

  private static GeoServerRest rest;

  @BeforeAll
  static void publish() throws Exception {
    rest = RestrictedLayers.publish();
    putLayer("tall", Map.of("cqlFilter", "height > 300"));
    putLayer("ownerless", withOnlyN("n"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "gml32", "geoparquet", TILE})
  void rulesFiltersAndHiddenAttributesHold(String format) throws Exception {
    assertThat(owners(asClerk(address("private", format)))).containsExactly(1, 2, 3, 4, 5);
    assertThat(Answer.get(address("private", format)).text()).contains("Exception");
    assertThat(owners(asClerk(address("filtered", format)))).containsExactly(1, 2);
    assertThat(owners(asClerk(address("clipped", format)))).containsExactly(1, 2, 3);
    assertThat(owners(asClerk(address("tall", format)))).containsExactly(4, 5);
    assertThat(owners(Answer.get(address("masked", format)))).hasSize(5);
    assertThat(owners(asClerk(address("masked", format)))).isEmpty();
    assertThat(owners(asClerk(address("ownerless", format)))).isEmpty();
  }

  @Test
  void aCachedTileIsNotForThoseWhoMayNotReadTheLayer() throws Exception {
    URI tile = cachedTile("private");

    assertThat(owners(asClerk(tile))).hasSize(5);
    assertRefused(Answer.get(tile));
    assertThat(owners(asClerk(tile))).hasSize(5);
  }

  /** The first request must not leave the clerk's view in the cache either. */
  @ParameterizedTest
  @ValueSource(strings = {"filtered", "clipped", "masked"})
  void aCachedTileIsNotForThoseWhoMayReadOnlyPartOfIt(String layer) throws Exception {
    URI tile = cachedTile(layer);

    assertThat(asClerk(tile).response().statusCode()).isGreaterThanOrEqualTo(400);
    assertThat(owners(Answer.get(tile))).hasSize(5);
    assertRefused(asClerk(tile));
    assertThat(asClerk(URI.create(tile.toString().replace(TILE, "png"))).image()).isNotNull();
  }

  /** The first request must not leave the clerk's view in the cache either. */
  @ParameterizedTest
  @CsvSource({"filtered, 2", "clipped, 3", "masked, 0"})
  void aTiledMapOfPartOfALayerPassesTheCacheBy(String layer, int visible) throws Exception {
    cachedTile(layer);
    List<URI> addresses =
        List.of(
            tiledMap("wms", "access:" + layer, VectorTile.TYPE),
            tiledMap("ows", layer, VectorTile.TYPE),
            tiledMap("access/wms", layer, "application/x-protobuf%3Btype=mapbox-vector"),
            tiledMap("access/" + layer + "/wms", layer, VectorTile.TYPE));

    assertThat(owners(asClerk(addresses.get(0)))).hasSize(visible);
    assertThat(owners(Answer.get(addresses.get(0)))).hasSize(5);
    for (URI address : addresses) {
      assertThat(Answer.get(address).response().headers().allValues("geowebcache-cache-result"))
          .as("%s", address)
          .containsExactly("HIT");
      assertThat(owners(asClerk(address))).as("%s", address).hasSize(visible);
    }
  }

  @Test
  void aGroupsCachedTileNeedsEveryLayer() throws Exception {
    RestrictedLayers.post(
        "rest/workspaces/access/layergroups",
        """
        {"layerGroup": {"name": "mixed", "publishables": {"published": [
          {"@type": "layer", "name": "access:tall"}, {"@type": "layer", "name": "access:private"}]}}}""");
    URI tile = cachedTile("mixed");

    assertThat(owners(asClerk(tile))).hasSize(5);
    assertRefused(Answer.get(tile));

    URI map = tiledMap("wms", "access:mixed", VectorTile.TYPE);
    assertThat(owners(asClerk(map))).hasSize(5);
    assertThat(owners(Answer.get(map))).containsExactly(4, 5);
  }

  @Test
  void aRemovedAttributeLeavesTheCache() throws Exception {
    putLayer("trimmed", Map.of());
    URI tile = cachedTile("trimmed");
    assertThat(owners(Answer.get(tile))).hasSize(5);

    putLayer("trimmed", withOnlyN("n"));

    assertThat(owners(Answer.get(tile))).isEmpty();
  }

  private static void assertRefused(Answer answer) {
    assertThat(answer.response().statusCode()).isEqualTo(403);
    assertThat(answer.text()).contains("whole layer").doesNotContain("secret");
  }

  private static URI cachedTile(String layer) throws Exception {
    String template = rest.enableVectorTiles(WORKSPACE, layer).orElseThrow();
    return URI.create(template.replace("{z}/{x}/{y}", "0/0/0"));
  }

  /** A GetMap that the cache's direct WMS integration answers, as it is a tile of its grid. */
  private static URI tiledMap(String service, String layer, String format) {
    return URI.create(
        ("%s/%s?service=WMS&version=1.1.1&request=GetMap&tiled=true&transparent=true&width=256&height=256&styles="
                + "&srs=EPSG:4326&bbox=0,0,22.5,22.5&layers=%s&format=%s")
            .formatted(Server.geoserver().url(), service, layer, format));
  }

  /** GeoServer clips in the axis order of the answer, so that is longitude first. */
  private static URI address(String layer, String format) {
    return URI.create(
        format.equals(TILE)
            ? rest.service(WORKSPACE, "wms")
                + "?version=1.1.1&request=GetMap&width=256&height=256&srs=EPSG:4326&bbox=0,-5,10,5"
                + "&styles=&format=pbf&layers="
                + layer
            : rest.service(WORKSPACE, "wfs")
                + "?version=2.0.0&request=GetFeature&srsName=EPSG:4326&format_options=encoder:inlay"
                + "&outputFormat=%s&typeNames=%s".formatted(format, layer));
  }

  /** The numbers of the squares whose owner an answer names. */
  private static List<Integer> owners(Answer answer) throws Exception {
    String text = answer.text();
    assertThat(answer.response().statusCode()).as(text).isEqualTo(200);
    assertThat(text).isNotEmpty().doesNotContain("Exception");
    if (text.startsWith("PAR1")) {
      Path file = Files.write(Datasets.path("access.parquet"), answer.response().body());
      text = Datasets.sql("SELECT t::VARCHAR FROM '%s' t".formatted(file)).toString();
    }
    return OWNER
        .matcher(text)
        .results()
        .map(found -> Integer.valueOf(found.group(1)))
        .distinct()
        .sorted()
        .toList();
  }
}
