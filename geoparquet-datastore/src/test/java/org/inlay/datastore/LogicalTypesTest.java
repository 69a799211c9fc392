package org.inlay.datastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.inlay.datastore.OpenStores.where;

import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.io.api.Binary;
import org.geotools.factory.CommonFactoryFinder;
import org.inlay.datastore.OpenStores.View;
import org.inlay.testkit.ExampleFile;
import org.inlay.testkit.Sql;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each logical type becomes. */
class LogicalTypesTest {
  @RegisterExtension final OpenStores stores = new OpenStores();
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          (-128)::TINYINT | Integer | -128
          255::UTINYINT | Integer | 255
          65535::USMALLINT | Integer | 65535
          4294967295::UINTEGER | Long | 4294967295
          18446744073709551615::UBIGINT | BigDecimal | 18446744073709551615
          (-1.5)::DECIMAL(4,2) | BigDecimal | -1.50
          (-123456789012.345)::DECIMAL(18,3) | BigDecimal | -123456789012.345
          '-1234567890123456789012345.6'::DECIMAL(38,1) | BigDecimal | -1234567890123456789012345.6
          '23:59:58.000001'::TIME | String | 23:59:58.000001
          '24:00:00'::TIME | String | 24:00:00
          '80112233-4455-6677-8899-aabbccddeeff'::UUID | String | 80112233-4455-6677-8899-aabbccddeeff
          INTERVAL '14 months 3 days 4.5 seconds' | String | P14M3DT4.5S
          'b'::ENUM('a','b') | String | b
          '{"a": 1}'::JSON | String | {"a": 1}
          unhex('00ff') | String | 00ff
          'a😀' | String | a😀
          """)
  void bindsToATypeThatEveryFormatPrints(String sql, String binding, String text) throws Exception {
    Path file =
        Sql.write(folder.resolve("a.parquet"), "SELECT " + sql + " AS v UNION ALL SELECT NULL");
    View layer = stores.open(file);
    assertThat(layer.binding("v").getSimpleName()).isEqualTo(binding);
    Object value = layer.values("v").get(0);
    assertThat(value).isInstanceOf(layer.binding("v")).hasToString(text);
    assertThat(layer.values("v")).containsExactly(value, null);
    var filters = CommonFactoryFinder.getFilterFactory();
    assertThat(layer.values("v", filters.equals(filters.property("v"), filters.literal(value))))
        .containsExactly(value);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"UTC", "Europe/Berlin", "America/Sao_Paulo", "Pacific/Kiritimati", "Etc/GMT+12"})
  void datesAndInstantsAreTheSameInEveryTimeZone(String zone) throws Exception {
    // In Sao Paulo the first of these days had no midnight.
    List<LocalDate> days =
        Stream.of("2018-11-04", "2018-02-18", "1969-12-31", "1900-01-01")
            .map(LocalDate::parse)
            .toList();
    Path file =
        new ExampleFile(
                """
                required int32 day (DATE); required int64 millis (TIMESTAMP(MILLIS,true));
                required int64 micros (TIMESTAMP(MICROS,false));
                required int64 nanos (TIMESTAMP(NANOS,true)); required int96 legacy;
                """)
            .write(
                folder.resolve("a.parquet"),
                days.size(),
                (group, row) -> {
                  group.append("day", (int) days.get(row).toEpochDay());
                  group.append("millis", -1L).append("micros", -1L).append("nanos", -1L);
                  group.add("legacy", new NanoTime(2_440_587, 86_399_999_999_999L));
                });
    TimeZone original = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    try {
      View layer = stores.open(file);
      List<Date> dates = layer.values("day").stream().map(Date.class::cast).toList();
      assertThat(dates).map(Date::toLocalDate).isEqualTo(days);
      assertThat(dates)
          .map(date -> LocalDate.ofInstant(Instant.ofEpochMilli(date.getTime()), ZoneOffset.UTC))
          .isEqualTo(days);
      Map<String, Integer> nanosBeforeEpoch =
          Map.of("millis", 1_000_000, "micros", 1_000, "nanos", 1, "legacy", 1);
      for (var column : nanosBeforeEpoch.entrySet()) {
        assertThat(layer.values(column.getKey()))
            .containsOnly(Timestamp.from(Instant.EPOCH.minusNanos(column.getValue())));
      }
    } finally {
      TimeZone.setDefault(original);
    }
  }

  @Test
  void readsTheInt96OfSparkForADateThatOverflowedOnWriting() throws Exception {
    Instant far = Instant.parse("+290000-12-30T23:00:00Z");
    long micros = (far.getEpochSecond() + 2_440_588L * 86_400) * 1_000_000;
    long microsPerDay = 86_400_000_000L;
    NanoTime stored = new NanoTime((int) (micros / microsPerDay), micros % microsPerDay * 1000);
    Path file =
        new ExampleFile("required int96 t;")
            .write(folder.resolve("a.parquet"), 1, (g, row) -> g.add("t", stored));
    assertThat(stores.open(file).values("t")).containsExactly(Timestamp.from(far));
  }

  @Test
  void readsHalfFloatsAndDecimalsOfVaryingLength() throws Exception {
    List<String> halves = List.of("003c", "00c1", "0100", "ff7b", "00fc", "007e");
    Path file =
        new ExampleFile(
                "required fixed_len_byte_array(2) half (FLOAT16); required binary exact (DECIMAL(30,2));")
            .write(
                folder.resolve("a.parquet"),
                halves.size(),
                (group, row) -> {
                  group.add(
                      "half",
                      Binary.fromConstantByteArray(HexFormat.of().parseHex(halves.get(row))));
                  group.add(
                      "exact",
                      Binary.fromConstantByteArray(
                          BigInteger.valueOf(-100).pow(row).toByteArray()));
                });
    View layer = stores.open(file);
    assertThat(layer.values("half"))
        .containsExactly(1f, -2.5f, 0x1p-24f, 65504f, Float.NEGATIVE_INFINITY, Float.NaN);
    assertThat(layer.values("exact", where("exact < 0")))
        .map(Object::toString)
        .containsExactly("-1.00", "-10000.00", "-100000000.00");
  }

  @Test
  void namesThatXmlCannotCarryAreMappedAndStillFilter() throws Exception {
    Path file =
        Sql.write(
            folder.resolve("1 a.parquet"),
            """
            SELECT 1 "eo:cloud cover", 2 eo_cloud_cover, 3 "2020", 4 "höhe", 5 "名前", 6 "m²",
              7 "boundedBy", 8 "a/b", 9 "ስም", 10 "$😀", 11 "ឈ្មោះ", 12 "ភូមិ ២",
              13 "မြို့", 14 "județ", 15 "𠮷田", 16 "නම", 17 "ชื่อ", 18 "ስሜ"
            """);
    View layer = stores.open(file);
    assertThat(layer.type().getTypeName()).isEqualTo("_1_a");
    assertThat(layer.names())
        .containsExactly(
            "eo_cloud_cover_2",
            "eo_cloud_cover",
            "_2020",
            "höhe",
            "名前",
            "m2",
            "_boundedBy",
            "a_b",
            "seme",
            "dollar_sign_grinning_face",
            "chmoo",
            "phuumi_2",
            "mriu",
            "judet",
            "u20bb7田",
            "nama",
            "ชื่อ",
            "semee");
    assertThat(layer.type().getType("seme").getDescription().toString()).isEqualTo("ስም");
    assertThat(layer.values("_2020", where("eo_cloud_cover_2 = 1"))).containsExactly(3);
  }
}
