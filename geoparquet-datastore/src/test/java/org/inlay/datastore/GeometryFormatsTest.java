package org.inlay.datastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.inlay.datastore.OpenStores.box;
import static org.inlay.datastore.OpenStores.where;
import static org.inlay.testkit.ExampleFile.geometry;
import static org.inlay.testkit.ExampleFile.point;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.geotools.api.filter.Filter;
import org.geotools.referencing.CRS;
import org.inlay.core.Json;
import org.inlay.datastore.OpenStores.View;
import org.inlay.testkit.ExampleFile;
import org.inlay.testkit.Sql;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.io.WKTWriter;

/** The ways in which files store and declare geometries. */
class GeometryFormatsTest {
  private static final String ONE = "000000000000f03f";
  private static final String TWO = "0000000000000040";
  private static final String THREE = "0000000000000840";
  private static final String NAN = "000000000000f87f";

  @RegisterExtension final OpenStores stores = new OpenStores();
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "0101000000" + ONE + TWO + ", POINT (1 2)",
    "00000000013ff00000000000004000000000000000, POINT (1 2)",
    "01e9030000" + ONE + TWO + THREE + ", POINT Z(1 2 3)",
    "01d1070000" + ONE + TWO + THREE + ", POINT M(1 2 3)",
    "01b90b0000" + ONE + TWO + THREE + ONE + ", POINT ZM(1 2 3 1)",
    "01010000a0e6100000" + ONE + TWO + THREE + ", POINT Z(1 2 3)",
    "0101000040" + ONE + TWO + THREE + ", POINT M(1 2 3)",
    "0101000000" + NAN + NAN + ", POINT EMPTY",
    "010300000000000000, POLYGON EMPTY",
    "01040000000100000000000000013ff00000000000004000000000000000, MULTIPOINT ((1 2))",
    "01030000000100000003000000"
        + ONE
        + TWO
        + THREE
        + TWO
        + THREE
        + THREE
        + ", 'POLYGON ((1 2, 3 2, 3 3, 1 2))'"
  })
  void readsEveryDialectOfWkb(String hex, String wkt) throws Exception {
    View layer = stores.open(fileOf(hex));
    assertThat(texts(layer)).containsExactly(wkt);
    assertThat(layer.ids(box(0.9, 1.9, 1.1, 2.1))).hasSize(wkt.endsWith("EMPTY") ? 0 : 1);
  }

  @ParameterizedTest
  @CsvSource({
    "0101000000" + ONE + ", cut short",
    "0102000000ffffff7f, cut short",
    "010800000000000000, type 8",
    "504f494e54, starts with byte 80"
  })
  void malformedWkbNamesTheFileTheRowAndTheFault(String hex, String fault) throws Exception {
    View layer = stores.open(fileOf(hex));
    assertThatIOException()
        .isThrownBy(() -> layer.values("geometry"))
        .withMessageContainingAll("a.parquet", "row 1", fault);
  }

  private Path fileOf(String hex) throws IOException {
    Binary wkb = Binary.fromConstantByteArray(HexFormat.of().parseHex(hex));
    return ExampleFile.wkb()
        .write(file(), 1, (group, row) -> group.append("id", row).append("geometry", wkb));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          point           | 0 | xy   | [1,2]                               | POINT (1 2)
          point           | 0 | xym  | [1,2,3]                             | POINT M(1 2 3)
          linestring      | 1 | xyz  | [[1,2,3],[4,5,6]]                   | LINESTRING Z(1 2 3, 4 5 6)
          linestring      | 1 | xy   | []                                  | LINESTRING EMPTY
          multipoint      | 1 | xyzm | [[1,2,3,4]]                         | MULTIPOINT ZM((1 2 3 4))
          polygon         | 2 | xy   | [[[1,2],[3,2],[3,4],[1,2]]]         | POLYGON ((1 2, 3 2, 3 4, 1 2))
          multilinestring | 2 | xy   | [[],[[1,2],[3,4]]]                  | MULTILINESTRING (EMPTY, (1 2, 3 4))
          multipolygon    | 3 | xy   | [[[[1,2],[3,2],[3,4],[1,2]]],[]]    | MULTIPOLYGON (((1 2, 3 2, 3 4, 1 2)), EMPTY)
          """)
  void readsGeoArrow(String encoding, int depth, String axes, String coordinates, String wkt)
      throws Exception {
    String type =
        axes.chars()
            .mapToObj(axis -> "required double " + (char) axis + ";")
            .collect(Collectors.joining("", "{", "}"));
    for (int level = 0; level < depth; level++) {
      type = "(LIST) { repeated group list { required group element " + type + "} }";
    }
    JsonNode nested = Json.MAPPER.readTree(coordinates);
    new ExampleFile("required int32 id; optional group geometry " + type)
        .geo(encoding)
        .write(
            file(),
            3,
            (group, row) -> {
              group.add("id", row);
              if (row != 1) {
                fill(group.addGroup("geometry"), nested);
              }
            });
    View layer = stores.open(file());
    assertThat(texts(layer)).containsExactly(wkt, null, wkt);
    assertThat(layer.binding("geometry")).isEqualTo(geometry(wkt).getClass());
    assertThat(layer.ids(box(1, 2, 1, 2))).hasSize(wkt.endsWith("EMPTY") ? 0 : 2);
  }

  private static void fill(Group group, JsonNode nested) {
    for (int i = 0; i < nested.size(); i++) {
      if (nested.get(i).isNumber()) {
        group.add(i, nested.get(i).asDouble());
      } else {
        fill(group.addGroup("list").addGroup("element"), nested.get(i));
      }
    }
  }

  @Test
  void geoArrowCoordinatesPruneHoweverWideTheyLie() throws Exception {
    new ExampleFile("required group geometry { required double x; required double y; }")
        .geo("point")
        .write(file(), 2, (g, row) -> g.addGroup(0).append("x", row * 200d - 100).append("y", 0d));
    assertThat(stores.open(file()).plan(box(120, -1, 130, 1)).files().read()).isZero();
  }

  @Test
  void parquetsGeometryTypeNeedsNoMetadataAndItsStatisticsPrune() throws Exception {
    Sql.write(
        file(),
        "SELECT i::INT id, ('POINT(' || i || ' 5)')::GEOMETRY shape FROM range(8192) t(i)",
        "GEOPARQUET_VERSION 'NONE'",
        "ROW_GROUP_SIZE 2048");
    View layer = stores.open(file());
    assertThat(layer.binding("shape")).isEqualTo(Point.class);
    assertThat(layer.plan(box(10, 0, 11, 9)).rowGroups().read()).isOne();
    assertThat(layer.ids(box(10, 0, 11, 9))).containsExactly(10, 11);
  }

  @Test
  void aBinaryColumnNamedGeometryIsWkbInAnUnknownCrs() throws Exception {
    new ExampleFile(ExampleFile.ID_AND_GEOMETRY).write(file(), "POINT (1 2)", null);
    View layer = stores.open(file());
    assertThat(texts(layer)).containsExactly("POINT (1 2)", null);
    assertThat(layer.type().getCoordinateReferenceSystem()).isNull();
  }

  @Test
  void aTableWithoutGeometryIsALayer() throws Exception {
    View layer = stores.open(Sql.write(file(), "SELECT 7 id"));
    assertThat(layer.type().getGeometryDescriptor()).isNull();
    assertThat(layer.ids(Filter.INCLUDE)).containsExactly(7);
  }

  @Test
  void theBindingIsGenericUnlessOneTypeIsDeclared() throws Exception {
    Map<String, Class<?>> bindings =
        Map.of(
            "'edges':'planar'", Geometry.class,
            "'geometry_types':[]", Geometry.class,
            "'geometry_types':['Point','Polygon']", Geometry.class,
            "'geometry_types':['Point','Point Z']", Point.class,
            "'geometry_type':'Point'", Point.class);
    for (var declared : bindings.entrySet()) {
      ExampleFile.wkb(declared.getKey()).write(file(), "POINT (1 2)");
      assertThat(stores.open(file()).binding("geometry")).isEqualTo(declared.getValue());
    }
  }

  @Test
  void aWronglyDeclaredTypeFailsUntilTheFileIsIndexed() throws Exception {
    ExampleFile.wkb("'geometry_types':['Point']").write(file(), "LINESTRING (1 2, 3 4)");
    assertThatIOException()
        .isThrownBy(() -> stores.open(folder).values("geometry"))
        .withMessageContainingAll("a.parquet", "LineString", "inlay index");
    Stores.index(folder);
    assertThat(texts(stores.open(folder))).containsExactly("LINESTRING (1 2, 3 4)");
  }

  @Test
  void aSecondGeometryHasItsOwnCrsAndFilters() throws Exception {
    new ExampleFile("required int32 id; required binary centre; required binary outline;")
        .metadata(
            "geo",
            "{'primary_column':'outline','columns':{'outline':{},'centre':{'crs':'EPSG:3857'}}}")
        .write(
            file(),
            2,
            (g, row) ->
                g.append("id", row)
                    .append("centre", point(row, 900))
                    .append("outline", point(row, 0)));
    View layer = stores.open(file());
    assertThat(layer.type().getGeometryDescriptor().getLocalName()).isEqualTo("outline");
    assertThat(CRS.toSRS(layer.type().getCoordinateReferenceSystem())).endsWith("4326");
    assertThat(layer.ids(where("BBOX(centre, 0.5, 800, 2, 1000)"))).containsExactly(1);
  }

  @Test
  void unusableMetadataNamesTheFileAndTheFault() throws Exception {
    new ExampleFile(ExampleFile.ID_AND_GEOMETRY).geo("point").write(file(), "POINT (1 2)");
    assertThatIOException()
        .isThrownBy(() -> stores.open(file()))
        .withMessageContainingAll("a.parquet", "neither as WKB nor as GeoArrow");
    ExampleFile.wkb("'").write(file(), "POINT (1 2)");
    assertThatIOException()
        .isThrownBy(() -> stores.open(file()))
        .withMessageContainingAll("a.parquet", "not JSON");
  }

  private Path file() {
    return folder.resolve("a.parquet");
  }

  private static List<String> texts(View layer) throws IOException {
    return layer.values("geometry").stream()
        .map(value -> value == null ? null : new WKTWriter(4).write((Geometry) value))
        .toList();
  }
}
