package org.inlay.datastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.inlay.datastore.RandomQueries.FILTERS;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.geotools.api.data.DataStore;
import org.geotools.api.data.Query;
import org.geotools.api.filter.Filter;
import org.geotools.api.filter.spatial.DWithin;
import org.geotools.referencing.GeodeticCalculator;
import org.geotools.referencing.crs.DefaultGeographicCRS;
import org.inlay.core.geometry.Box;
import org.inlay.output.filter.DistanceLimit;
import org.inlay.output.filter.Ecql;
import org.inlay.testkit.Sql;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.io.WKTReader;

/** DWITHIN and BEYOND honour their units. */
class DistancesTest {
  @TempDir Path directory;

  @Test
  void groundDistanceIsWithinOnePercentOfTheGeodesic() {
    Random random = new Random(1);
    for (int i = 0; i < 300; i++) {
      double size = Math.pow(10, random.nextDouble(-4, 2));
      Coordinate anchor =
          new Coordinate(
              i % 3 == 0 ? 180 : random.nextDouble(-180, 180),
              i % 5 == 0 ? 90 - size / 2 : random.nextDouble(-85, 85));
      Coordinate point = near(anchor, size, random);
      point.x = Math.IEEEremainder(point.x, 360);
      LineSegment edge =
          new LineSegment(near(anchor, size, random), near(anchor, size * (1 + i % 4), random));
      double metres = geodesic(point, edge);
      if (metres < 0.01) {
        continue; // Both are at the pole.
      }
      Geometry line = edge.toGeometry(SampleRows.SHAPES);
      Geometry place = SampleRows.SHAPES.createPoint(point);
      for (List<Geometry> pair : List.of(List.of(line, place), List.of(place, line))) {
        assertThat(isNear(pair.get(0), pair.get(1), metres * 1.01)).as("%s", pair).isTrue();
        assertThat(isNear(pair.get(0), pair.get(1), metres * 0.99)).as("%s", pair).isFalse();
      }
    }
  }

  private static Coordinate near(Coordinate anchor, double size, Random random) {
    double latitude = anchor.y + size * random.nextDouble(-0.5, 0.5);
    double east = Math.min(170, size / Math.cos(Math.toRadians(anchor.y)));
    return new Coordinate(
        anchor.x + east * random.nextDouble(-0.5, 0.5), Math.max(-90, Math.min(90, latitude)));
  }

  /** The least distance on the ellipsoid to points along the edge, sampled ever more finely. */
  private static double geodesic(Coordinate point, LineSegment edge) {
    GeodeticCalculator calculator = new GeodeticCalculator();
    calculator.setStartingGeographicPoint(point.x, point.y);
    double least = Double.POSITIVE_INFINITY;
    double best = 0.5;
    for (double step = 0.02; step > 1e-6; step /= 25) {
      double middle = best;
      for (int i = -25; i <= 25; i++) {
        double fraction = Math.max(0, Math.min(1, middle + i * step));
        Coordinate other = edge.pointAlong(fraction);
        calculator.setDestinationGeographicPoint(
            Math.IEEEremainder(other.x, 360), Math.max(-90, Math.min(90, other.y)));
        if (calculator.getOrthodromicDistance() < least) {
          least = calculator.getOrthodromicDistance();
          best = fraction;
        }
      }
    }
    return least;
  }

  /** As a scan decides it: by the boxes first. */
  private static boolean isNear(Geometry literal, Geometry row, double metres) {
    DWithin filter = FILTERS.dwithin("geometry", literal, metres, "m");
    Box box = Box.of(row.getEnvelopeInternal());
    return DistanceLimit.of(filter, DefaultGeographicCRS.WGS84).around(literal).stream()
        .anyMatch(
            each ->
                box.intersects(each.window())
                    && (each.interior().test(box) || each.test().test(row)));
  }

  @ParameterizedTest
  @CsvSource({
    "EPSG:32633, 3, meters, 4",
    "EPSG:32633, 10, feet, 4",
    "EPSG:32633, 0.01, km, 11",
    "EPSG:32633, 0.01, statute miles, 17",
    "EPSG:32633, 0.01, urn:ogc:def:uom:EPSG::9030, 19",
    "EPSG:2263, 3, metre, 10",
    "EPSG:4326, 250, kilometers, 3",
    "EPSG:4807, 201, kilometers, 3",
    "EPSG:4326, 5, deg, 6",
    "EPSG:4326, 5, , 6"
  })
  void unitsAreConverted(String crs, double distance, String units, int near) throws Exception {
    DataStore store = Stores.open(pointsAlongTheEquator(), "crs", crs);
    Geometry origin = new WKTReader().read("POINT (0 0)");
    assertThat(Stores.read(store, FILTERS.dwithin("geometry", origin, distance, units)))
        .hasSize(near);
    assertThat(Stores.read(store, FILTERS.beyond("geometry", origin, distance, units)))
        .hasSize(50 - near);
    Filter computed =
        FILTERS.dwithin(
            FILTERS.function("centroid", FILTERS.property("geometry")),
            FILTERS.literal(origin),
            distance,
            units);
    assertThat(Stores.read(store, computed)).hasSize(near);
    store.dispose();
  }

  @Test
  void aDistanceThatCannotBeMeasuredIsRefused() throws Exception {
    Geometry origin = new WKTReader().read("POINT (0 0)");
    DWithin inFurlongs = FILTERS.dwithin("geometry", origin, 1, "furlongs");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> DistanceLimit.of(inFurlongs, DefaultGeographicCRS.WGS84))
        .withMessageContaining("furlongs");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> DistanceLimit.of(FILTERS.dwithin("geometry", origin, 1, "m"), null))
        .withMessageContaining("--crs");
  }

  @Test
  void aDistanceAcrossTheDatelineReadsOnlyTheRowGroupsOnEitherSide() throws Exception {
    Path file =
        Sql.write(
            directory.resolve("ring.parquet"),
            "SELECT format('POINT ({} 0)', i / 100 - 180)::GEOMETRY AS geometry FROM range(36000) t(i)",
            "ROW_GROUP_SIZE 2048",
            "GEOPARQUET_VERSION 'V2'");
    DataStore store = Stores.open(file);
    Query query =
        Stores.query(store, Ecql.parse("DWITHIN(geometry, POINT(179.99 0), 4, kilometers)"));
    assertThat(Stores.read(store, query)).hasSize(7);
    assertThat(Stores.plan(query).toString()).contains("row groups: 18 considered, 16 skipped");
    store.dispose();
  }

  @Test
  void anEdgeToANoDataValueIsMeasuredWhereItIsOnTheGlobe() throws Exception {
    Geometry edge = new WKTReader().read("LINESTRING (10 10, -3.4e38 -3.4e38)");
    assertThat(isNear(new WKTReader().read("POINT (10 10.0005)"), edge, 100)).isTrue();
    assertThat(isNear(new WKTReader().read("POINT (0 5)"), edge, 100)).isFalse();
  }

  private Path pointsAlongTheEquator() throws IOException {
    return Sql.write(
        directory.resolve("points.parquet"),
        "SELECT format('POINT ({} 0)', i)::GEOMETRY AS geometry FROM range(50) t(i)");
  }
}
