package org.inlay.benchmarks;

import static org.inlay.benchmarks.Report.INLAY;
import static org.inlay.benchmarks.Sql.literal;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.inlay.cli.Inlay;

/**
 * Inlay against itself: an upsert beside a full rewrite, and tiles after many nights' changes and a
 * compaction beside those of a fresh dataset. DuckDB applies each change for the other side.
 */
final class UpdatesSuite implements Suite {
  private static final String TABLE = "Changing 1% of the buildings, ms";
  private static final String DISTRICT = "in one district";
  private static final String FOLDER = "updates";
  private static final String RAISED =
      "SELECT ref, class, height + 1 AS height, updated, geometry FROM ";

  @Override
  public void run(Settings settings, Report report) throws Exception {
    Programs.run(Programs.inlay("--help"));
    Path source = settings.buildings().source();
    List<Cell> upserts =
        Stream.of(DISTRICT, "scattered")
            .map(row -> new Cell(TABLE, INLAY, row))
            .filter(settings::selects)
            .toList();
    if (!settings.loadOnly() && !upserts.isEmpty()) {
      report.tables(compare(upserts, source, settings), Report.Answers.ROWS);
      settings.workspace().delete(FOLDER);
    }
    new Tiles().run(settings, report);
  }

  /** The full rewrite and the upserts follow one another, in the same dataset. */
  private static List<Measurement> compare(List<Cell> upserts, Path source, Settings settings)
      throws Exception {
    Path folder = settings.workspace().emptied(FOLDER);
    Path dataset = folder.resolve("dataset");
    Path files = dataset.resolve("*.parquet");
    prepare(source, dataset);
    long start = System.nanoTime();
    Programs.run(Programs.inlay("partition", source, "-o", dataset, "--overwrite"));
    double rewriting = (System.nanoTime() - start) / 1e6;
    List<Measurement> all = new ArrayList<>();
    String expected = literal(source);
    for (Cell cell : upserts) {
      // The source is in no order, and the dataset's files follow the curve through the towns.
      String rows = literal(cell.row().equals(DISTRICT) ? files : source);
      String hundredth =
          " LIMIT %d OFFSET %d".formatted(settings.rows() / 100, settings.rows() / 2);
      Path changes = folder.resolve(all.size() + ".parquet");
      Sql.runInDuckDb(copy(RAISED + rows + hundredth, changes));
      start = System.nanoTime();
      Programs.run(Programs.inlay("partition", changes, "-o", dataset, "--upsert"));
      all.add(digest(cell, (System.nanoTime() - start) / 1e6, literal(files)));
      expected =
          "(FROM %s ANTI JOIN %s USING (ref) UNION ALL FROM %2$s)"
              .formatted(expected, literal(changes));
      all.add(digest(new Cell(TABLE, "Full rewrite", cell.row()), rewriting, expected));
    }
    return all;
  }

  /** A time, with the count and a hash of the keys and heights in a table. */
  private static Measurement digest(Cell cell, double millis, String table) throws SQLException {
    String query = "SELECT count(*), (bit_xor(hash(ref, height)) >> 1)::BIGINT FROM " + table;
    try (var connection = Sql.duckDb("");
        var statement = connection.createStatement();
        var rows = statement.executeQuery(query)) {
      rows.next();
      return new Measurement(cell, millis, rows.getDouble(1), rows.getLong(2));
    }
  }

  private static Path prepare(Path source, Path dataset) throws Exception {
    Programs.run(Programs.inlay("partition", source, "-o", dataset, "--key", "ref"));
    return dataset;
  }

  /** A hundred starts of a JVM would take longer than the changes do. */
  private static void inThisProcess(Object... words) throws IOException {
    StringWriter printed = new StringWriter();
    PrintWriter out = new PrintWriter(printed);
    if (Inlay.run(out, out, Stream.of(words).map(Object::toString).toArray(String[]::new)) != 0) {
      throw new IOException(printed.toString());
    }
  }

  private static String copy(String query, Path file) {
    return "COPY (" + query + ") TO " + literal(file);
  }

  /** The tiles of both datasets, each in a JVM of its own. */
  static final class Tiles extends ForkedSuite {
    private static final int NIGHTS = 100;

    /** Few rows get fewer nights, so that a trial run is short. */
    private static final int ROWS_FOR_A_NIGHT = 1000;

    /** More rows would make the nights long, and tell no more about a tile. */
    private static final int MOST_ROWS = 5_000_000;

    @Override
    List<Contender> contenders(Settings given, Report report) {
      Settings settings = given.withRows(Math.min(given.rows(), MOST_ROWS));
      return List.of(
          contender(INLAY, "compacted", settings), contender("Fresh dataset", "fresh", settings));
    }

    private static Contender contender(String name, String folder, Settings settings) {
      int nights = Math.max(2, Math.min(NIGHTS, settings.rows() / ROWS_FOR_A_NIGHT));
      String table = "After " + nights + " nights and a compaction, ms a tile";
      return new Contender(
          name,
          () ->
              Store.inlay(
                  settings
                      .workspace()
                      .made(Copies.PREPARED + "/nights", target -> pass(nights, settings, target))
                      .resolve(folder)
                      .resolve(BuildingData.LAYER)),
          (data, stopwatch) -> {
            TileReader reader = Store.open(data, BuildingData.LAYER).tiles();
            for (int zoom : Input.BUILDINGS.zooms) {
              stopwatch.add(
                  new Cell(table, name, "z" + zoom),
                  reader.requests(Input.BUILDINGS.tiles(zoom), false));
            }
          });
    }

    /** Each night changes a hundredth of one file's rows, and adds as many. Every tenth deletes. */
    private static void pass(int nights, Settings settings, Path folder) throws Exception {
      Path source = settings.buildings().source();
      Path dataset = prepare(source, folder.resolve("compacted").resolve(BuildingData.LAYER));
      Path inputs = settings.workspace().emptied(FOLDER);
      List<Path> files;
      try (Stream<Path> listed = Files.list(dataset)) {
        files = listed.filter(file -> file.toString().endsWith(".parquet")).sorted().toList();
      }
      List<Path> changes = new ArrayList<>();
      for (int night = 0; night < nights; night++) {
        boolean deletes = night % 10 == 1;
        String rows =
            RAISED
                + literal(files.get(night * 37 % files.size()))
                + " WHERE hash(ref) % 100 = "
                + night;
        String added = " UNION ALL SELECT * REPLACE (ref || '+' AS ref) FROM (" + rows + ")";
        changes.add(inputs.resolve((deletes ? "gone-" : "new-") + night + ".parquet"));
        Sql.runInDuckDb(copy(deletes ? rows : rows + added, changes.get(night)));
      }
      for (Path change : changes) {
        if (change.getFileName().toString().startsWith("gone-")) {
          inThisProcess("delete", dataset, "--keys", change);
        } else {
          inThisProcess("partition", change, "-o", dataset, "--upsert");
        }
      }
      Programs.run(Programs.inlay("compact", dataset));
      Path expected = inputs.resolve("expected.parquet");
      Sql.runInDuckDb(
          copy(
              "FROM %s ANTI JOIN %s USING (ref) UNION ALL FROM %s"
                  .formatted(
                      literal(source),
                      literal(inputs.resolve("*-*.parquet")),
                      literal(inputs.resolve("new-*.parquet"))),
              expected));
      prepare(expected, folder.resolve("fresh").resolve(BuildingData.LAYER));
      settings.workspace().delete(FOLDER);
    }
  }
}
