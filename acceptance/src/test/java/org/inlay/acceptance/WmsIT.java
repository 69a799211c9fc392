package org.inlay.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Server.class)
record WmsIT(Server server) {
  @Test
  void listsTheLayersInBothVersions() throws Exception {
    for (String version : new String[] {"1.1.1", "1.3.0"}) {
      Answer capabilities =
          Answer.get(server.wms(), "service=WMS", "request=GetCapabilities", "version=" + version);
      assertThat(capabilities.elements("Name")).containsAll(Datasets.NAMES);
      assertThat(capabilities.text()).contains("version=\"" + version + "\"", "EPSG:32633");
    }
  }

  @Test
  void drawsLandAndLeavesTheSea() throws Exception {
    Answer world =
        Answer.map(
                server,
                "layers=countries,places",
                "srs=EPSG:4326",
                "bbox=-180,-90,180,90",
                "width=1440",
                "height=720")
            .keep(server.name().toLowerCase(Locale.ROOT) + "-world.png");
    assertThat(world.painted((180 + 25) * 4, (90 - 24) * 4)).as("Sahara").isTrue();
    assertThat(world.painted((180 + 90) * 4, (90 + 80) * 4)).as("Antarctica").isTrue();
    assertThat(world.painted((180 - 40) * 4, (90 - 30) * 4)).as("Atlantic").isFalse();
  }

  @Test
  void drawsEveryPlaceWhereItIsHoweverFarOut() throws Exception {
    BufferedImage world =
        Answer.map(
                server,
                "layers=places",
                "srs=EPSG:4326",
                "bbox=-180,-90,180,90",
                "width=720",
                "height=360")
            .image();
    assertThat(
            Datasets.sql(
                "SELECT DISTINCT floor((90 - y) * 2)::INT * 720 + floor((x + 180) * 2)::INT FROM "
                    + Datasets.PLACES))
        .hasSizeGreaterThan(10_000)
        .map(Integer::valueOf)
        .filteredOn(pixel -> world.getRGB(pixel % 720, pixel / 720) >>> 24 == 0)
        .isEmpty();
  }

  @Test
  void followsEachVersionsAxisOrder() throws Exception {
    Answer eastFirst =
        Answer.map(server, "layers=countries", "srs=EPSG:4326", "bbox=-30,60,-10,70");
    Answer northFirst =
        Answer.map(
            server, "layers=countries", "version=1.3.0", "crs=EPSG:4326", "bbox=60,-30,70,-10");
    assertThat(eastFirst.painted(115, 100)).as("Iceland").isTrue();
    assertThat(eastFirst.painted(50, 180)).isFalse();
    assertThat(northFirst.response().body()).isEqualTo(eastFirst.response().body());
  }

  @Test
  void drawsBothSidesOfTheDateline() throws Exception {
    // From 170 east to 170 west, and from 60 to 72 north: Chukotka, with the Bering Sea below.
    Answer mercator =
        Answer.map(
            server, "layers=countries", "srs=EPSG:3857", "bbox=18924313,8399738,21150703,11753185");
    Answer degrees = Answer.map(server, "layers=countries", "srs=EPSG:4326", "bbox=170,60,190,72");
    for (Answer map : new Answer[] {mercator, degrees}) {
      assertThat(map.painted(60, 85)).as("west of the dateline").isTrue();
      assertThat(map.painted(125, 85)).as("east of the dateline").isTrue();
      assertThat(map.painted(125, 190)).as("sea").isFalse();
    }
  }

  @Test
  void drawsAProjectedLayerInItsOwnSystemAndInOthers() throws Exception {
    Answer own =
        Answer.map(server, "layers=plots", "srs=EPSG:32633", "bbox=500000,5800000,502000,5802000");
    assertThat(own.painted(40, 160)).isTrue();
    assertThat(own.painted(90, 160)).as("between two plots").isFalse();
    Answer world =
        Answer.map(
            server,
            "layers=plots",
            "srs=EPSG:4326",
            "bbox=-180,-90,180,90",
            "width=3600",
            "height=1800");
    assertThat(world.painted(1951, 375)).isTrue();
    assertThat(world.painted(1900, 375)).isFalse();
  }

  @Test
  void appliesAFilterOnAColumnThatTheStyleDoesNotUse() throws Exception {
    Answer spain =
        Answer.map(
            server,
            "layers=countries",
            "srs=EPSG:4326",
            "bbox=-10,35,10,55",
            "cql_filter=name = 'Spain'");
    assertThat(spain.painted(63, 146)).as("Madrid").isTrue();
    assertThat(spain.painted(123, 61)).as("Paris").isFalse();
  }

  @Test
  void identifiesTheFeatureUnderAPixel() throws Exception {
    Answer info =
        Answer.map(
            server,
            "request=GetFeatureInfo",
            "layers=countries",
            "query_layers=countries",
            "info_format=application/json",
            "srs=EPSG:4326",
            "bbox=-10,35,10,55",
            "x=123",
            "y=61");
    assertThat(info.property("name")).containsExactly("France");
  }

  @Test
  void namesAnUnknownLayer() throws Exception {
    Answer answer = Answer.map(server, "layers=nowhere", "srs=EPSG:4326", "bbox=0,0,1,1");
    assertThat(answer.elements("ServiceException")).singleElement().asString().contains("nowhere");
  }
}
