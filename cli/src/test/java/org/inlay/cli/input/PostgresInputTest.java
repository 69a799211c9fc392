package org.inlay.cli.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.inlay.cli.Run;
import org.inlay.testkit.Postgres;
import org.inlay.testkit.Sql;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("NullAway.Init") // Set before all tests.
class PostgresInputTest extends InputTest {
  private static Postgres postgres;
  private static Map<String, String> server;
  private static String address;

  @BeforeAll
  static void load() throws Exception {
    assumeTrue(Postgres.programs().isPresent(), "PostGIS is not installed");
    postgres = Postgres.shared();
    server = postgres.parameters(false);
    address = Postgres.address(server) + "&password=" + server.get("passwd");
    String script =
        """
        CREATE SCHEMA town; CREATE SCHEMA odd;
        CREATE TYPE odd.mood AS ENUM ('sad', 'glad');
        CREATE DOMAIN odd.price AS numeric(6, 2);
        CREATE TABLE town.shops (id int PRIMARY KEY, name text, kind odd.mood, size smallint,
          rent numeric, score real, opened date, seen timestamptz, open bool, code char(3),
          geom geometry(Point, 4326));
        INSERT INTO town.shops SELECT i, CASE WHEN i % 7 > 0 THEN E'it''s \\\\' || i % 5 END,
          (ARRAY['sad', 'glad'])[i % 3]::odd.mood, nullif(i % 11, 0), i / 8.0,
          CASE WHEN i % 13 = 0 THEN 'NaN' ELSE nullif(i % 10, 0) / 10.0 END,
          date '2024-01-01' + nullif(i % 40, 0), timestamptz '2024-01-01Z' + i * interval '1 hour',
          nullif(i % 3, 0) = 1, 'a', CASE WHEN i % 17 > 0 THEN ST_Point(i % 20, i / 20, 4326) END
          FROM generate_series(1, 400) i;
        CREATE VIEW town."Big Shops" AS SELECT id, ST_Transform(geom, 3857) FROM town.shops WHERE id > 397;
        CREATE TABLE town.empty (id int, geom geometry(Polygon, 25832));
        CREATE TABLE town.plain (id int);
        CREATE TABLE odd.types (id bigint PRIMARY KEY, small int2, price odd.price, exact numeric,
          wide numeric(30, 10), round numeric(3, -2), at timestamptz, local timestamp, day date,
          clock time, uid uuid, doc jsonb, raw bytea, tags text[], sums numeric[], grid int[],
          moods odd.mood[], net inet, geom geometry(PointZM, 2056));
        INSERT INTO odd.types VALUES
          (1, -2, -12.3, 12345678901234567890.123456789, -0.5, 12300, '2024-03-01 12:00:00.000001+02',
           '1969-12-31 23:59:59.5', '1582-10-04', '23:59:59.25', '123e4567-e89b-12d3-a456-426614174000',
           '{"a": [1, null]}', 'ab', '{é,NULL}', '{1.5,-20.25}', '{{1,2},{3,4}}', '{glad}', '10.0.0.0/8',
           'POINT(2600000 1200000 3 4)');
        INSERT INTO odd.types (id, at, day, tags) VALUES (2, 'infinity', '-infinity', '{}');
        """;
    for (String statement : script.split(";\\s+", 0)) {
      postgres.sql(statement);
    }
  }

  @Test
  void typesZMAndTheCrsAreKept() throws Exception {
    Path dataset = directory.resolve("types");
    Run.of("partition", address, "--layer", "odd.types", "-o", dataset).succeeded();
    String columns = "SELECT * EXCLUDE bbox FROM read_parquet(?)";
    assertThat(Sql.column("SELECT column_type FROM (DESCRIBE " + columns + ")", Sql.all(dataset)))
        .startsWith(
            ("BIGINT|SMALLINT|DECIMAL(6,2)|DECIMAL(38,9)|DECIMAL(30,10)|DECIMAL(38,0)|TIMESTAMP WITH TIME ZONE"
                    + "|TIMESTAMP|DATE|TIME|UUID|JSON|BLOB|VARCHAR[]|DECIMAL(38,2)[]|JSON|VARCHAR[]|VARCHAR")
                .split("\\|"));
    String values =
        "SELECT concat_ws('|', *COLUMNS(*)) FROM (SELECT COLUMNS(*)::VARCHAR FROM (%s ORDER BY id))"
            .formatted(columns.replace("bbox", "bbox REPLACE (epoch_us(\"at\") AS \"at\")"));
    assertThat(Sql.column(values, Sql.all(dataset)))
        .containsExactly(
            "1|-2|-12.30|12345678901234567890.123456789|-0.5000000000|12300|1709287200000001"
                + "|1969-12-31 23:59:59.5|1582-10-04|23:59:59.25|123e4567-e89b-12d3-a456-426614174000"
                + "|{\"a\": [1, null]}|ab|[é, NULL]|[1.50, -20.25]|[[1,2],[3,4]]|[glad]|10.0.0.0/8"
                + "|POINT ZM (2600000 1200000 3 4)",
            "2|-infinity|[]");
    assertThat(geoMetadata(dataset)).contains("\"primary_column\":\"geom\"", "\"code\":2056");
    Run.of("inspect", dataset, "--verify").succeeded();
    assertThat(Run.of("query", dataset, "--where", "at > 2030-01-01", "--count").succeeded().out())
        .isEqualToIgnoringWhitespace("1");
  }

  private static String geoMetadata(Path dataset) {
    String query = "SELECT decode(value) FROM parquet_kv_metadata(?) WHERE decode(key) = 'geo'";
    return Sql.column(query, Sql.all(dataset)).get(0);
  }

  @Test
  void aPrimaryKeyIsTheDatasetsKeyIfItsTypeAllows() throws Exception {
    postgres.sql(
        "CREATE TABLE odd.sites AS SELECT md5(id::text)::uuid AS uid, id, geom FROM town.shops");
    postgres.sql("ALTER TABLE odd.sites ADD PRIMARY KEY (uid)");
    Path sites = directory.resolve("sites");
    Object[] table = {"partition", address, "--layer=odd.sites", "-o", sites};
    Run.of(table, "--where=id <= 300").succeeded();
    assertThat(Run.of(table, "--where=id > 290", "--upsert").succeeded().err())
        .contains("Replaced 10 and added 100");
    assertThat(Run.of("query", sites, "--where=id = 1", "--format=geojson").succeeded().out())
        .contains("sites.c4ca4238-a0b9-2382-0dcc-509a6f75849b");

    postgres.sql("CREATE TABLE odd.days (day date PRIMARY KEY, geom geometry(Point, 4326))");
    Path days = directory.resolve("days");
    Run.of("partition", address, "--layer=odd.days", "-o", days).succeeded();
    assertThat(days.resolve("_index.json")).content().doesNotContain("\"key\"");
  }

  @Test
  void anEmptyTableKeepsItsGeometryTypeUntilRowsGiveAnother() {
    Path empty = directory.resolve("typed");
    Run.of("partition", address, "--layer=town.empty", "-o", empty, "--key=id").succeeded();
    assertThat(geoMetadata(empty)).contains("\"geometry_types\":[\"Polygon\"]");
    assertThat(Run.of("inspect", empty).succeeded().out()).contains("Polygon");
    String point = "SELECT 1 AS id, ST_Point(500000, 5500000, 25832) AS geom";
    Run.of("partition", address, "--sql", point, "-o", empty, "--upsert").succeeded();
    assertThat(geoMetadata(empty)).contains("\"geometry_types\":[\"Point\"]");
    assertThat(Run.of("inspect", empty).succeeded().out()).doesNotContain("Polygon");
  }

  @Test
  void aQueryKeepsEveryGeometryColumnAndMayRepeatNames() throws Exception {
    String query =
        "SELECT id, id, geom::geography AS geometry, geom FROM town.shops WHERE '{}'::jsonb ? 'a' OR id = 21; ";
    assertThat(read(address, "--sql", query)).last().isEqualTo("21|21|POINT (1 1)|POINT (1 1)");
  }

  @Test
  void everyLayerOfASchemaGetsAFolderThatTheStoreFinds() throws Exception {
    Path root = directory.resolve("town");
    Run run = Run.of("partition", address, "--schema", "town", "--all-layers", "-o", root);
    assertThat(run.succeeded().err()).doesNotContain(server.get("passwd"));
    assertThat(root.toFile().list()).containsExactlyInAnyOrder("shops", "Big Shops", "empty");
    assertThat(geoMetadata(root.resolve("Big Shops"))).contains("\"code\":3857");
    assertThat(geoMetadata(root.resolve("empty"))).contains("\"code\":25832");
    assertThat(Run.of("query", root, "--layer", "shops", "--count").succeeded().out())
        .isEqualToIgnoringWhitespace("400");

    Run partly =
        Run.of(
            "partition",
            address + "&schemas=town",
            "--all-layers",
            "-o",
            root,
            "--overwrite",
            "--where",
            "size = 1");
    assertThat(partly.exitCode()).isOne();
    assertThat(partly.err())
        .contains("Wrote 37 rows", "2 of 3 layers failed: town.Big Shops, town.empty");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name = 'it''s \\2' OR name IS NULL",
        "name <> 'it''s \\2' AND kind = 'glad'",
        "NOT (size BETWEEN 2 AND 9 OR name LIKE '%3')",
        "size < 100000 AND size NOT IN (1, 2.5) AND rent >= 12.125",
        "score > 0.3 AND NOT (score = 0.7)",
        "opened < 2024-01-09 OR seen DURING 2024-01-10/2024-01-11",
        "open = true AND code = 'a  '",
        "NOT (BBOX(geom, 2, 2, 15, 15)) AND id + size > 100",
        "DWITHIN(geom, POINT(5 5), 200, kilometers) OR INTERSECTS(geom, POINT(1 1))"
      })
  void aFilterSelectsWhatItDoesOfTheWholeCopy(String filter) {
    Path whole = directory.resolve("whole");
    Run.of("partition", address, "--layer", "shops", "-o", whole).succeeded();
    List<String> expected =
        Run.of(
                "query",
                whole,
                "--where",
                filter,
                "--select",
                "id",
                "--sort",
                "id",
                "--format",
                "csv")
            .succeeded()
            .out()
            .lines()
            .skip(1)
            .toList();
    List<String> found = read(address, "--layer", "shops", "--where", filter, "--select", "geom");
    assertThat(expected).hasSizeBetween(2, 399);
    assertThat(found.stream().skip(1).map(row -> row.split("\\|", 2)[0])).isEqualTo(expected);
  }

  /** The query fails on any row that the database is asked to send and should not be. */
  @ParameterizedTest
  @CsvSource({"--where, id <= 21", "--where, NOT (id > 21)", "--bbox, '0,0,1.5,1.5'"})
  void theDatabaseLeavesOutRowsAndColumns(String option, String value) {
    String query = "SELECT id, 1 / (id - 22) AS trap, 1 / (id - 1) AS unread, geom FROM town.shops";
    assertThat(read(address, "--sql", query, option, value, "--select", "id,trap"))
        .last()
        .isEqualTo("21|-1|POINT (1 1)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          --layer|plain|no table or view plain has a geometry column; the layers are
          --schema|town|choose a layer with --layer, or give --all-layers
          --sql|SELECT 1|it has no geometry column
          --sql|SELECT nothing FROM town.shops|does not exist
          --sql|SELECT 'NaN'::numeric(5, 2) AS n, ST_Point(1, 1, 4326)|cannot hold NaN; keep it with --text n
          --sql|SELECT ST_Point(1, 1, s) FROM unnest(ARRAY[4326, 3857]) s|row 2, column st_point: its SRID is 3857
          --sql|SELECT 'CIRCULARSTRING(0 0, 1 1, 2 0)'::geometry|ST_CurveToLine
          """)
  void whatCannotBeKeptIsRefused(String option, String value, String cause) {
    assertThat(refusal(address, option, value))
        .contains(cause)
        .doesNotContain(server.get("passwd"));
  }

  @Test
  void aFilterNeedsNoCrsThatGeoToolsKnowsUnlessItHasADistance() {
    String query = "SELECT id, ST_SetSRID(geom, 8441) AS geom FROM town.shops";
    assertThat(read(address, "--sql", query, "--bbox", "0.5,0.5,1.5,1.5")).hasSize(2);
    assertThat(refusal(address, "--sql", query, "--where", "DWITHIN(geom, POINT(1 1), 1, meters)"))
        .contains("CRS");
  }

  @Test
  void hstoreAndCompositesBecomeJson() throws Exception {
    postgres.sql("CREATE EXTENSION IF NOT EXISTS hstore");
    String query =
        "SELECT 'a=>1'::hstore AS tags, ROW(2)::town.plain AS part, ST_Point(1, 1, 4326) AS geometry";
    assertThat(read(address, "--sql", query))
        .containsExactly("tags JSON|part JSON", "{\"a\": \"1\"}|{\"id\":2}|POINT (1 1)");
  }

  @Test
  void gdalsSpellingReachesAUnixSocket() {
    String gdal =
        "PG:host=%s port=%s dbname=postgres user=bench password='%s' tables=town.shops(geom)"
            .formatted(postgres.socketFolder(), server.get("port"), server.get("passwd"));
    assertThat(read(gdal, "--select", "name")).hasSize(401);
  }

  @Test
  void noFailurePrintsAPassword() {
    String wrong = "postgresql://bench:hush@127.0.0.1:" + server.get("port") + "/postgres";
    Path output = directory.resolve("never");
    assertThat(refusal(wrong)).contains("password authentication failed", "PGPASSWORD");
    for (Run run :
        List.of(
            Run.of("partition", wrong, "-o", output, "--stacktrace"),
            Run.of(
                "partition",
                directory.resolve("none"),
                "--regions",
                wrong,
                "-o",
                output,
                "--stacktrace"),
            Run.of("partition", "password=hush", "-o", output),
            Run.of("inspect", output, wrong),
            Run.of("partiton", wrong))) {
      assertThat(run.exitCode()).isNotZero();
      assertThat(run.out() + run.err()).doesNotContain("hush");
    }
  }
}
