package org.inlay.tools.input.postgres;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.inlay.core.geometry.GeometryType;
import org.inlay.core.schema.Crs;
import org.inlay.crs.CrsDecoder;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;
import org.postgresql.jdbc.PgResultSet;

/** One read-only view of a database: its spatial tables, their columns, keys and systems. */
final class Catalog implements AutoCloseable {
  /** Partitions are read through their parent, and PostGIS has spatial views of its own. */
  private static final String RELATIONS =
      """
      SELECT DISTINCT n.nspname, c.relname, c.oid, n.nspname = ANY (current_schemas(false)),
        c.relispartition OR EXISTS (SELECT FROM pg_depend d WHERE d.objid = c.oid
          AND d.classid = 'pg_class'::regclass AND d.deptype = 'e')
      FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
        JOIN pg_attribute a ON a.attrelid = c.oid JOIN pg_type t ON t.oid = a.atttypid
        LEFT JOIN pg_type base ON base.oid = t.typbasetype
      WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND c.relpersistence <> 't'
        AND coalesce(base.typname, t.typname) IN ('geometry', 'geography')
      ORDER BY 1, 2""";

  private static final String TYPE =
      """
      SELECT coalesce(e.typname, t.typname), e.oid IS NOT NULL,
        coalesce(e.typtype, t.typtype) = 'c', t.typnamespace::regnamespace::text,
        coalesce(e.typnamespace, t.typnamespace) = 'pg_catalog'::regnamespace
      FROM pg_type t LEFT JOIN pg_type e ON e.typarray = t.oid WHERE t.oid = %s""";

  private static final String PRIMARY_KEY =
      """
      SELECT attname FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid
        AND attnum = ANY (conkey)
      WHERE contype = 'p' AND conrelid = %s""";

  private final Connection connection;

  /**
   * A table or a view with a geometry column.
   *
   * @param onSearchPath whether its schema is
   * @param auxiliary whether it is read only when it is named
   */
  record Relation(String schema, String name, long oid, boolean onSearchPath, boolean auxiliary) {
    String sql() {
      return identifier(schema) + "." + identifier(name);
    }

    @Override
    public String toString() {
      return schema + "." + name;
    }
  }

  /**
   * The type of a column, or of an array's elements.
   *
   * @param schema the type's own, as SQL; that of a geometry also holds PostGIS's functions
   * @param precision of a numeric; 0 if none is declared
   */
  record SqlType(
      String name,
      boolean isArray,
      boolean isComposite,
      String schema,
      boolean isBuiltIn,
      int precision,
      int scale) {
    boolean isSpatial() {
      return !isArray && (name.equals("geometry") || name.equals("geography"));
    }
  }

  record SqlColumn(String name, SqlType type) {}

  /** The SRID is 0, and the type null, where the column takes any. */
  record TypeModifier(int srid, @Nullable GeometryType type) {}

  interface RowMapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  Catalog(PostgresAddress address) throws SQLException {
    connection = address.connect();
    connection.setAutoCommit(false);
    connection.setReadOnly(true);
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
  }

  static String identifier(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** This form means the same whatever {@code standard_conforming_strings} is. */
  static String literal(String text) {
    return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  <T> List<T> rows(String sql, RowMapper<T> mapper) throws SQLException {
    List<T> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      for (ResultSet found = statement.executeQuery(sql); found.next(); ) {
        rows.add(mapper.map(found));
      }
    }
    return rows;
  }

  List<Relation> relations() throws SQLException {
    return rows(
        RELATIONS,
        row ->
            new Relation(
                row.getString(1),
                row.getString(2),
                row.getLong(3),
                row.getBoolean(4),
                row.getBoolean(5)));
  }

  /** Those that a name fits best: by its exact spelling first, and in the preferred schemas. */
  static List<Relation> named(String typed, List<Relation> all, Predicate<Relation> preferred) {
    String bare = typed.strip().replace("\"", "");
    List<Predicate<String>> spellings =
        List.of(typed::equals, bare::equals, bare::equalsIgnoreCase);
    for (Predicate<String> fits : spellings) {
      List<Relation> found =
          all.stream().filter(each -> fits.test(each.name) || fits.test(each.toString())).toList();
      if (!found.isEmpty()) {
        return found.stream().anyMatch(preferred)
            ? found.stream().filter(preferred).toList()
            : found;
      }
    }
    return List.of();
  }

  /** Of a relation or a bracketed query. The server gives a domain as its base type. */
  List<SqlColumn> columns(String source) throws SQLException {
    List<SqlColumn> columns = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      ResultSet none = statement.executeQuery("SELECT * FROM " + source + " AS t LIMIT 0");
      var described = none.getMetaData();
      for (int i = 1; i <= described.getColumnCount(); i++) {
        long oid = Integer.toUnsignedLong(none.unwrap(PgResultSet.class).getColumnOID(i));
        int precision = described.getPrecision(i);
        int scale = described.getScale(i);
        RowMapper<SqlType> type =
            row ->
                new SqlType(
                    row.getString(1),
                    row.getBoolean(2),
                    row.getBoolean(3),
                    row.getString(4),
                    row.getBoolean(5),
                    precision,
                    scale);
        columns.add(
            new SqlColumn(described.getColumnLabel(i), rows(TYPE.formatted(oid), type).get(0)));
      }
    }
    return columns;
  }

  /** The names of its columns; empty for a view. */
  List<String> primaryKey(Relation relation) throws SQLException {
    return rows(PRIMARY_KEY.formatted(relation.oid), row -> row.getString(1));
  }

  /** What a geometry column's type fixes; nothing for that of a query. */
  TypeModifier modifier(@Nullable Relation relation, SqlColumn column) throws SQLException {
    if (relation == null) {
      return new TypeModifier(0, null);
    }
    String sql =
        "SELECT %s.postgis_typmod_srid(atttypmod), %1$s.postgis_typmod_type(atttypmod) FROM pg_attribute WHERE attrelid = %2$s AND attname = %3$s"
            .formatted(column.type.schema, relation.oid, literal(column.name));
    return rows(sql, row -> new TypeModifier(row.getInt(1), GeometryType.ofName(row.getString(2))))
        .get(0);
  }

  /** By its code if that is known here, and otherwise by its WKT. */
  Crs crs(int srid, SqlType geometry) throws SQLException {
    String sql =
        "SELECT upper(auth_name) || ':' || auth_srid, nullif(trim(srtext), '') FROM %s.spatial_ref_sys WHERE srid = %s"
            .formatted(geometry.schema, srid);
    RowMapper<Crs> system =
        row -> {
          String code = row.getString(1);
          String wkt = row.getString(2);
          if (code != null && (new Crs(code).sameAs(Crs.DEFAULT) || CrsDecoder.knows(code))) {
            return new Crs(code);
          }
          return wkt == null ? Crs.UNKNOWN : new Crs(wkt);
        };
    return rows(sql, system).stream().findFirst().orElse(Crs.UNKNOWN);
  }

  CopyOut copy(String query) throws SQLException {
    String sql = "COPY (" + query + ") TO STDOUT (FORMAT binary)";
    return connection.unwrap(PGConnection.class).getCopyAPI().copyOut(sql);
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
