package org.inlay.core.scan;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.inlay.core.dataset.Dataset;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.filter.SpatialMatch;
import org.inlay.core.geometry.Box;
import org.inlay.core.schema.Attribute;
import org.inlay.testkit.Sql;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BoxReadAheadTest {
  @Test
  void theFirstSearchOfUnsortedFilesFindsWhatLaterOnesAndDuckDbDo(@TempDir Path folder)
      throws IOException {
    String rows =
        """
        SELECT n, x, y, ('POINT (' || x || ' ' || y || ')')::GEOMETRY AS geometry
        FROM (SELECT n, hash(n) %% 90 AS x, hash(n, 1) %% 90 AS y FROM range(%d, %d) t(n))""";
    Sql.write(folder.resolve("a.parquet"), rows.formatted(0, 60_000), "ROW_GROUP_SIZE 8192");
    Sql.write(folder.resolve("b.parquet"), rows.formatted(60_000, 90_000), "ROW_GROUP_SIZE 8192");
    List<String> expected =
        Sql.column(
            "SELECT n FROM ? WHERE x BETWEEN 10 AND 12 AND y BETWEEN 40 AND 44 ORDER BY n",
            Sql.all(folder));

    try (Dataset dataset = Dataset.open(folder)) {
      Box window = new Box(10, 40, 12, 44);
      assertThat(search(dataset.snapshot(), window)).isNotEmpty().isEqualTo(expected);
      assertThat(search(dataset.snapshot(), window)).isEqualTo(expected);
    }
  }

  private static List<String> search(Snapshot snapshot, Box window) throws IOException {
    Attribute geometry = requireNonNull(snapshot.schema().geometry());
    var inWindow = new SpatialMatch(geometry, window, box -> true, null);
    List<String> found = new ArrayList<>();
    try (Scan scan =
        new Scan(new ScanRequest(snapshot, inWindow, new Plan()), snapshot.schema().attributes())) {
      while (scan.next()) {
        found.add(String.valueOf(scan.value(0)));
      }
    }
    return found;
  }
}
