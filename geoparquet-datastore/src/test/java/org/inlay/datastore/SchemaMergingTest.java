package org.inlay.datastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.inlay.datastore.OpenStores.box;
import static org.inlay.datastore.OpenStores.where;
import static org.inlay.testkit.ExampleFile.geometry;

import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.geotools.api.filter.Filter;
import org.inlay.datastore.OpenStores.View;
import org.inlay.testkit.ExampleFile;
import org.inlay.testkit.Footers;
import org.inlay.testkit.Sql;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Geometry;

/** Files whose columns differ. */
class SchemaMergingTest {
  @RegisterExtension final OpenStores stores = new OpenStores();
  @TempDir Path folder;

  private void write(String first, String second) throws Exception {
    Sql.write(folder.resolve("a.parquet"), "SELECT " + first);
    Sql.write(folder.resolve("b.parquet"), "SELECT " + second);
  }

  @Test
  void columnsAndMembersMatchByNameAndMissingOnesAreNull() throws Exception {
    write("1 id, {'x': 1, 'y': 2} s", "{'z': 'c', 'y': 3} s, true extra, 2 id");
    View layer = stores.open(folder);
    assertThat(layer.names()).containsExactly("id", "s.x", "s.y", "s.z", "extra");
    assertThat(layer.values("s.y")).containsExactly(2, 3);
    assertThat(layer.values("s.z")).containsExactly(null, "c");
    assertThat(layer.ids(where("extra IS NULL"))).containsExactly(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1::INT | 3000000000::BIGINT | Long | v > 1
          1::BIGINT | 1.5::DOUBLE | Double | v > 1
          -9007199254740994 | 1.5::FLOAT | Double | v > 1
          1::INT | 1.5::FLOAT | Double | v > 1
          0.5::FLOAT | 1.1::DOUBLE | Double | v > 1
          1::BIGINT | 1.25::DECIMAL(9,2) | BigDecimal | v > 1
          1.0::DECIMAL(4,1) | 18446744073709551615::UBIGINT | BigDecimal | v > 1
          DATE '2024-01-01' | TIMESTAMP '2024-01-05 10:00:00' | Timestamp | v AFTER 2024-01-03T00:00:00Z
          """)
  void typesWidenWhereNothingIsLost(String first, String second, String binding, String ecql)
      throws Exception {
    write("1 id, " + first + " v", "2 id, " + second + " v");
    View before = stores.open(folder);
    Stores.index(folder);
    for (View layer : List.of(before, stores.open(folder))) {
      assertThat(layer.binding("v").getSimpleName()).isEqualTo(binding);
      assertThat(layer.values("v")).hasOnlyElementsOfType(layer.binding("v"));
      assertThat(layer.ids(where(ecql))).containsExactly(2);
      assertThat(layer.ids(where("NOT (" + ecql + ")"))).containsExactly(1);
    }
  }

  @ParameterizedTest
  @CsvSource({"9007199254740993, 1.5::DOUBLE", "1, 1::VARCHAR", "true, 1"})
  void aConflictNamesBothFilesAndTheRemedy(String first, String second) throws Exception {
    write(first + " v", second + " v");
    assertThatIOException()
        .isThrownBy(() -> stores.open(folder))
        .withMessageContainingAll("a.parquet", "b.parquet", "column v", "rewrite one file");
  }

  @Test
  void aLongThatADoubleWouldRoundIsFoundBetweenBoundsThatItWouldNot() throws Exception {
    write("1.5::DOUBLE v", "unnest([0, 9007199254740993, 18014398509481984]) v");
    assertThatIOException()
        .isThrownBy(() -> Stores.index(folder))
        .withMessageContainingAll("a.parquet", "b.parquet", "9007199254740993");
  }

  @ParameterizedTest
  @CsvSource({
    "INT, x, String",
    "VARCHAR, 9007199254740993, Long",
    "DOUBLE, 9007199254740993, Long",
    "INT[], true, Boolean"
  })
  void aColumnThatIsAllNullTakesTheTypeOfTheOthers(String guessed, String value, String binding)
      throws Exception {
    write("1 id, NULL::" + guessed + " v", "2 id, " + (value.equals("x") ? "'x'" : value) + " v");
    Path first = folder.resolve("a.parquet");
    new Footers(first)
        .everyChunk(chunk -> chunk.meta_data.unsetStatistics())
        .writeTo(folder.resolve("c.parquet"));
    View before = stores.open(folder);
    Stores.index(folder);
    for (View layer : List.of(before, stores.open(folder))) {
      assertThat(layer.binding("v").getSimpleName()).isEqualTo(binding);
      assertThat(layer.values("v")).map(String::valueOf).containsExactly("null", value, "null");
      assertThat(layer.ids(where("v IS NULL"))).containsExactly(1, 1);
    }
  }

  @Test
  void namesThatDifferOnlyInLetterCaseAreOneColumn() throws Exception {
    write(
        "1 id, 'x' \"NAME\", 'POINT (1 2)'::GEOMETRY \"Geom\"",
        "2 ID, 'x' \"name\", 'POINT (3 4)'::GEOMETRY geom");
    View before = stores.open(folder);
    Stores.index(folder, "NAME");
    for (View layer : List.of(before, stores.open(folder))) {
      assertThat(layer.names()).containsExactly("id", "NAME", "Geom");
      assertThat(layer.ids(where("NAME = 'x'"))).containsExactly(1, 2);
      assertThat(layer.ids(box(2, 3, 5, 5))).containsExactly(2);
    }
  }

  @Test
  void spellingsStayApartIfOneFileHasBoth() throws Exception {
    Sql.write(folder.resolve("a.parquet"), "SELECT 1 v");
    new ExampleFile("required int32 v; required int32 V;")
        .write(folder.resolve("b.parquet"), 1, (row, unused) -> row.append("v", 2).append("V", 3));
    View layer = stores.open(folder);
    assertThat(layer.values("v")).containsExactly(1, 2);
    assertThat(layer.values("V")).containsExactly(null, 3);
  }

  @Test
  void aWholeDecimalServesAsIdAndLookup() throws Exception {
    Sql.write(
        folder.resolve("a.parquet"),
        "SELECT range::INT id, (range * 7919 % 5000 * 100)::DECIMAL(38, 0) k FROM range(5000)",
        "ROW_GROUP_SIZE 2048");
    Stores.index(folder, "k");
    View layer = stores.open(folder, "id_column", "k");
    String id = layer.type().getTypeName() + ".291900";
    assertThat(InMemory.ids(Stores.read(layer.store(), where("\"id\" = 1")))).containsExactly(id);
    for (String ecql : List.of("k = 291900", "k = 291900.0", "IN ('" + id + "')")) {
      assertThat(layer.ids(where(ecql))).containsExactly(1);
      assertThat(layer.plan(where(ecql)).rowGroups().read()).as(ecql).isOne();
    }
  }

  @Test
  void aColumnOfTheNullTypeTakesTheTypeOfTheOthers() throws Exception {
    MessageType nulls =
        Types.buildMessage()
            .optional(PrimitiveTypeName.INT32)
            .as(LogicalTypeAnnotation.unknownType())
            .named("id")
            .optional(PrimitiveTypeName.INT32)
            .as(LogicalTypeAnnotation.unknownType())
            .named("geometry")
            .named("m");
    new ExampleFile(nulls).geo("WKB").write(folder.resolve("a.parquet"), 1, (group, row) -> {});
    ExampleFile.wkb().write(folder.resolve("b.parquet"), "POINT (1 2)");
    View layer = stores.open(folder);
    assertThat(layer.values("geometry")).containsExactly(null, geometry("POINT (1 2)"));
    assertThat(layer.ids(box(0, 0, 5, 5))).containsExactly(0);
  }

  @Test
  void differingCrssConflictUnlessTheyAreOneSystemOrOverridden() throws Exception {
    ExampleFile.wkb("'geometry_types':['Point']").write(folder.resolve("a.parquet"), "POINT (1 2)");
    ExampleFile.wkb(
            "'crs':{'id':{'authority':'EPSG','code':4326}}", "'geometry_types':['LineString']")
        .write(folder.resolve("b.parquet"), "LINESTRING (1 2, 3 4)");
    assertThat(stores.open(folder).binding("geometry")).isEqualTo(Geometry.class);
    ExampleFile.wkb("'crs':'EPSG:3857'").write(folder.resolve("c.parquet"), "POINT (1 2)");
    assertThatIOException()
        .isThrownBy(() -> stores.open(folder))
        .withMessageContainingAll("a.parquet", "c.parquet", "EPSG:3857", "EPSG:4326", "set crs");
    assertThat(stores.open(folder, "crs", "EPSG:4326").ids(Filter.INCLUDE)).hasSize(3);
  }
}
