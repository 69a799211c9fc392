package org.inlay.benchmarks;

import static org.inlay.benchmarks.Sql.literal;

import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.ByteOrderValues;
import org.locationtech.jts.io.WKBReader;
import org.locationtech.jts.io.WKBWriter;
import org.locationtech.jts.shape.fractal.HilbertCode;

/** Writes generated rows as GeoParquet, through DuckDB with its default settings. */
final class SourceFiles {
  private static final int HILBERT_LEVEL = 16;

  interface Rows {
    void appendTo(DuckDBAppender table) throws Exception;
  }

  private SourceFiles() {}

  /** Fills the table {@code generated}, and writes what a query makes of it. */
  static void write(String columns, Rows rows, String query, Path file) throws Exception {
    try (Connection connection = Sql.duckDb("")) {
      Sql.run(connection, "CREATE TABLE generated (" + columns + ")");
      try (DuckDBAppender table =
          connection.unwrap(DuckDBConnection.class).createAppender("main", "generated")) {
        rows.appendTo(table);
      }
      Sql.run(connection, "COPY (" + query + ") TO " + literal(file));
    }
  }

  static byte[] wkb(Geometry geometry) {
    return new WKBWriter(2, ByteOrderValues.LITTLE_ENDIAN).write(geometry);
  }

  /** Adds what DuckDB cannot compute without its spatial extension: boxes and a Hilbert key. */
  static void writeKeyed(Path source, Path file) throws Exception {
    List<Envelope> boxes = boxes(source);
    Envelope extent = new Envelope();
    boxes.forEach(extent::expandToInclude);
    write(
        "xmin DOUBLE, ymin DOUBLE, xmax DOUBLE, ymax DOUBLE, hilbert BIGINT",
        table -> {
          for (Envelope box : boxes) {
            table.beginRow().append(box.getMinX()).append(box.getMinY());
            table.append(box.getMaxX()).append(box.getMaxY());
            table.append(hilbertKey(box.centre(), extent)).endRow();
          }
        },
        "SELECT source.*, {xmin: xmin::FLOAT, ymin: ymin::FLOAT, xmax: xmax::FLOAT,"
            + " ymax: ymax::FLOAT} AS bbox, hilbert FROM "
            + literal(source)
            + " source POSITIONAL JOIN generated",
        file);
  }

  private static List<Envelope> boxes(Path source) throws Exception {
    List<Envelope> boxes = new ArrayList<>();
    try (var connection = Sql.duckDb("");
        var statement = connection.createStatement();
        var rows = statement.executeQuery("SELECT ST_AsWKB(geometry) FROM " + literal(source))) {
      while (rows.next()) {
        boxes.add(new WKBReader().read(rows.getBytes(1)).getEnvelopeInternal());
      }
    }
    return boxes;
  }

  private static long hilbertKey(Coordinate centre, Envelope extent) {
    int cells = HilbertCode.maxOrdinate(HILBERT_LEVEL);
    int x = (int) (cells * (centre.x - extent.getMinX()) / extent.getWidth());
    int y = (int) (cells * (centre.y - extent.getMinY()) / extent.getHeight());
    return Integer.toUnsignedLong(HilbertCode.encode(HILBERT_LEVEL, x, y));
  }
}
