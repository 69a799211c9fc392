package org.inlay.tools.areas;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.inlay.core.geometry.Box;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.algorithm.locate.SimplePointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.util.AffineTransformation;

class PolygonGridTest {
  private static final GeometryFactory FACTORY = new GeometryFactory();

  /** Whole coordinates put many points on edges and vertices, and the scale adds rounding. */
  @ParameterizedTest
  @CsvSource({"1, 0", "0.1, 47.3", "1e-9, 179", "1e-13, 100", "12345.678, -6e6"})
  void agreesWithJtsAlsoOnBorders(double scale, double offset) {
    Random random = new Random(7);
    AffineTransformation place =
        AffineTransformation.scaleInstance(scale, scale).translate(offset, offset);
    int inside = 0;
    for (int trial = 0; trial < 30; trial++) {
      List<Geometry> areas = new ArrayList<>();
      for (int i = 0; i <= trial % 6; i++) {
        areas.add(place.transform(star(random)));
      }
      PolygonGrid grid = new PolygonGrid(areas);
      for (int i = 0; i < 3000; i++) {
        Coordinate point = new Coordinate(random.nextInt(260) / 2.0, random.nextInt(260) / 2.0);
        place.transform(point, point);
        int expected = firstHolding(areas, point);
        inside += expected == PolygonGrid.NONE ? 0 : 1;
        assertThat(grid.areaOf(point.x, point.y)).as("%s in %s", point, areas).isEqualTo(expected);
        Box around = new Box(point.x, point.y, point.x, point.y).grownBy(scale * (i % 9));
        assertThat(grid.areaOfAll(around)).isIn(expected, null);
      }
    }
    assertThat(inside).isGreaterThan(5000);
  }

  private static int firstHolding(List<Geometry> areas, Coordinate point) {
    for (int i = 0; i < areas.size(); i++) {
      if (SimplePointInAreaLocator.isContained(point, areas.get(i))) {
        return i;
      }
    }
    return PolygonGrid.NONE;
  }

  private static Geometry star(Random random) {
    int x = 45 + random.nextInt(40);
    int y = 45 + random.nextInt(40);
    LinearRing[] hole = {ring(random, x, y, 3, 6)};
    return FACTORY.createPolygon(ring(random, x, y, 16, 44), hole);
  }

  private static LinearRing ring(Random random, int x, int y, int least, int most) {
    Coordinate[] ring = new Coordinate[5 + random.nextInt(30)];
    for (int i = 0; i < ring.length - 1; i++) {
      double angle = 2 * Math.PI * i / (ring.length - 1);
      int radius = random.nextInt(least, most);
      ring[i] =
          new Coordinate(
              x + Math.rint(radius * Math.cos(angle)), y + Math.rint(radius * Math.sin(angle)));
    }
    ring[ring.length - 1] = ring[0].copy();
    return FACTORY.createLinearRing(ring);
  }
}
