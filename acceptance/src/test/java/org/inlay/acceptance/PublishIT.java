package org.inlay.acceptance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.inlay.rest.GeoServerRest;
import org.inlay.rest.Publication;
import org.inlay.scratch.ScratchGeoServer;
import org.junit.jupiter.api.Test;

class PublishIT {
  private static final Map<String, String> PASSWORD =
      Map.of("GEOSERVER_PASSWORD", ScratchGeoServer.PASSWORD);

  private final URI url = Server.geoserver().url();
  private final GeoServerRest rest = Server.geoserver().rest();

  @Test
  void canBeRepeatedAndKeepsWhatTheAdministratorSet() throws Exception {
    Path style = Datasets.ROOT.resolve("config/styles/dense-points.sld");
    String first =
        publish(PASSWORD, "events", "--workspace=twice", "--time=seen", "--style", style).output();
    assertThat(first.lines())
        .containsExactly(
            "Layer  twice:events",
            "WMS    " + url + "/twice/wms",
            "WFS    " + url + "/twice/wfs",
            "Tiles  "
                + url
                + "/gwc/service/tms/1.0.0/twice:events@EPSG:900913@pbf/{z}/{x}/{y}.pbf?flipY=true");
    rest.putLayer("twice", "events", "events", Map.of("title", "Mine", "maxFeatures", 7));

    assertThat(
            publish(
                    PASSWORD,
                    "events",
                    "--workspace=twice",
                    "--elevation=height",
                    "--refresh",
                    "--style",
                    style)
                .output())
        .isEqualTo(first);
    JsonNode layer = rest.layer("twice", "events", "events");
    assertThat(layer.get("title").asText()).isEqualTo("Mine");
    assertThat(layer.get("maxFeatures").asInt()).isEqualTo(7);
    assertThat(layer.get("metadata").findValuesAsText("attribute"))
        .containsExactlyInAnyOrder("seen", "height");
    assertThat(
            rest.client().get("rest/layers/twice:events").at("/layer/defaultStyle/name").asText())
        .isEqualTo("twice:dense-points");
  }

  @Test
  void refreshBringsNewColumnsAndTilesAtOnce() throws Exception {
    Path dataset = Datasets.path("moving");
    Datasets.write("SELECT 'POINT (45 45)'::GEOMETRY AS geometry", dataset, "");
    publish(PASSWORD, "${DATASETS}/moving", "--workspace=changing").output();
    URI tile = URI.create(url + "/gwc/service/tms/1.0.0/changing:moving@EPSG:4326@png/0/1/0.png");
    assertThat(Answer.get(tile).painted(64, 64)).isTrue();

    Datasets.write("SELECT 'POINT (90 0)'::GEOMETRY AS geometry, 'new' AS added", dataset, "");
    publish(PASSWORD, "${DATASETS}/moving", "--workspace=changing", "--refresh").output();
    assertThat(
            rest.layer("changing", "moving", "moving").get("attributes").findValuesAsText("name"))
        .contains("added");
    assertThat(Answer.get(tile).painted(64, 64)).isFalse();
    assertThat(Answer.get(tile).painted(128, 128)).isTrue();
  }

  @Test
  void namesTheParameterThatAnAddressGoesIn() {
    assertThatThrownBy(
            () ->
                new Publication(rest, "broken", "address")
                    .publish(
                        Map.of("dbtype", "inlay", "dataset_url", "https://localhost/a"), false))
        .hasMessageContaining("goes in remote_uri");
  }

  @Test
  void asksForNoWfsSettingThatIsOnAlready() throws Exception {
    Publication publication = new Publication(rest, "mixed", "countries");
    publication.publish(Server.parameters(Datasets.path("countries")), false);
    assertThat(publication.exposeGmlNames()).isPresent();
    Path shapes = Files.createDirectory(Datasets.path("more-shapes"));
    rest.putStore("mixed", "shapes", Map.of("url", shapes.toUri().toString()));
    assertThat(publication.exposeGmlNames()).isEmpty();
  }

  @Test
  void keepsASavedSecretWhenOtherParametersChange() throws Exception {
    rest.putStore(
        "secrets",
        "events",
        Map.of("dbtype", "inlay", "dataset_url", Datasets.path("events"), "s3_secret_key", "hush"));
    String saved = rest.storeParameters("secrets", "events").get("s3_secret_key");
    assertThat(saved).startsWith("crypt");

    publish(PASSWORD, "events", "--workspace=secrets", "--id-column=n").output();
    // Each save salts it anew, but a secret that was encrypted twice would be longer.
    assertThat(rest.storeParameters("secrets", "events").get("s3_secret_key")).hasSameSizeAs(saved);
  }

  @Test
  void readsAStyleInTheEncodingThatItDeclares() throws Exception {
    String sld = Files.readString(Datasets.ROOT.resolve("config/styles/buildings.sld"));
    Path style = Datasets.path("latin.sld");
    Files.writeString(
        style, sld.replace("UTF-8", "ISO-8859-1").replace(">Buildings<", ">Gebäude<"), ISO_8859_1);
    publish(PASSWORD, "plots", "--workspace=latin", "--style", style).output();
    assertThat(
            Answer.get(rest.service("latin", "wms"), "service=WMS", "request=GetCapabilities")
                .elements("Title"))
        .contains("Gebäude");

    Files.writeString(style, "* { fill: red; }");
    assertThat(publish(PASSWORD, "plots", "--style", style).error())
        .hasLineCount(1)
        .contains("latin.sld: line 1: not an SLD file");
  }

  @Test
  void leavesNoBrokenStore() throws Exception {
    assertThat(publish(PASSWORD, "absent", "--workspace=broken").error())
        .hasLineCount(1)
        .contains("GeoServer cannot open the dataset", Datasets.path("absent").toString());
    assertThat(rest.storeParameters("broken", "absent")).isEmpty();

    publish(PASSWORD, "plots", "--workspace=broken").output();
    publish(PASSWORD, "absent", "--workspace=broken", "--store=plots").error();
    assertThat(
            Answer.map(
                    rest.service("broken", "wms"),
                    "layers=plots",
                    "srs=EPSG:32633",
                    "bbox=500100,5800100,500200,5800200")
                .painted(100, 100))
        .isTrue();
  }

  @Test
  void leavesAnotherKindOfStoreAlone() throws Exception {
    Map<String, String> shapefiles =
        Map.of("url", Files.createDirectory(Datasets.path("shapes")).toUri().toString());
    rest.putStore("taken", "events", shapefiles);
    assertThat(publish(PASSWORD, "events", "--workspace=taken").error())
        .contains("another kind of store");
    assertThat(rest.storeParameters("taken", "events")).containsAllEntriesOf(shapefiles);

    // WFS settings apply to a whole workspace, so here they are the administrator's to change.
    publish(PASSWORD, "countries", "--workspace=taken").output();
    assertThatThrownBy(() -> rest.client().get("rest/services/wfs/workspaces/taken/settings"))
        .hasMessageContaining("404");
  }

  @Test
  void saysWhatToChange() throws Exception {
    assertThat(publish(Map.of(), "events").error()).contains("set GEOSERVER_PASSWORD");
    assertThat(publish(Map.of("GEOSERVER_PASSWORD", "mistyped"), "events", "--user=nobody").error())
        .contains("refused the user name or password")
        .doesNotContain("mistyped");
    assertThat(publish(PASSWORD, "events", "--time=height").error())
        .contains("these can: day, seen");
    assertThat(publish(PASSWORD, "/beyond/data").error()).containsIgnoringCase("sandbox");
  }

  private Program publish(Map<String, String> environment, Object... arguments) throws Exception {
    return Archive.inlay(
        environment,
        Stream.concat(Stream.of("publish", "--geoserver", url + "/web/"), Stream.of(arguments))
            .toArray());
  }
}
