package org.inlay.cli.robust;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.geotools.api.filter.Filter;
import org.inlay.cli.Run;
import org.inlay.testkit.Sql;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keys, upserts, deletions and compaction, with DuckDB as the reader of what they leave. */
class KeysTest {
  private static final String ROWS = "SELECT n, edition FROM read_parquet(?) ORDER BY n";

  @TempDir Path temp;
  private Path dataset;
  private int inputs;

  @BeforeEach
  void name() {
    dataset = temp.resolve("points");
  }

  private Path points(int edition, int from, int to) throws IOException {
    return Points.write(temp.resolve(++inputs + ".parquet"), edition, from, to);
  }

  private Path text(String extension, String text) throws IOException {
    return Files.writeString(temp.resolve(++inputs + extension), text);
  }

  private Run partition(Path input, Object... options) {
    return Run.of("partition", input, "-o", dataset, "-q", options);
  }

  private Run delete(Object... options) {
    return Run.of("delete", dataset, "-q", options);
  }

  private Set<String> dataFiles() throws IOException {
    return Folders.files(dataset).stream()
        .filter(name -> name.endsWith(".parquet"))
        .collect(toSet());
  }

  private long count(String where) {
    return Sql.number("SELECT count(*) FROM read_parquet(?) WHERE " + where, Sql.all(dataset));
  }

  /** Every row is found by its feature id, and so through the lookup, and the folder is sound. */
  private void checkIds() throws IOException {
    try (Served served = new Served(dataset, 0)) {
      List<List<String>> rows = Sql.rows(ROWS, Sql.all(dataset));
      assertThat(served.count(Filter.INCLUDE)).isEqualTo(rows.size());
      for (List<String> row : rows) {
        String id = "points." + row.get(0);
        assertThat(served.read(Served.FILTERS.id(Served.FILTERS.featureId(id))))
            .map(found -> found.getID() + " " + found.getAttribute("edition"))
            .containsExactly(id + " " + row.get(1));
      }
    }
    Run.of("inspect", dataset, "--verify").succeeded();
  }

  @Test
  void changesRewriteOnlyTheirFilesAndIdsSurvive() throws IOException {
    partition(points(1, 0, 250), "--key=n", "--partitions=10").succeeded();
    Set<String> before = dataFiles();
    partition(points(2, 249, 260), "--upsert").succeeded();
    assertThat(dataFiles()).hasSize(10).filteredOn(before::contains).hasSize(9);
    assertThat(count("edition = 1")).isEqualTo(249);
    assertThat(count("edition = 2")).isEqualTo(11);
    checkIds();

    before = dataFiles();
    delete("--where", "n = 100").succeeded();
    assertThat(dataFiles()).filteredOn(before::contains).hasSize(9);
    delete("--keys", text(".txt", "3\n4\n")).succeeded();
    assertThat(count("n IN (3, 4, 100)")).isZero();
    assertThat(count("true")).isEqualTo(257);
    checkIds();

    List<List<String>> rows = Sql.rows(ROWS, Sql.all(dataset));
    Run.of("compact", dataset).succeeded();
    assertThat(Sql.rows(ROWS, Sql.all(dataset))).isEqualTo(rows);
    assertThat(dataFiles()).hasSize(10);
    partition(points(3, 5, 50), "--overwrite").succeeded();
    assertThat(dataFiles()).hasSize(10);
    checkIds();
  }

  /** Rows that do not fit in memory are summarised from the index and a sample. */
  @Test
  void aChangeWritesTheSameFilesInLittleMemory() throws IOException {
    String rows =
        "SELECT i::INT AS n, repeat(md5(i::TEXT), 9) AS label, format('LINESTRING ({0} {1}, {0} {2})',"
            + " i % 331 / 4, i % 79, i % 79 + (CASE WHEN i % 97 = 0 THEN 9 ELSE 0.01 END))::GEOMETRY AS geometry FROM range(50000) t(i)";
    Path input = Sql.write(temp.resolve("lines.parquet"), rows);
    List<List<String>> orders = new ArrayList<>();
    for (String memory : List.of("48m", "1g")) {
      partition(input, "--overwrite").succeeded();
      Run run = Run.of("delete", dataset, "--where", "n < 500", "--memory", memory).succeeded();
      assertThat(run.err().contains("on disk")).isEqualTo(memory.equals("48m"));
      orders.add(Sql.column("SELECT n FROM read_parquet(?)", Sql.all(dataset)));
    }
    assertThat(orders.get(0)).hasSize(49_500).isEqualTo(orders.get(1));
  }

  @Test
  void decimalKeysMatchWhateverTheirScale() throws IOException {
    String rows =
        "SELECT (i / 2)::DECIMAL(9, 3) AS n, 'POINT (0 0)'::GEOMETRY AS geometry FROM range(30) t(i)";
    partition(Sql.write(temp.resolve("halves.parquet"), rows), "--key=n").succeeded();
    delete("--keys", text(".txt", "1.5\n10\n2.0000\n")).succeeded();
    assertThat(count("n IN (1.5, 2, 10)")).isZero();
    assertThat(count("true")).isEqualTo(27);
  }

  @Test
  void changesTakeTheDatasetsTextColumnsAndTheNameOfItsGeometry() throws IOException {
    String rows = "SELECT unnest(['12', 'a', 'b']) AS ref, 'POINT (0 0)'::GEOMETRY AS geom";
    partition(Sql.write(temp.resolve("codes.parquet"), rows), "--key=ref").succeeded();
    partition(text(".csv", "ref,wkt\n12,POINT (1 2)\n13,POINT (3 4)\n"), "--upsert").succeeded();
    Path other =
        Sql.write(temp.resolve("b.parquet"), "SELECT 'b' AS ref, 'POINT (5 6)'::GEOMETRY AS shape");
    partition(other, "--upsert").succeeded();
    String query =
        "SELECT concat_ws(' ', *COLUMNS(* EXCLUDE bbox)) FROM read_parquet(?) ORDER BY ref";
    assertThat(Sql.column(query, Sql.all(dataset)))
        .containsExactly("12 POINT (1 2)", "13 POINT (3 4)", "a POINT (0 0)", "b POINT (5 6)");
  }

  @Test
  void textTakesTheDatasetsUuidAndJsonAndZonesAreNotMixed() throws IOException {
    String rows =
        "SELECT ('abcdef00-0000-4000-8000-00000000000' || i)::UUID AS id, '{}'::JSON AS tags,"
            + " TIMESTAMP '2024-01-01' AS seen, 'POINT (0 0)'::GEOMETRY AS geometry FROM range(3) t(i)";
    partition(Sql.write(temp.resolve("typed.parquet"), rows), "--key=id").succeeded();
    String change =
        "id,tags,seen,wkt\nABCDEF00-0000-4000-8000-000000000001,%s,2024-06-01T12:00%s,POINT (1 2)\n";
    assertThat(partition(text(".csv", change.formatted("no json", "")), "--upsert").err())
        .contains("tags", "not JSON");
    assertThat(partition(text(".csv", change.formatted("[1]", "+02:00")), "--upsert").err())
        .contains("seen", "zone");
    String added = change.replace("0001,", "0009,");
    assertThat(partition(text(".csv", added.formatted("no json", "")), "--append").refusal())
        .contains("tags", "not JSON");
    assertThat(partition(text(".csv", added.formatted("[1]", "Z")), "--append").refusal())
        .contains("seen", "zone");
    partition(text(".csv", added.formatted("[9]", "")), "--append").succeeded();
    partition(text(".csv", change.formatted("[1]", "")), "--upsert").succeeded();
    delete("--keys", text(".txt", "ABCDEF00-0000-4000-8000-000000000002\n")).succeeded();
    String query =
        "SELECT concat_ws(' ', id, typeof(id), tags, typeof(tags)) FROM read_parquet(?) ORDER BY id";
    assertThat(Sql.column(query, Sql.all(dataset)))
        .containsExactly(
            "abcdef00-0000-4000-8000-000000000000 UUID {} JSON",
            "abcdef00-0000-4000-8000-000000000001 UUID [1] JSON",
            "abcdef00-0000-4000-8000-000000000009 UUID [9] JSON");
  }

  private Set<String> typedDataset() throws IOException {
    String rows =
        "SELECT i::INT AS n, 1.25::DECIMAL(6, 2) AS price, 1::DECIMAL(19, 2) AS total, 0.1::FLOAT AS height,"
            + " 1::SMALLINT AS floors, true AS sold, DATE '2020-01-01' AS built, TIME '09:00' AS opens,"
            + " '2020-01-01'::TIMESTAMP_MS AS seen, 'a'::BLOB AS photo,"
            + " ('POINT (' || i || ' 0)')::GEOMETRY AS geometry FROM range(40) t(i)";
    partition(Sql.write(temp.resolve("typed.parquet"), rows), "--key=n", "--partitions=4")
        .succeeded();
    return dataFiles();
  }

  private String row(int n) {
    String query =
        "SELECT concat_ws(' ', *COLUMNS(* EXCLUDE (n, bbox, geometry))) FROM read_parquet(?) WHERE n = ";
    return String.join("|", Sql.column(query + n, Sql.all(dataset)));
  }

  @Test
  void changesAreReadAsTheDatasetsTypes() throws IOException {
    Set<String> before = typedDataset();
    String heading = "n,price,total,height,floors,sold,built,opens,seen,photo,wkt\n";
    String values =
        ",2.5,12345678901234567.89,0.3,3.0,f,2021-02-03 00:00:00,10:30,2022-01-01 12:00:00.5,\\x62,POINT (0 0)\n";
    String read =
        "2.50 12345678901234567.89 0.3 3 false 2021-02-03 10:30:00 2022-01-01 12:00:00.5 b";
    partition(text(".csv", heading + "0" + values), "--upsert").succeeded();
    partition(text(".csv", heading + "01" + ",NA".repeat(9) + ",POINT (1 0)"), "--upsert")
        .succeeded();
    partition(text(".csv", heading + "50" + values), "--append").succeeded();
    String feature =
        "{'type':'Feature','properties':{'n':2,'price':3,'total':0.1,'height':0.7},'geometry':null}";
    partition(text(".geojson", feature.replace('\'', '"')), "--upsert").succeeded();
    String wide =
        "SELECT 3::BIGINT AS n, 0.9::DOUBLE AS height, 'POINT (3 0)'::GEOMETRY AS geometry";
    partition(Sql.write(temp.resolve("wide.parquet"), wide), "--upsert").succeeded();
    assertThat(List.of(row(0), row(1), row(50), row(2), row(3)))
        .containsExactly(read, "", read, "3.00 0.10 0.7", "0.9");
    assertThat(dataFiles()).filteredOn(before::contains).hasSize(3);
    String types = "SELECT DISTINCT name, type, scale FROM parquet_schema(?) WHERE name = 'height'";
    assertThat(Sql.rows(types, Sql.all(dataset))).hasSize(1);
  }

  @Test
  void valuesThatDoNotFitWidenTheirColumnOrAreRefused() throws IOException {
    typedDataset();
    assertThat(partition(text(".csv", "n,price,wkt\n0,cheap,POINT (0 0)"), "--upsert").refusal())
        .contains("\"cheap\" on line 2 in column price");
    assertThat(partition(text(".csv", "n,opens,wkt\n0,noon,POINT (0 0)"), "--upsert").refusal())
        .contains("column opens", "noon");
    partition(text(".csv", "n,price,floors,wkt\n0,2.555,70000,POINT (0 0)"), "--upsert")
        .succeeded();
    assertThat(row(0)).isEqualTo("2.555 70000");
    assertThat(row(39)).startsWith("1.250 ");
  }

  @Test
  void faultsNameWhatTheUserGave() throws IOException {
    Path months = text(".csv", "month,lon,lat\n10,0,0\n");
    assertThat(partition(months, "--upsert").refusal()).contains("not a dataset", "--key");
    partition(months, "--hive=month").succeeded();
    String named = "SELECT 'May' AS month, 'POINT (0 0)'::GEOMETRY AS geometry, 'a' AS lon";
    assertThat(partition(Sql.write(temp.resolve("may.parquet"), named), "--append").refusal())
        .contains("may.parquet", "May")
        .doesNotContain("_staging");
    String listed = "SELECT 1 AS month, 'POINT (0 0)'::GEOMETRY AS geometry, [1] AS lon";
    assertThat(partition(Sql.write(temp.resolve("list.parquet"), listed), "--append").refusal())
        .contains("the new rows", "column lon")
        .doesNotContain("_staging");
    partition(temp.resolve("list.parquet"), "--overwrite", "--forget-layout", "--key=month")
        .succeeded();
    Path flat = text(".csv", "month,lon,wkt\n1,a,POINT (0 0)\n");
    assertThat(partition(flat, "--upsert").refusal()).contains(flat + ": ", "column lon");
  }

  @Test
  void aLostLookupIsBuiltAgain() throws IOException {
    partition(points(1, 0, 100), "--key=n", "--partitions=4").succeeded();
    for (String sidecar : Folders.files(dataset.resolve("_inlay"))) {
      Files.delete(dataset.resolve("_inlay").resolve(sidecar));
    }
    assertThat(partition(points(2, 99, 101), "--append").refusal())
        .contains("more than one row has 99");
    partition(points(2, 99, 101), "--upsert").succeeded();
    assertThat(count("true")).isEqualTo(101);
    checkIds();
  }

  @Test
  void nullAndRepeatedKeysAreRefusedWithAnExample() throws IOException {
    assertThat(partition(points(1, 0, 9), "--key=label").refusal())
        .containsPattern("not unique.*'kind \\d'");
    assertThat(dataset).doesNotExist();
    Path unnamed = text(".csv", "n,name,lon,lat\n1,Ely,0,52\n,Rye,1,51\n");
    assertThat(partition(unnamed, "--key=n").refusal()).contains("null in 1 row", "'Rye'");
    assertThat(partition(text(".csv", "n,lon,lat\n1.5,0,0\n"), "--key=n").refusal())
        .contains("--key: column n");

    partition(points(1, 0, 100), "--key=n").succeeded();
    Set<String> files = Folders.files(dataset);
    assertThat(partition(points(2, 99, 120), "--append").refusal())
        .contains("more than one row has 99");
    assertThat(partition(unnamed, "--append").refusal()).contains("'Rye'");
    assertThat(partition(points(2, 7, 8), points(3, 7, 8), "--upsert").refusal())
        .contains("more than one row has 7");
    assertThat(partition(text(".csv", "lon,lat\n0,0\n"), "--upsert").refusal())
        .contains("no column n");
    assertThat(partition(points(2, 0, 1), "--upsert", "--key=label").refusal())
        .contains("its key is n");
    assertThat(Folders.files(dataset)).isEqualTo(files);
  }

  @Test
  void verifyFindsAKeyThatWasCopiedIn() throws IOException {
    partition(points(1, 0, 100), "--key=n").succeeded();
    Sql.write(
        dataset.resolve("by-hand.parquet"),
        "SELECT 99 AS n, 2 AS edition, 'POINT (0 0)'::GEOMETRY AS geometry");
    Run.of("index", dataset).succeeded();
    Run verified = Run.of("inspect", dataset, "--verify");
    assertThat(verified.exitCode()).isNotZero();
    assertThat(verified.out() + verified.err()).contains("more than one row has 99");
    assertThat(delete("--where", "edition = 2").refusal()).contains("Inlay did not write");
  }

  @Test
  void hiveDirectoriesAreRemembered() throws IOException {
    String heading = "ref,kind,day,lon,lat\n";
    partition(
            text(
                ".csv",
                heading + "a,oak,2020-01-01,1,1\nb,oak,2020-02-01,2,2\nc,elm,2021-01-01,3,3\n"),
            "--key=ref",
            "--hive=kind",
            "--hive=year(day)")
        .succeeded();
    partition(text(".csv", heading + "b,ash,2022-02-01,2,2\n"), "--upsert").succeeded();
    partition(text(".csv", heading + "d,oak,2020-05-01,4,4\n"), "--append").succeeded();
    delete("--keys", text(".txt", "c")).succeeded();
    String query = "SELECT concat_ws(' ', ref, kind, year) FROM read_parquet(?) ORDER BY ref";
    List<String> rows = List.of("a oak 2020", "b ash 2022", "d oak 2020");
    assertThat(Sql.column(query, Sql.all(dataset))).isEqualTo(rows);
    Run.of("compact", dataset).succeeded();
    assertThat(Sql.column(query, Sql.all(dataset))).isEqualTo(rows);
    assertThat(dataFiles())
        .hasSize(2)
        .allMatch(name -> name.matches("kind=\\w+/year=\\d+/part-[^/]*"));

    Path other = points(1, 0, 5);
    assertThat(partition(other, "--overwrite").refusal()).contains("--hive", "--forget-layout");
    partition(other, "--overwrite", "--forget-layout").succeeded();
    assertThat(partition(other, "--upsert").refusal()).contains("no key");
  }

  /** Readers take a key that only the paths hold for a number, if every path allows that. */
  @Test
  void aHiveKeyOfDigitsStaysText() throws IOException {
    String heading = "n,zone,lon,lat\n";
    partition(text(".csv", heading + "1,01,1,1\n2,b,2,2\n3,c,3,3\n"), "--key=n", "--hive=zone")
        .succeeded();
    partition(text(".csv", heading + "3,1,3,3\n"), "--upsert").succeeded();
    partition(text(".csv", heading + "4,2,4,4\n"), "--append").succeeded();
    String holders = "SELECT count(*) FROM parquet_schema(?) WHERE name = 'zone'";
    assertThat(Sql.number(holders, Sql.all(dataset))).isZero();
    delete("--where", "zone = 'b'").succeeded();
    partition(text(".csv", heading + "5,e,5,5\n"), "--append").succeeded();
    String stored = "SELECT zone FROM read_parquet(?, hive_partitioning = false) ORDER BY n";
    assertThat(Sql.column(stored, Sql.all(dataset))).containsExactly("01", "1", "2", "e");
  }

  @Test
  void aDeletionFollowsSqlForNulls() throws IOException {
    String rows =
        "SELECT i::INT AS n, ['a', 'b', NULL][i % 3 + 1] AS s, [1, 2, NULL][i // 3 + 1] AS x,"
            + " 'POINT (0 0)'::GEOMETRY AS geometry FROM range(9) t(i)";
    Path input = Sql.write(temp.resolve("nulls.parquet"), rows);
    for (String filter :
        List.of(
            "s <> 'a'",
            "s NOT IN ('a', 'c')",
            "s NOT LIKE 'a%' AND x NOT BETWEEN 2 AND 3",
            "NOT (s = 'a' OR x + 1 > 2)",
            "NOT (s <> 'a' AND x = 1)",
            "x + 1 <> 2 OR s IS NULL",
            "x <> n")) {
      partition(input, "--overwrite").succeeded();
      Run run = delete("--where", filter).succeeded();
      String left = "SELECT n FROM read_parquet(?) WHERE (%s) IS NOT TRUE ORDER BY n";
      assertThat(Sql.column("SELECT n FROM read_parquet(?) ORDER BY n", Sql.all(dataset)))
          .as(filter)
          .isEqualTo(Sql.column(left.formatted(filter), input));
      assertThat(run.err()).as(filter).contains("IS NULL");
    }
  }

  @Test
  void anotherWritersSpellingOfTheSameTypesRewritesNoMore() throws IOException {
    String rows =
        "SELECT i::INT AS n, 1 AS edition, 'a' AS label, ('POINT (' || i || ' 0)')::GEOMETRY AS geometry FROM range(40) t(i)";
    partition(Sql.write(temp.resolve("duck.parquet"), rows), "--key=n", "--partitions=4")
        .succeeded();
    Set<String> before = dataFiles();
    partition(points(2, 0, 1), "--upsert").succeeded();
    assertThat(dataFiles()).filteredOn(before::contains).hasSize(3);
  }

  @Test
  void aNewOrWiderColumnReachesEveryFile() throws IOException {
    partition(points(1, 0, 100), "--key=n", "--partitions=4").succeeded();
    Run run =
        partition(text(".csv", "n,edition,note,wkt\n99,2.5,new,POINT (0 0)\n"), "--upsert")
            .succeeded();
    assertThat(run.err()).contains("lack label");
    assertThat(count("edition = 2.5 AND note = 'new' AND label IS NULL")).isOne();
    assertThat(count("edition = 1 AND note IS NULL")).isEqualTo(99);
  }

  @Test
  void filesOfKeysAsPeopleSaveThem() throws IOException {
    partition(points(1, 0, 20), "--key=n").succeeded();
    delete("--keys", text(".csv", "\uFEFFN\r\n\"1\"\r\n\r\n 2 \r\n")).succeeded();
    delete("--keys", text(".csv", "why;n\n\"a;b\";3\nc;4.0\n")).succeeded();
    delete("--keys", points(9, 5, 7)).succeeded();
    assertThat(delete("--keys", text(".txt", "7\n99999999999\n")).succeeded().err())
        .contains("1 of the 2 keys");
    assertThat(delete("--keys", text(".txt", "8\n1.2E+1\n")).refusal())
        .contains("line 2", "1.2E+1");
    assertThat(delete("--keys", text(".csv", "8,sold\n")).refusal())
        .contains("line 1", "heading n");
    Set<String> files = dataFiles();
    delete("--keys", text(".txt", "")).succeeded();
    assertThat(dataFiles()).isEqualTo(files);
    assertThat(count("n BETWEEN 1 AND 7")).isZero();
    assertThat(count("true")).isEqualTo(13);
  }

  @Test
  void deletingEveryRowNeedsConsent() throws IOException {
    partition(points(1, 0, 20), "--key=n", "--partitions=2").succeeded();
    assertThat(delete("--where", "n >= 0").refusal()).contains("--allow-empty");
    delete("--where", "n >= 0", "--allow-empty").succeeded();
    assertThat(count("true")).isZero();
    partition(points(2, 0, 5), "--upsert").succeeded();
    assertThat(count("true")).isEqualTo(5);
    checkIds();
  }

  @Test
  void inspectSaysWhenCompactionIsDue() throws IOException {
    partition(points(1, 0, 10), "--key=n").succeeded();
    for (int night = 1; night < 10; night++) {
      if (night == 9) {
        assertThat(Run.of("inspect", dataset).succeeded().out()).doesNotContain("compact");
      }
      partition(points(night, 10 * night, 10 * night + 10), "--append").succeeded();
    }
    assertThat(Run.of("inspect", dataset).succeeded().out()).contains("Compaction is due");
    Run.of("compact", dataset).succeeded();
    assertThat(dataFiles()).hasSize(1);
    assertThat(Run.of("inspect", dataset).succeeded().out()).doesNotContain("compact");
  }
}
