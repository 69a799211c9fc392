package org.inlay.datastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.inlay.datastore.OpenStores.where;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.geotools.api.filter.Filter;
import org.inlay.core.Json;
import org.inlay.datastore.OpenStores.View;
import org.inlay.testkit.ExampleFile;
import org.inlay.testkit.Sql;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Structs, lists, maps and Variants. */
class NestedValuesTest {
  @RegisterExtension final OpenStores stores = new OpenStores();
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[i, NULL, i + 1][:i % 4]",
        "[[i], [], NULL, [NULL, i]][i % 3:]",
        "[{'name': 'a\"\\' || chr(10) || i, 'tags': ['x', NULL][:i % 3], 'at': {'x': i / 4}}, NULL]",
        "MAP {'a': [i], 'b': NULL, 'c' || i: []}",
        "MAP {i: MAP {'flag': i % 2 = 0}}",
        "[{'day': DATE '2024-02-29', 'price': 1.25}]",
        "{'a': i, 'b': ['x', NULL], 'c': {'d': 1.5}}::VARIANT",
        "CASE i % 3 WHEN 0 THEN i::VARIANT WHEN 1 THEN [i]::VARIANT ELSE {'k': 'v' || i}::VARIANT END",
        "CASE i % 9 WHEN 1 THEN {'a': 'text', 'z': [true]}::VARIANT ELSE {'a': i}::VARIANT END"
      })
  void jsonAgreesWithDuckDb(String expression) throws Exception {
    Path file =
        Sql.write(
            folder.resolve("a.parquet"),
            "SELECT CASE WHEN i % 5 > 0 THEN " + expression + " END v FROM range(5000) t(i)",
            "ROW_GROUP_SIZE 2048");
    List<String> expected = Sql.column("SELECT v::JSON::VARCHAR FROM ?", file);
    View layer = stores.open(file);
    // Some rows' text is cached first, then that of the rest, and then all comes from the cache.
    assertThat(parse(layer.values("v", where("IN ('a.2', 'a.70')"))))
        .isEqualTo(parse(Arrays.asList(expected.get(1), expected.get(69))));
    assertThat(parse(layer.values("v"))).isEqualTo(parse(expected));
    assertThat(parse(layer.values("v"))).isEqualTo(parse(expected));
  }

  @Test
  void anUnshreddedVariantPrintsEachValueAsItsColumnWould() throws Exception {
    Map<String, String> encodings =
        Map.of(
            "00", "null",
            "0cff", "-1",
            "2002d2040000", "12.34",
            "2c01000000", "\"1970-01-02\"",
            "300100000000000000", "\"1970-01-01T00:00:00.000001Z\"",
            "3c0200000000ff", "\"00ff\"",
            "4440420f0000000000", "\"00:00:01\"",
            "020100000104", "{\"a\":true}");
    List<String> values = List.copyOf(encodings.keySet());
    Path file = variants(values);
    assertThat(stores.open(file).values("v"))
        .isEqualTo(values.stream().map(encodings::get).toList());
  }

  @Test
  void aMalformedVariantNamesTheFileAndTheColumn() throws Exception {
    View layer = stores.open(variants(List.of("0209")));
    assertThatIOException()
        .isThrownBy(() -> layer.values("v"))
        .withMessageContainingAll("a.parquet", "column v");
  }

  private Path variants(List<String> values) throws IOException {
    MessageType schema =
        Types.buildMessage()
            .requiredGroup()
            .as(LogicalTypeAnnotation.variantType((byte) 1))
            .required(PrimitiveTypeName.BINARY)
            .named("value")
            .required(PrimitiveTypeName.BINARY)
            .named("metadata")
            .named("v")
            .named("m");
    return new ExampleFile(schema)
        .write(
            folder.resolve("a.parquet"),
            values.size(),
            (group, row) ->
                group
                    .addGroup("v")
                    .append("metadata", Binary.fromConstantByteArray(new byte[] {1, 1, 0, 1, 'a'}))
                    .append(
                        "value",
                        Binary.fromConstantByteArray(HexFormat.of().parseHex(values.get(row)))));
  }

  @Test
  void structMembersAreFlatAttributesThatFilter() throws Exception {
    Path file =
        Sql.write(
            folder.resolve("a.parquet"),
            """
            SELECT i::INT id, CASE WHEN i > 0 THEN {'primary': 'n' || i, 'rules': [{'lang': 'de'}],
              'more': {'rank': i}} END AS "names" FROM range(3) t(i)
            """);
    View layer = stores.open(file);
    assertThat(layer.names())
        .containsExactly("id", "names.primary", "names.rules", "names.more.rank");
    assertThat(layer.ids(where("\"names.primary\" = 'n2'"))).containsExactly(2);
    assertThat(layer.ids(where("\"names.more.rank\" IS NULL"))).containsExactly(0);
    assertThat(layer.values("names.rules"))
        .containsExactly(null, "[{\"lang\":\"de\"}]", "[{\"lang\":\"de\"}]");
  }

  @Test
  void olderListLayoutsAreArraysToo() throws Exception {
    Path file =
        new ExampleFile(
                """
                repeated double bare; optional group absent { repeated int32 bare; }
                required group avro (LIST) { repeated int32 array; }
                required group thrift (LIST) { repeated group thrift_tuple { required int32 x; } }
                required group keys (MAP) { repeated group map (MAP_KEY_VALUE) { required int32 key; } }
                """)
            .write(
                folder.resolve("a.parquet"),
                1,
                (group, row) -> {
                  group.append("bare", 1.5).append("bare", Double.NaN);
                  group.addGroup("avro").append("array", 1).append("array", 2);
                  group.addGroup("thrift").addGroup("thrift_tuple").add("x", 3);
                  group.addGroup("keys").addGroup("map").add("key", 4);
                });
    assertThat(Stores.read(stores.open(file).store(), Filter.INCLUDE).get(0).getAttributes())
        .containsExactly("[1.5,null]", null, "[1,2]", "[{\"x\":3}]", "{\"4\":null}");
  }

  private static List<JsonNode> parse(List<?> texts) throws IOException {
    List<JsonNode> trees = new ArrayList<>();
    for (Object text : texts) {
      trees.add(Json.MAPPER.readTree(String.valueOf(text)));
    }
    return trees;
  }
}
