package org.inlay.output.screen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.geotools.geometry.jts.JTS;
import org.geotools.geometry.jts.ReferencedEnvelope;
import org.geotools.referencing.CRS;
import org.inlay.core.geometry.Box;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

class ViewportTest {
  @ParameterizedTest
  @CsvSource({
    "4326, 3857, -20037508, 20037508, -19900000, 19900000",
    "4326, 3857, 1000000, 1000100, 18000000, 18000100",
    "4326, 3857, -300000, 300000, -9000000, -8000000",
    "32632, 3857, 900000, 1100000, 6000000, 6200000",
    "3857, 4326, 5, 15, 47, 55",
    "32632, 32632, 400000, 500000, 5000000, 5100000"
  })
  void everyPlaceOnTheMapIsInABoxAndProjectsToItsPixel(
      int data, int map, double west, double east, double south, double north) throws Exception {
    var area = new ReferencedEnvelope(west, east, south, north, crs(map));
    Viewport viewport = new Viewport(area, 1000, 800, crs(data), 1, true, Box.EVERYWHERE);
    var toData = CRS.findMathTransform(crs(map), crs(data), true);
    Random random = new Random(18);
    for (int i = 0; i < 500; i++) {
      double column = random.nextDouble(1000);
      double row = random.nextDouble(800);
      Coordinate onMap =
          new Coordinate(west + column / 1000 * (east - west), north - row / 800 * (north - south));
      Coordinate place = JTS.transform(onMap, null, toData);
      double[] xy = {place.x, place.y};

      viewport.project(xy, 1);

      assertThat(xy).containsExactly(new double[] {column, row}, within(0.005));
      assertThat(viewport.boxes()).anyMatch(box -> box.contains(place));
    }
  }

  @Test
  void aMapWithLatitudeFirstAcrossTheDatelineReadsBothSides() throws Exception {
    var area =
        new ReferencedEnvelope(
            -10,
            10,
            170,
            190,
            CRS.getAuthorityFactory(false).createCoordinateReferenceSystem("EPSG:4326"));

    Viewport viewport = new Viewport(area, 200, 200, crs(4326), 0, true, Box.EVERYWHERE);

    assertThat(viewport.boxes())
        .containsExactly(new Envelope(170, 190, -10, 10), new Envelope(-180, -170, -10, 10));
    double[] xy = {-175, 5};
    viewport.project(xy, 1);
    assertThat(xy[0] + viewport.firstRepeat(xy[0], 0) * viewport.worldPixels()).isEqualTo(150);
    assertThat(xy[1]).isEqualTo(50);
  }

  @Test
  void aWorldMapMeasuresItsPixelsWhereProjectedDataLies() throws Exception {
    var world = new ReferencedEnvelope(-180, 180, -90, 90, crs(4326));
    Box germany = new Box(300_000, 5_200_000, 900_000, 6_100_000);

    Viewport viewport = new Viewport(world, 360, 180, crs(32632), 0, true, germany);

    // A degree there is 64 to 76 km wide and 111 km high, and detail is 0.8 of a pixel.
    assertThat(viewport.spanX()).isBetween(40_000.0, 61_000.0);
    assertThat(viewport.spanY()).isBetween(70_000.0, 90_000.0);
  }

  private static CoordinateReferenceSystem crs(int code) throws Exception {
    return CRS.decode("EPSG:" + code, true);
  }
}
