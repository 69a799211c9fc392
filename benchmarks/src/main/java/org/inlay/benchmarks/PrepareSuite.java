package org.inlay.benchmarks;

import static org.inlay.benchmarks.Report.INLAY;
import static org.inlay.benchmarks.Sql.literal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** The whole {@code inlay partition} process, beside DuckDB sorting on a ready-made key. */
final class PrepareSuite implements Suite {
  static final String TABLE = "Sort and write, ms";

  private static final String TIMED = "timed";

  @Override
  public void run(Settings settings, Report report) throws Exception {
    Programs.run(Programs.inlay("--help"));
    List<Measurement> all = new ArrayList<>();
    for (Input input : settings.inputs()) {
      compare(input.toString(), settings.copies(input), all);
      if (input == Input.STREETS) {
        compare("five times the streets", settings.withTimesTheRows(5).copies(input), all);
      } else if (input == Input.BUILDINGS) {
        compare("four times the buildings", settings.withTimesTheRows(4).copies(input), all);
      }
    }
    Cell tenfold = new Cell(TABLE, INLAY, "ten times the buildings, in a 1 GB heap");
    if (settings.inputs().contains(Input.BUILDINGS) && settings.selects(tenfold)) {
      BuildingData data = settings.buildings();
      data.sources(10);
      if (!settings.loadOnly()) {
        data.copies().discard(BuildingData.TENFOLD);
        all.add(time(tenfold, Input.BUILDINGS, data::tenfold));
      }
    }
    report.tables(all, Report.Answers.ROWS);
  }

  private static void compare(String row, Copies copies, List<Measurement> all) throws Exception {
    Settings settings = copies.settings();
    Input input = copies.input();
    Cell inlay = new Cell(TABLE, INLAY, row);
    if (settings.selects(inlay)) {
      List<?> arguments = List.of(input.source(settings), copies.layout());
      if (!settings.loadOnly()) {
        copies.discard(TIMED);
        all.add(time(inlay, input, () -> copies.prepared(TIMED, () -> arguments, "")));
        copies.discard(TIMED);
      }
    }
    Cell duckDb = new Cell(TABLE, Database.DUCKDB, row);
    if (settings.selects(duckDb)) {
      Path keyed = copies.keyedSource();
      if (!settings.loadOnly()) {
        Path output = settings.workspace().emptied(TIMED);
        all.add(time(duckDb, input, () -> sortInDuckDb(copies, keyed, output)));
        settings.workspace().delete(TIMED);
      }
    }
  }

  private static Path sortInDuckDb(Copies copies, Path keyed, Path output) throws Exception {
    String copy =
        copies.input() == Input.FILES
            ? "COPY (SELECT * EXCLUDE hilbert, ntile(%d) OVER (ORDER BY hilbert) AS part"
                    .formatted(Input.smallFiles(copies.settings()))
                + " FROM %s) TO %s (COMPRESSION zstd, PARTITION_BY part)"
            : "COPY (SELECT * EXCLUDE hilbert FROM %s ORDER BY hilbert) TO %s (COMPRESSION zstd)";
    Sql.runInDuckDb(copy.formatted(literal(keyed), literal(output.resolve("sorted.parquet"))));
    return output;
  }

  /** Times one run, and then has DuckDB digest the rows that it wrote. */
  static Measurement time(Cell cell, Input input, Callable<Path> writer) throws Exception {
    long start = System.nanoTime();
    Path directory = writer.call();
    double millis = (System.nanoTime() - start) / 1e6;
    String digest =
        "SELECT count(*), (bit_xor(hash(%s, ST_AsWKB(geometry))) >> 1)::BIGINT FROM %s"
            .formatted(input.list(Attribute::path), literal(directory.resolve("**/*.parquet")));
    try (var connection = Sql.duckDb("");
        var statement = connection.createStatement();
        var rows = statement.executeQuery(digest)) {
      rows.next();
      return new Measurement(cell, millis, rows.getDouble(1), rows.getLong(2));
    }
  }
}
