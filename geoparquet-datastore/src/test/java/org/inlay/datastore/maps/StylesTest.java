package org.inlay.datastore.maps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.inlay.datastore.maps.Canvas.STYLES;

import java.awt.Color;
import java.awt.Point;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.filter.Filter;
import org.geotools.api.style.Rule;
import org.geotools.api.style.Style;
import org.geotools.api.style.Symbolizer;
import org.geotools.filter.text.ecql.ECQL;
import org.geotools.geometry.jts.JTS;
import org.inlay.core.write.GeometryColumn;
import org.inlay.core.write.TableWriter;
import org.inlay.datastore.maps.Shapes.Row;
import org.inlay.output.style.ActiveStyle;
import org.inlay.testkit.Sql;
import org.inlay.tools.partition.PartitionOptions.By;
import org.inlay.tools.partition.PartitionOptions.Grid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.WKBWriter;

/** Which rows a map gets under a style, judged from the generated rows themselves. */
class StylesTest {
  private final Canvas canvas = Canvas.degrees(0.047);

  StylesTest() throws Exception {}

  @ParameterizedTest
  @EnumSource(names = {"POINTS", "PATHS"})
  void theFewThatARuleMarksAndLabelsAreAllThere(Shapes shapes) throws Exception {
    Symbolizer label =
        STYLES.createTextSymbolizer(Color.BLACK, STYLES.createFont("Serif", 9), "label");
    Style style =
        style(
            rule("INCLUDE", STYLES.createLineSymbolizer()),
            rule("n >= 20000 AND n < 20020", STYLES.createPointSymbolizer(), label));

    Reading map = read(shapes, style, "n", "label");

    assertThat(map.features()).hasSizeLessThan(shapes.rows().size() / 10);
    for (Row city : shapes.rows().subList(20_000, 20_020)) {
      assertThat(map.features().stream().map(SimpleFeature::getAttributes))
          .contains(List.of(city.geometry(), city.n(), "kind " + city.kind()));
    }
  }

  @Test
  void aRuleOnAreaSeesTheTrueShape() throws Exception {
    Style style = style(rule("area(geometry) < 0.00000001", STYLES.createPolygonSymbolizer()));

    Reading map = read(Shapes.BUILDINGS, style);

    PixelsTest.assertCovers(map, canvas, Shapes.BUILDINGS, row -> row.geometry().getArea() < 1e-8);
    assertThat(map.geometries())
        .isSubsetOf(Shapes.BUILDINGS.rows().stream().map(Row::geometry).toList());
  }

  @Test
  void whatIsTranslucentGetsEveryRow() throws Exception {
    Style beside = STYLES.createStyle(STYLES.createPolygonSymbolizer());
    Symbolizer veil = STYLES.createPolygonSymbolizer(null, STYLES.createFill(Color.RED, 0.2));
    beside.featureTypeStyles().add(STYLES.createFeatureTypeStyle(veil));
    var mark = STYLES.createMark("circle", STYLES.createFill(Color.RED, 0.2), null);
    Style dots =
        STYLES.createStyle(STYLES.createPointSymbolizer(STYLES.createGraphic(null, mark, null)));

    assertThat(read(Shapes.BUILDINGS, beside).features()).hasSize(Shapes.BUILDINGS.rows().size());
    assertThat(read(Shapes.POINTS, dots).features()).hasSize(Shapes.POINTS.rows().size());
  }

  @Test
  void aPixelGoesToTheFirstPolygonThatARuleDraws() throws Exception {
    List<SimpleFeature> all =
        Reading.exact(dataset(Shapes.BUILDINGS), ECQL.toFilter("kind > 1 AND kind < 22"))
            .features();
    Map<Object, String> first = new HashMap<>();
    all.forEach(row -> first.putIfAbsent(placeOf(row), row.getID()));

    Reading map =
        Reading.of(
            dataset(Shapes.BUILDINGS),
            canvas.query(categories(22), ECQL.toFilter("kind > 1"), "kind"));

    assertKeeps(map, all, first);
  }

  /** Without its sidecars, a dataset has no levels to say which pages can be skipped. */
  @ParameterizedTest
  @CsvSource({"PARTITIONED, BUILDINGS", "PARTITIONED, PATHS", "INDEXED, BUILDINGS"})
  void levelsSpareACategorisedMapPagesAndCostItNoRow(
      Layout layout, Shapes shapes, @TempDir Path folder) throws Exception {
    Path bare = layout.write(shapes, folder.resolve(layout.shared(shapes).getFileName()));
    org.assertj.core.util.Files.delete(bare.resolve("_inlay").toFile());
    Files.delete(bare.resolve("_index.json"));
    long spared = 0;
    for (double pixel : new double[] {0.1, 0.23, 0.7}) {
      for (int kinds : new int[] {2, Shapes.KINDS}) {
        Canvas far = Canvas.degrees(pixel);
        Reading with =
            Reading.of(layout.shared(shapes), far.query(categories(kinds), Filter.INCLUDE, "kind"));
        Reading without = Reading.of(bare, far.query(categories(kinds), Filter.INCLUDE, "kind"));

        assertThat(with.ids()).isNotEmpty().isEqualTo(without.ids());
        spared += without.plan().rows().considered() - with.plan().rows().considered();
      }
    }
    assertThat(spared).isPositive();
  }

  @Test
  void aPixelKeepsTheLastPointOfEachCategory() throws Exception {
    List<SimpleFeature> all = Reading.exact(dataset(Shapes.POINTS), Filter.INCLUDE).features();
    Map<Object, String> last = new HashMap<>();
    all.forEach(row -> last.put(List.of(placeOf(row), row.getAttribute("kind")), row.getID()));

    assertKeeps(read(Shapes.POINTS, categories(25), "kind"), all, last);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"n < 1234.5", "n >= 39000", "n BETWEEN 7 AND 9000", "n <> 5", "n * 2 < 99"})
  void aThresholdDividesRowsAsGeoToolsDoes(String condition) throws Exception {
    Symbolizer veil = STYLES.createPolygonSymbolizer(null, STYLES.createFill(Color.RED, 0.2));

    Reading map = read(Shapes.BUILDINGS, style(rule(condition, veil)), "n");

    assertThat(map.ids())
        .isEqualTo(Reading.exact(dataset(Shapes.BUILDINGS), ECQL.toFilter(condition)).ids());
  }

  @ParameterizedTest
  @ValueSource(strings = {"random() < 0.5", "IN ('a.1')", "BBOX(geometry, 0, 0, 1, 1)"})
  void aRuleThatValuesDoNotDecideIsLeftToTheRenderer(String condition) throws Exception {
    Style style = style(rule(condition, STYLES.createLineSymbolizer()));

    assertThat(ActiveStyle.of(style, Canvas.TYPE, 1).refusal()).isNotNull();
  }

  /** In a grid, as in datasets of format 1, some large features have later ids than small ones. */
  @ParameterizedTest
  @CsvSource({"HILBERT, 0.0002", "GRID, 0.0002", "GRID, 0.33"})
  void largeFeaturesComeBeforeTheSmallOnesUnderThem(By by, double pixel, @TempDir Path directory)
      throws Exception {
    Path input =
        Sql.write(
            directory.resolve("in.parquet"),
            """
            SELECT n::INTEGER AS n, format('POLYGON (({0} {1}, {2} {1}, {2} {3}, {0} {3}, {0} {1}))',
                     x - half, y - half, x + half, y + half)::GEOMETRY AS geometry
            FROM (SELECT n, 9.9 + hash(n, 1) % 2000 / 1e4 AS x, 49.9 + hash(n, 2) % 2000 / 1e4 AS y,
                    if(n < 8, 0.3, 0.0001 + n % 7 / 1e5) AS half FROM range(40000) a(n))""");
    Path dataset = directory.resolve("out");
    Layout.partition(input, dataset, by, null, by == By.GRID ? new Grid(2, 2) : null);
    Canvas view = Canvas.degrees(pixel);

    Reading map = Reading.of(dataset, view.query(Filter.INCLUDE, "n"));

    List<Boolean> large =
        map.features().stream().map(row -> (Integer) row.getAttribute("n") < 8).toList();
    assertThat(map.ids()).doesNotHaveDuplicates();
    assertThat(large.lastIndexOf(true)).isEqualTo(7).isLessThan(large.indexOf(false));
    if (pixel < 0.001) {
      assertThat(map.ids()).hasSameSizeAs(Reading.exact(dataset, view.box()).ids());
    }
  }

  @Test
  void filesThatHaveTheirLargeFeaturesLastAreDrawnBackwards(@TempDir Path directory)
      throws Exception {
    for (int part = 0; part < 2; part++) {
      double half = part == 0 ? 0.05 : 1;
      Path file = directory.resolve("part-0000" + part + ".parquet");
      try (TableWriter writer =
          new TableWriter(file, GeometryColumn.of("geometry", null), List.of())) {
        writer.add(
            new WKBWriter()
                .write(JTS.toGeometry(new Envelope(10 - half, 10 + half, 50 - half, 50 + half))));
      }
    }

    assertThat(Reading.of(directory, canvas.query()).ids())
        .containsExactlyElementsOf(
            Reading.exact(directory, Filter.INCLUDE).ids().stream()
                .sorted(Comparator.reverseOrder())
                .toList())
        .hasSize(2);
  }

  /** A row whose pixel is in doubt, or that is not tiny, has a place of its own. */
  private Object placeOf(SimpleFeature row) {
    Geometry geometry = (Geometry) row.getDefaultGeometry();
    Point pixel = canvas.isTiny(geometry) ? canvas.certainPixel(geometry) : null;
    return pixel == null ? row.getID() : pixel;
  }

  /** A few rows lie so near a pixel's edge that they may take the place of another. */
  private static void assertKeeps(
      Reading map, List<SimpleFeature> all, Map<Object, String> expected) {
    Set<String> kept = new HashSet<>(map.ids());
    assertThat(map.ids())
        .isEqualTo(all.stream().map(SimpleFeature::getID).filter(kept::contains).toList());
    assertThat(kept.size()).isLessThanOrEqualTo(expected.size());
    assertThat(expected.values().stream().filter(kept::contains).count())
        .isGreaterThan(expected.size() * 95L / 100);
  }

  private Reading read(Shapes shapes, Style style, String... attributes) throws Exception {
    return Reading.of(dataset(shapes), canvas.query(style, Filter.INCLUDE, attributes));
  }

  private static Path dataset(Shapes shapes) throws IOException {
    return Layout.PARTITIONED.shared(shapes);
  }

  private static Style categories(int count) throws Exception {
    Rule[] rules = new Rule[count];
    for (int kind = 0; kind < count; kind++) {
      rules[kind] = rule("kind = " + kind, STYLES.createLineSymbolizer(new Color(kind)));
    }
    return style(rules);
  }

  private static Rule rule(String condition, Symbolizer... symbolizers) throws Exception {
    Rule rule = STYLES.createRule(symbolizers);
    rule.setFilter(ECQL.toFilter(condition));
    return rule;
  }

  private static Style style(Rule... rules) {
    Style style = STYLES.createStyle();
    style.featureTypeStyles().add(STYLES.createFeatureTypeStyle(null, rules));
    return style;
  }
}
