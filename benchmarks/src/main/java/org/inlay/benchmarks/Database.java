package org.inlay.benchmarks;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.feature.simple.SimpleFeatureBuilder;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBReader;
import org.locationtech.jts.io.WKBWriter;

/** PostGIS or DuckDB over plain JDBC: one open connection, and each statement prepared once. */
final class Database {
  private final Connection connection;
  private final String idAndWkb;
  private final Map<String, PreparedStatement> statements = new HashMap<>();
  private final WKBReader wkb = new WKBReader(Features.GEOMETRIES);

  private Database(Connection connection, String idAndWkb) {
    this.connection = connection;
    this.idAndWkb = idAndWkb;
  }

  static Database postgis(Postgres server, String... setUp) throws Exception {
    Connection connection = server.connect();
    Sql.run(connection, setUp);
    return new Database(connection, "fid, ST_AsBinary(geometry)");
  }

  static Database duckDb(BuildingData data) throws Exception {
    return new Database(Sql.duckDb(data.duckDb().toString()), "rowid, geometry");
  }

  static TileReader postgisTiles(BuildingData data) throws Exception {
    return postgis(data.postgis()).tiles("WHERE geometry && ST_MakeEnvelope(?, ?, ?, ?, 4326)");
  }

  static TileReader duckDbTiles(BuildingData data) throws Exception {
    return duckDb(data).tiles("WHERE xmax >= ? AND ymax >= ? AND xmin <= ? AND ymin <= ?");
  }

  /** DuckDB on a file that has no box columns. */
  static TileReader duckDbTiles(Path parquet) throws SQLException {
    Database database = new Database(Sql.duckDb(""), "fid, ST_AsWKB(geometry)");
    Sql.run(
        database.connection,
        "SET parquet_metadata_cache = true",
        "CREATE VIEW buildings AS SELECT *, file_row_number AS fid FROM " + Sql.literal(parquet));
    return (tile, allAttributes, sink) ->
        database.features(
            allAttributes,
            "WHERE geometry && ST_GeomFromWKB(?)",
            sink,
            (Object) new WKBWriter().write(Features.GEOMETRIES.toGeometry(tile)));
  }

  private TileReader tiles(String clauses) {
    return (tile, allAttributes, sink) -> features(allAttributes, clauses, sink, corners(tile));
  }

  static Object[] corners(Envelope box) {
    return new Object[] {box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY()};
  }

  void features(
      boolean allAttributes, String clauses, Consumer<SimpleFeature> sink, Object... parameters)
      throws SQLException, ParseException {
    String columns = allAttributes ? idAndWkb + ", ref, class, height, updated" : idAndWkb;
    SimpleFeatureBuilder builder = Features.builder(allAttributes);
    try (ResultSet rows = query("SELECT " + columns + " FROM buildings " + clauses, parameters)) {
      while (rows.next()) {
        builder.add(wkb.read(rows.getBytes(2)));
        if (allAttributes) {
          builder.add(rows.getString(3));
          builder.add(rows.getString(4));
          builder.add(rows.getDouble(5));
          builder.add(rows.getTimestamp(6));
        }
        sink.accept(builder.buildFeature(Features.id(rows.getLong(1))));
      }
    }
  }

  void values(String sql, Tally tally, Object... parameters) throws SQLException {
    try (ResultSet rows = query(sql, parameters)) {
      Object[] values = new Object[rows.getMetaData().getColumnCount()];
      while (rows.next()) {
        for (int i = 0; i < values.length; i++) {
          values[i] = rows.getObject(i + 1);
        }
        tally.addValues(values);
      }
    }
  }

  private ResultSet query(String sql, Object[] parameters) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    for (int i = 0; i < parameters.length; i++) {
      statement.setObject(i + 1, parameters[i]);
    }
    return statement.executeQuery();
  }
}
