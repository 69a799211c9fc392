package org.inlay.datastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.inlay.datastore.OpenStores.box;
import static org.inlay.datastore.OpenStores.where;
import static org.inlay.testkit.ExampleFile.binary;
import static org.inlay.testkit.ExampleFile.geometry;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.geotools.api.filter.Filter;
import org.inlay.core.scan.Plan;
import org.inlay.datastore.OpenStores.View;
import org.inlay.testkit.ExampleFile;
import org.inlay.testkit.Sql;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Envelope;

/** Boxes that files claim for their rows may speed a search, but must not change its result. */
class CoveringsTest {
  private static final List<String> SIDES = List.of("xmin", "ymin", "xmax", "ymax");

  @RegisterExtension final OpenStores stores = new OpenStores();
  @TempDir Path folder;

  private static ExampleFile withBoxes(String column, String type, List<String> sides) {
    String members =
        sides.stream()
            .map(side -> "required " + type + " " + side + ";")
            .collect(Collectors.joining());
    return new ExampleFile(
            ExampleFile.ID_AND_GEOMETRY + "optional group " + column + "{" + members + "}")
        .options(writer -> writer.withRowGroupRowCountLimit(1000).withPageRowCountLimit(500));
  }

  private static ExampleFile declared(String... members) {
    List<String> all = new ArrayList<>(List.of(members));
    all.add(ExampleFile.covering("bbox"));
    return withBoxes("bbox", "double", SIDES).geo("WKB", all.toArray(String[]::new));
  }

  /** Floats are rounded to the nearest, as many writers do. A null box stays null. */
  private View open(
      ExampleFile file, int rows, IntFunction<String> wkt, IntFunction<double[]> boxes)
      throws IOException {
    return stores.open(
        file.write(
            folder.resolve("a.parquet"),
            rows,
            (group, row) -> {
              group.append("id", row).append("geometry", binary(wkt.apply(row)));
              double[] box = boxes.apply(row);
              Group sides = box == null ? null : group.addGroup(2);
              for (int i = 0; box != null && i < box.length; i++) {
                if (sides.getType().getType(i).asPrimitiveType().getPrimitiveTypeName()
                    == PrimitiveTypeName.FLOAT) {
                  sides.add(i, (float) box[i]);
                } else {
                  sides.add(i, box[i]);
                }
              }
            }));
  }

  /** Row i is a point at x = i / 100, which no float holds exactly. */
  private View points(ExampleFile file, IntFunction<double[]> boxes) throws IOException {
    return open(file, 4000, row -> "POINT (" + row / 100d + " 0.1)", boxes);
  }

  private static double[] trueBox(int row) {
    return new double[] {row / 100d, 0.1, row / 100d, 0.1};
  }

  @ParameterizedTest
  @CsvSource({
    "bbox, double, true",
    "envelope, float, true",
    "bbox, float, false",
    "geometry_bbox, double, false"
  })
  void aCoveringOfAnyNameAndWidthPrunesAndIsHidden(String column, String type, boolean declared)
      throws Exception {
    ExampleFile file = withBoxes(column, type, SIDES);
    View layer =
        points(
            declared ? file.geo("WKB", ExampleFile.covering(column)) : file.geo("WKB"),
            CoveringsTest::trueBox);
    assertThat(layer.names()).containsExactly("id", "geometry");
    Plan plan = layer.plan(box(21, 0, 21.1, 1));
    assertThat(plan.rowGroups().read()).isOne();
    assertThat(plan.pages().read()).isOne();
    for (int row : new int[] {0, 499, 999, 1000, 2001, 3999}) {
      assertThat(layer.ids(box(row / 100d, 0.1, row / 100d, 0.1))).containsExactly(row);
    }
    assertThat(layer.ids(box(Math.nextUp(20.01), 0, 20.015, 1))).isEmpty();
    assertThat(layer.bounds()).isEqualTo(new Envelope(0, 39.99, 0.1, 0.1));
  }

  @Test
  void olderOvertureNamesPrune() throws Exception {
    View layer =
        points(
            withBoxes("bbox", "double", List.of("minx", "miny", "maxx", "maxy")).geo("WKB"),
            CoveringsTest::trueBox);
    assertThat(layer.plan(box(21, 0, 21.1, 1)).rowGroups().read()).isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"INTERSECTS", "WITHIN", "TOUCHES"})
  void otherSpatialOperatorsPruneToo(String operator) throws Exception {
    Filter filter = where(operator + "(geometry, POLYGON ((21 0, 21.1 0, 21.1 1, 21 1, 21 0)))");
    assertThat(points(declared(), CoveringsTest::trueBox).plan(filter).rowGroups().read()).isOne();
  }

  @Test
  void anUndeclaredCoveringThatIsStaleIsNotUsed() throws Exception {
    View layer =
        points(
            withBoxes("bbox", "double", SIDES).geo("WKB"),
            row -> trueBox(row < 400 ? row : row + 9000));
    assertThat(layer.ids(box(30, 0, 30, 1))).containsExactly(3000);
  }

  @Test
  void aDeclaredCoveringThatContradictsTheFilesBoxIsCheckedToo() throws Exception {
    View layer = points(declared("'bbox':[0,0.1,39.99,0.1]"), row -> trueBox(row + 9000));
    assertThat(layer.ids(box(30, 0, 30, 1))).containsExactly(3000);
  }

  @Test
  void indexingRepairsADeclaredCoveringThatIsStale() throws Exception {
    points(declared(), row -> trueBox(row + 9000));
    Stores.index(folder);
    View layer = stores.open(folder);
    assertThat(layer.ids(box(30, 0, 30, 1))).containsExactly(3000);
    assertThat(layer.bounds()).isEqualTo(new Envelope(0, 39.99, 0.1, 0.1));
  }

  @Test
  void aRowWithoutABoxIsFoundByItsGeometry() throws Exception {
    View layer = points(declared(), row -> row >= 2900 ? null : trueBox(row));
    assertThat(layer.ids(box(29.5, 0, 29.5, 1))).containsExactly(2950);
    assertThat(layer.ids(box(35, 0, 35, 1))).containsExactly(3500);
  }

  @Test
  void aRowBoxThatWrapsTheAntimeridianHidesNeitherHalf() throws Exception {
    List<String> shapes =
        List.of(
            "MULTIPOINT ((178 0), (-179.9 0))", "POINT (-179 0)", "POINT (180.00000000000006 0)");
    double[][] boxes = {{178, 0, -179.9, 0}, {-179, 0, -179, 0}, {180, 0, 180.00000000000006, 0}};
    View layer = open(declared(), 3, shapes::get, row -> boxes[row]);
    assertThat(layer.ids(box(-180, -1, -179.5, 1))).containsExactly(0);
    assertThat(layer.ids(box(177, -1, 179, 1))).containsExactly(0);
    assertThat(layer.ids(box(-10, -1, 10, 1))).isEmpty();
    assertThat(
            layer.ids(
                where("BBOX(geometry, 179, -1, 181, 1) OR BBOX(geometry, -180, -1, -179.5, 1)")))
        .containsExactly(0, 2);
  }

  @Test
  void aSphericalEdgeGoesTheShortWayAndIsReturnedAsStored() throws Exception {
    String line = "LINESTRING (170 10, -170 10)";
    View layer =
        open(
            declared("'edges':'spherical'", "'bbox':[170,10,-170,10.2]"),
            1,
            row -> line,
            row -> new double[] {170, 10, -170, 10.2});
    assertThat(layer.ids(box(-1, 9, 1, 11))).isEmpty();
    assertThat(layer.values("geometry", box(178, 10.1, 179, 11))).containsExactly(geometry(line));
  }

  @Test
  void statisticsOutrankTheDeclaredBoxOfAFile() throws Exception {
    View layer = points(declared("'bbox':[50,50,60,60]"), CoveringsTest::trueBox);
    assertThat(layer.ids(box(30, 0, 30, 1))).containsExactly(3000);
  }

  @Test
  void aBboxColumnThatIsNoCoveringStaysAnAttribute() throws Exception {
    Path file =
        Sql.write(
            folder.resolve("a.parquet"),
            "SELECT [1, 2, 3, 4] bbox, 'POINT (1 2)'::GEOMETRY geometry");
    assertThat(stores.open(file).values("bbox")).containsExactly("[1,2,3,4]");
  }
}
