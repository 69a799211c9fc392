package org.inlay.datastore.maps;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.Point;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.geotools.api.data.DataStore;
import org.geotools.api.data.Query;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.filter.Filter;
import org.geotools.filter.text.ecql.ECQL;
import org.inlay.core.scan.Plan;
import org.inlay.datastore.InlayHints;
import org.inlay.datastore.maps.Shapes.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.locationtech.jts.geom.Geometry;

/** Every pixel that holds a matching feature gets one, and crowded pixels get no more. */
class PixelsTest {
  static Stream<Layout> layouts() {
    return Stream.of(Layout.FOREIGN, Layout.INDEXED, Layout.PARTITIONED);
  }

  static Stream<Arguments> datasets() {
    return Stream.of(Shapes.POINTS, Shapes.PATHS, Shapes.BUILDINGS)
        .flatMap(shapes -> layouts().map(layout -> Arguments.of(layout, shapes)));
  }

  @ParameterizedTest
  @MethodSource("datasets")
  void atEveryZoom(Layout layout, Shapes shapes) throws Exception {
    List<Boolean> thinned = new ArrayList<>();
    for (double pixel : new double[] {0.0031, 0.013, 0.047, 0.17, 0.33}) {
      Canvas canvas = Canvas.degrees(pixel);
      Reading map = Reading.of(layout.shared(shapes), canvas.query());
      assertCovers(map, canvas, shapes, row -> true);
      thinned.add(map.wasThinned());
    }
    assertThat(thinned).startsWith(false).endsWith(layout != Layout.FOREIGN);
  }

  @ParameterizedTest
  @MethodSource("datasets")
  void underAttributeFilters(Layout layout, Shapes shapes) throws Exception {
    Canvas canvas = Canvas.degrees(0.047);
    Path dataset = layout.shared(shapes);
    Reading rare = Reading.of(dataset, canvas.query(ECQL.toFilter("kind = 7")));
    assertCovers(rare, canvas, shapes, row -> row.kind() == 7);
    Filter computed = ECQL.toFilter("strLength(label) = 6 AND n > 999");
    Reading styled = Reading.of(dataset, canvas.query(computed, "label"));
    assertCovers(styled, canvas, shapes, row -> row.kind() < 10 && row.n() > 999);
  }

  /** Mercator, then UTM, a conic, and a polar map on which north is 55 degrees off the vertical. */
  @ParameterizedTest
  @CsvSource({
    "FOREIGN, POINTS, EPSG:3857, 2000",
    "INDEXED, PATHS, EPSG:3857, 9000",
    "PARTITIONED, BUILDINGS, EPSG:3857, 9000",
    "PARTITIONED, POINTS, EPSG:25832, 5000",
    "INDEXED, BUILDINGS, EPSG:2154, 6000",
    "FOREIGN, PATHS, EPSG:3413, 3000",
    "PARTITIONED, POINTS, EPSG:3413, 3000",
    "INDEXED, POINTS, EPSG:3413, 12000"
  })
  void underReprojection(Layout layout, Shapes shapes, String crs, double pixel) throws Exception {
    Canvas canvas = new Canvas(crs, 10, pixel, 256);
    assertCovers(Reading.of(layout.shared(shapes), canvas.query()), canvas, shapes, row -> true);
  }

  @ParameterizedTest
  @CsvSource({"EPSG:3857, 16000", "EPSG:2154, 12000", "EPSG:3995, 14000"})
  void fromThinnedLevelsUnderReprojection(String crs, double pixel) throws Exception {
    for (int step = 0; step < 4; step++) {
      Canvas canvas = new Canvas(crs, 10 + step / 31.0, pixel * (1 + step / 20.0), 128);
      Reading map = Reading.of(Layout.PARTITIONED.shared(Shapes.POINTS), canvas.query());
      assertThat(map.wasThinned()).isTrue();
      assertCovers(map, canvas, Shapes.POINTS, row -> true);
    }
  }

  /** Their directories do not end with a size. Only four files of 50 rows each have no levels. */
  @Test
  void theLevelsOfFormat1Serve() throws Exception {
    Path roads = Path.of(System.getProperty("inlay.root"), "../shared/released/format-1/roads");
    assumeTrue(Files.isDirectory(roads), "skipped: ../shared/released is not there");
    Canvas far = new Canvas("EPSG:4326", -95, 3, 16);
    Reading map = Reading.of(roads, far.query());

    assertThat(map.plan().rows().considered()).isLessThanOrEqualTo(200);
    assertThat(map.geometries().stream().map(far::certainPixel).toList())
        .containsAll(
            Reading.exact(roads, Filter.INCLUDE).geometries().stream()
                .map(far::certainPixel)
                .filter(Objects::nonNull)
                .distinct()
                .toList());
  }

  @Test
  void aMapHoldsTheLevelOfOneFileAtATime() throws Exception {
    Plan plan = new Plan();
    Query query = Canvas.degrees(0.047).query();
    query.getHints().put(InlayHints.PLAN, plan);
    DataStore store = Reading.open(Layout.INDEXED.shared(Shapes.BUILDINGS));
    try (var rows = store.getFeatureSource(store.getTypeNames()[0]).getFeatures(query).features()) {
      rows.next();
      assertThat(plan.toString()).contains(" 1 from metadata, 0 read");
      while (rows.hasNext()) {
        rows.next();
      }
      assertThat(plan.toString()).contains(" 2 from metadata, 0 read");
    } finally {
      store.dispose();
    }
  }

  /** At the top of this map a pixel spans a seventh of the degrees that it does at the data. */
  @ParameterizedTest
  @CsvSource({"POINTS, true", "BUILDINGS, false"})
  void aWorldMapReadsCoarserLevelsOnlyOfFilesOfDots(Shapes shapes, boolean coarser)
      throws Exception {
    Canvas world = new Canvas("EPSG:3857", 10, 40_000, 670);
    Reading polar = Reading.of(Layout.INDEXED.shared(shapes), world.query());
    Reading local = Reading.of(Layout.INDEXED.shared(shapes), world.paintersQuery());

    assertCovers(local, world, shapes, row -> true);
    assertThat(local.wasThinned()).isTrue();
    assertThat(local.plan().bytesRead() < polar.plan().bytesRead()).isEqualTo(coarser);
    assertThat(local.plan().bytesRead()).isPositive();
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void overTheDateline(Layout layout) throws Exception {
    Shapes shapes = Shapes.DATELINE_POINTS;
    for (double pixel : new double[] {900, 9000}) {
      Canvas pacific = new Canvas("EPSG:3832", 180, pixel, 256);
      Reading map = Reading.of(layout.shared(shapes), pacific.query());
      assertCovers(map, pacific, shapes, row -> true);
    }
    // The renderer draws the far side a second time, shifted, so its pixels lie off the screen.
    Canvas wrapped = new Canvas("EPSG:4326", 180, 0.047, 256);
    assertCovers(Reading.of(layout.shared(shapes), wrapped.query()), wrapped, shapes, row -> true);
  }

  @ParameterizedTest
  @MethodSource("datasets")
  void idsAndAttributesAreTheTrueOnes(Layout layout, Shapes shapes) throws Exception {
    Path dataset = layout.shared(shapes);
    Map<String, Row> rows =
        Reading.exact(dataset, Filter.INCLUDE).features().stream()
            .collect(
                toMap(SimpleFeature::getID, f -> shapes.rows().get((Integer) f.getAttribute("n"))));
    Canvas canvas = Canvas.degrees(0.33);
    for (String[] asked : new String[][] {{}, {"n", "label"}}) {
      Reading map = Reading.of(dataset, canvas.query(Filter.INCLUDE, asked));
      assertThat(map.ids()).isNotEmpty().doesNotHaveDuplicates();
      for (SimpleFeature feature : map.features()) {
        Row row = rows.get(feature.getID());
        Geometry drawn = (Geometry) feature.getDefaultGeometry();
        assertThat(drawn.getGeometryType()).isEqualTo(row.geometry().getGeometryType());
        assertThat(drawn.getEnvelopeInternal().centre())
            .matches(c -> c.distance(row.geometry().getEnvelopeInternal().centre()) < 1e-5);
        if (asked.length > 0 && shapes != Shapes.POINTS) {
          assertThat(feature.getAttributes()).endsWith(row.n(), "kind " + row.kind());
        }
      }
    }
  }

  /** The expected pixels come from the generated rows, not from the store. */
  static void assertCovers(Reading map, Canvas canvas, Shapes shapes, Predicate<Row> matches) {
    Set<Point> missing = new HashSet<>();
    Set<Point> held = new HashSet<>();
    Set<Geometry> large = new HashSet<>();
    int unsure = 0;
    for (Row row : shapes.rows()) {
      Geometry geometry = row.geometry();
      if (matches.test(row) && canvas.shows(geometry)) {
        Point pixel = canvas.isTiny(geometry) ? canvas.certainPixel(geometry) : null;
        if (pixel == null) {
          unsure++;
        } else {
          missing.add(pixel);
          held.add(pixel);
          unsure += canvas.contains(pixel) ? 0 : 1;
        }
        if (geometry.getEnvelopeInternal().getDiameter() > 3 * canvas.distance()
            && !canvas.isTiny(geometry)) {
          large.add(geometry);
        }
      }
    }
    missing.removeAll(map.geometries().stream().map(canvas::pixel).collect(toSet()));
    large.removeAll(new HashSet<>(map.geometries()));
    assertThat(held).isNotEmpty();
    assertThat(missing).as("pixels left empty, of %d", held.size()).isEmpty();
    assertThat(large).as("large features left out").isEmpty();
    assertThat(map.features().size()).isLessThanOrEqualTo(held.size() + unsure);
  }
}
