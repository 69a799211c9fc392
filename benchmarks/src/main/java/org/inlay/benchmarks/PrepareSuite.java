package org.inlay.benchmarks;

import static org.inlay.benchmarks.Sql.literal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** The whole {@code inlay partition} process, beside DuckDB sorting on a ready-made key. */
final class PrepareSuite implements Suite {
  private static final String TABLE = "Sort and write, ms";
  private static final String TIMED = "timed";
  private static final String TENFOLD = "Inlay, ten times the rows";

  @Override
  public void run(Settings settings, Report report) throws Exception {
    BuildingData data = settings.buildings();
    Path keyed = data.keyedSource();
    data.sources(settings.selects(TENFOLD) ? 10 : 1);
    Programs.run(Programs.inlay("--help"));
    if (settings.loadOnly()) {
      return;
    }
    List<Measurement> all = new ArrayList<>();
    if (settings.selects(Report.INLAY)) {
      data.discard(TIMED);
      all.add(time(Report.INLAY, () -> data.partitioned(TIMED, 1, "")));
      data.discard(TIMED);
    }
    if (settings.selects("DuckDB")) {
      Path output = settings.workspace().emptied(TIMED);
      all.add(time("DuckDB", () -> sortInDuckDb(keyed, output)));
      settings.workspace().delete(TIMED);
    }
    report.tables(all, Report.Answers.ROWS);
    if (settings.selects(TENFOLD)) {
      data.discard(BuildingData.TENFOLD);
      Measurement large = time(TENFOLD, data::tenfold);
      report.paragraph(
          "Inlay wrote %s rows in a 1 GB heap in %s ms: %s rows a second.",
          Report.whole(large.size()),
          Report.whole(large.millis()),
          Report.whole(large.size() * 1000 / large.millis()));
    }
  }

  private static Path sortInDuckDb(Path keyed, Path output) throws Exception {
    Sql.runInDuckDb(
        "COPY (SELECT * EXCLUDE hilbert FROM %s ORDER BY hilbert) TO %s (COMPRESSION zstd)"
            .formatted(literal(keyed), literal(output.resolve("sorted.parquet"))));
    return output;
  }

  /** Times one run, and then has DuckDB digest the rows that it wrote. */
  private static Measurement time(String contender, Callable<Path> writer) throws Exception {
    long start = System.nanoTime();
    Path directory = writer.call();
    double millis = (System.nanoTime() - start) / 1e6;
    try (var connection = Sql.duckDb("");
        var statement = connection.createStatement();
        var rows =
            statement.executeQuery(
                "SELECT count(*), (bit_xor(hash(ref, class, height, updated, ST_AsWKB(geometry)))"
                    + " >> 1)::BIGINT FROM "
                    + literal(directory.resolve("*.parquet")))) {
      rows.next();
      return new Measurement(
          new Cell(TABLE, contender, "Buildings"),
          millis,
          millis,
          rows.getDouble(1),
          rows.getLong(2));
    }
  }
}
