package org.inlay.datastore;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.inlay.core.schema.Days;
import org.inlay.datastore.SampleFiles.Style;
import org.locationtech.jts.geom.Coordinate;

/** Files of 200 rows in which row N lies at (N, 0), N hours into 2024. Only "ref" is unordered. */
final class OrderedRows {
  static final int FILE_ROWS = 200;
  static final Instant START = Instant.parse("2024-01-01T00:00:00Z");

  private OrderedRows() {}

  /** Writes year=2000/part.parquet, year=2001/part.parquet and so on. */
  static Path write(Path directory, Style style, int files) throws IOException {
    for (int file = 0; file < files; file++) {
      writeFile(directory, style, file);
    }
    return directory;
  }

  static void writeFile(Path directory, Style style, int file) throws IOException {
    List<Map<String, Object>> rows =
        IntStream.range(file * FILE_ROWS, (file + 1) * FILE_ROWS)
            .mapToObj(OrderedRows::row)
            .toList();
    SampleFiles.write(directory.resolve("year=" + (2000 + file) + "/part.parquet"), style, rows);
  }

  static String ref(int row) {
    return "k" + Math.floorMod(row * 7919, 10_007);
  }

  static Timestamp time(int row) {
    return Timestamp.from(START.plus(Duration.ofHours(row)));
  }

  private static Map<String, Object> row(int row) {
    return Map.of(
        "geometry",
        SampleRows.SHAPES.createPoint(new Coordinate(row, 0)),
        "serial",
        (long) row,
        "real",
        row / 2.0,
        "ref",
        ref(row),
        "name",
        "n%04d".formatted(row),
        "code",
        row == 333 ? "m" : row % 2 == 0 ? "a" : "z",
        "time",
        time(row),
        "day",
        Days.toDate(Math.floorDiv(time(row).getTime(), Days.MILLIS)),
        "address.floor",
        row,
        row == 333 ? "big" : "small",
        row == 333 ? (Object) 1L : (Object) 1);
  }
}
