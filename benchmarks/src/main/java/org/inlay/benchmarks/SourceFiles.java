package org.inlay.benchmarks;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.inlay.benchmarks.Buildings.Building;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.io.ByteOrderValues;
import org.locationtech.jts.io.WKBWriter;
import org.locationtech.jts.shape.fractal.HilbertCode;

/** Writes generated buildings as GeoParquet, through DuckDB with its default settings. */
final class SourceFiles {
  static final String BUILDINGS =
      "ref, class, height, make_timestamp(seconds * 1000000) AS updated,"
          + " ST_GeomFromWKB(wkb) AS geometry";

  /** The buildings with what DuckDB cannot compute without its spatial extension. */
  static final String KEYED_BUILDINGS =
      BUILDINGS
          + ", {'xmin': xmin::FLOAT, 'ymin': ymin::FLOAT, 'xmax': xmax::FLOAT, 'ymax': ymax::FLOAT}"
          + " AS bbox, hilbert";

  private static final int HILBERT_LEVEL = 16;

  private SourceFiles() {}

  /** Writes the given columns of the buildings numbered from {@code first}. */
  static void write(String columns, long first, long rows, Path file) throws SQLException {
    try (Connection connection = Sql.duckDb("")) {
      Sql.run(
          connection,
          "CREATE TABLE generated (ref VARCHAR, class VARCHAR, height DOUBLE, seconds BIGINT,"
              + " wkb BLOB, xmin DOUBLE, ymin DOUBLE, xmax DOUBLE, ymax DOUBLE,"
              + " hilbert BIGINT)");
      WKBWriter wkb = new WKBWriter(2, ByteOrderValues.LITTLE_ENDIAN);
      try (DuckDBAppender table =
          connection.unwrap(DuckDBConnection.class).createAppender("main", "generated")) {
        for (long number = first; number < first + rows; number++) {
          append(table, Buildings.get(number), wkb);
        }
      }
      Sql.run(connection, "COPY (SELECT " + columns + " FROM generated) TO " + Sql.literal(file));
    }
  }

  private static void append(DuckDBAppender table, Building building, WKBWriter wkb)
      throws SQLException {
    Envelope box = building.outline().getEnvelopeInternal();
    table
        .beginRow()
        .append(building.ref())
        .append(building.type())
        .append(building.height())
        .append(building.updatedSeconds())
        .append(wkb.write(building.outline()))
        .append(box.getMinX())
        .append(box.getMinY())
        .append(box.getMaxX())
        .append(box.getMaxY())
        .append(hilbertKey(box.centre()))
        .endRow();
  }

  private static long hilbertKey(Coordinate centre) {
    Envelope area = Buildings.AREA;
    int cells = HilbertCode.maxOrdinate(HILBERT_LEVEL);
    int x = (int) (cells * (centre.x - area.getMinX()) / area.getWidth());
    int y = (int) (cells * (centre.y - area.getMinY()) / area.getHeight());
    return Integer.toUnsignedLong(HilbertCode.encode(HILBERT_LEVEL, x, y));
  }
}
