package org.inlay.core.scan;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.inlay.core.aggregate.Aggregate;
import org.inlay.core.aggregate.GroupBy;
import org.inlay.core.aggregate.GroupBy.Group;
import org.inlay.core.aggregate.StatisticsAggregates;
import org.inlay.core.dataset.Dataset;
import org.inlay.core.filter.Condition;
import org.inlay.core.filter.NullMatch;
import org.inlay.core.filter.ValueMatch;
import org.inlay.core.schema.Attribute;
import org.inlay.testkit.Sql;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts and groups of enough rows to be split among threads, against DuckDB. */
class ParallelScanTest {
  private static final int ROWS = 700_000;

  @TempDir static Path folder;
  private static Path files;
  private static Dataset dataset;

  /** One file is divided into its row groups, and the other is not. Their decimals differ. */
  @BeforeAll
  static void write() throws IOException {
    String rows =
        """
        SELECT n, CASE WHEN n %% 7 > 0 THEN 'k' || hash(n) %% 5 END AS kind, (n %% 3)::INT AS floors,
          (hash(n, 1) %% (CASE WHEN n < 300000 THEN 10 ELSE 20000 END))::INT AS street,
          CASE WHEN n %% 11 > 0 THEN 1e6 + hash(n, 2) %% 100000 / 100 END AS height,
          (hash(n, 3) %% 9000 / 100)::DECIMAL(9, %d) AS price, (hash(n, 4) >> 1)::BIGINT AS huge,
          CASE WHEN n %% 5 > 0 THEN n %% 2 = 0 END AS listed,
          CASE WHEN n %% 13 > 0 THEN DATE '1969-01-01' + (hash(n, 5) %% 900)::INT END AS built,
          ((hash(n, 6) %% 600)::BIGINT - 100) * CASE WHEN n %% 2 = 0 THEN 1 ELSE 5000000000 END AS code,
          'POINT (1 2)'::GEOMETRY AS geometry FROM range(%d, %d) t(n)""";
    Sql.write(folder.resolve("a.parquet"), rows.formatted(2, 0, 600_000));
    Sql.write(folder.resolve("b.parquet"), rows.formatted(1, 600_000, ROWS));
    files = Sql.all(folder);
    dataset = Dataset.open(folder);
  }

  @AfterAll
  static void close() {
    dataset.close();
  }

  @Test
  void aCountAndItsPlanAreThoseOfOneScan() throws IOException {
    Condition condition =
        Condition.or(
            List.of(
                new NullMatch(column("height")),
                Condition.not(ValueMatch.anyOf(column("kind"), Set.of("k1", "k3")))));
    ScanRequest split = request().where(condition);
    long count = StatisticsAggregates.count(split, Long.MAX_VALUE);
    assertThat(count)
        .isEqualTo(
            Sql.number(
                "SELECT count(*) FROM ? WHERE height IS NULL OR kind IS NULL OR kind NOT IN ('k1', 'k3')",
                files));

    ScanRequest whole = request().where(condition);
    try (Scan scan = new Scan(whole, List.of())) {
      assertThat(scan.skip(ROWS)).isEqualTo(count);
    }
    assertThat(split.plan().toString().lines().limit(4))
        .isEqualTo(whole.plan().toString().lines().limit(4).toList());
    assertThat(split.plan().filesRead()).isEqualTo(whole.plan().filesRead());
    assertThat(StatisticsAggregates.count(split, count - 1)).isEqualTo(count - 1);
  }

  /** The first count looks each row up, and the later ones compare the pages' bit slices. */
  @ParameterizedTest
  @ValueSource(strings = {"k1", "k0 k4", "null", "null k2", "k0 k1 k2 k3", "null k1 k2 k3 k4"})
  void aCountIsTheSameOnceItsPagesAreSliced(String kinds) throws IOException {
    Set<String> wanted = Set.of(kinds.split(" ", -1));
    long expected =
        Sql.number(
            "SELECT count(*) FROM ? WHERE contains('%s', coalesce(kind, 'null'))".formatted(kinds),
            files);
    Condition match =
        new ValueMatch(column("kind"), kind -> wanted.contains(String.valueOf(kind)), null);
    for (int i = 0; i < 3; i++) {
      assertThat(StatisticsAggregates.count(request().where(match), Long.MAX_VALUE))
          .isEqualTo(expected);
    }
  }

  /** The streets become too many for a split's own table only after the first split. */
  @ParameterizedTest
  @CsvSource({
    "kind, COUNT, height, count",
    "kind, AVERAGE, height, avg",
    "kind floors, STANDARD_DEVIATION, height, stddev_pop",
    "floors kind, MIN, price, min",
    "street, MAX, listed, max",
    "floors, MAX, huge, max",
    "floors, SUM, huge, sum",
    "kind, SUM, price, sum",
    "listed built, COUNT, height, count",
    "code, SUM, floors, sum",
    "street, SUM, n, sum"
  })
  void groupsAreMergedInTheOrderOfTheirFirstRows(
      String keys, Aggregate.Function function, String input, String inSql) throws IOException {
    List<Attribute> columns = new ArrayList<>();
    for (String key : keys.split(" ", -1)) {
      columns.add(column(key));
    }
    List<Group> groups =
        GroupBy.run(request(), columns, List.of(new Aggregate(function, column(input))));
    List<List<String>> expected =
        Sql.rows(
            "SELECT %s(%s), %s FROM ? GROUP BY ALL ORDER BY min(n)"
                .formatted(inSql, input, keys.replace(' ', ',')),
            files);
    assertThat(groups).hasSameSizeAs(expected);
    for (int i = 0; i < groups.size(); i++) {
      List<String> row = expected.get(i);
      assertThat(groups.get(i).keys()).hasToString(row.subList(1, row.size()).toString());
      if (groups.get(i).results().get(0) instanceof Double rounded) {
        assertThat(rounded).isCloseTo(Double.parseDouble(row.get(0)), withinPercentage(1e-7));
      } else if (groups.get(i).results().get(0) instanceof BigDecimal exact) {
        assertThat(exact).isEqualByComparingTo(row.get(0));
      } else {
        assertThat(groups.get(i).results().get(0)).hasToString(row.get(0));
      }
    }
  }

  @Test
  void aFailureInAnySplitReachesTheCaller() throws IOException {
    Predicate<Object> failsLate =
        n -> {
          if (Long.valueOf(400_000).equals(n)) {
            throw new IllegalArgumentException("not this one");
          }
          return true;
        };
    ScanRequest request = request().where(new ValueMatch(column("n"), failsLate, null));
    assertThatThrownBy(() -> StatisticsAggregates.count(request, Long.MAX_VALUE))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage("not this one");
  }

  private static ScanRequest request() throws IOException {
    return new ScanRequest(dataset.snapshot());
  }

  private static Attribute column(String name) throws IOException {
    return requireNonNull(dataset.snapshot().schema().find(name));
  }
}
