package org.inlay.benchmarks;

import java.sql.Timestamp;
import java.util.List;
import java.util.stream.Stream;

/**
 * One attribute of an input. Peers hold it as Inlay publishes it: a struct's member is a column of
 * its own, and a list or a map is JSON.
 *
 * @param path such as {@code names.primary}
 */
record Attribute(String path, Kind kind) {
  enum Kind {
    TEXT(String.class, "text", "String"),
    JSON(String.class, "jsonb", "String"),
    FLAG(Boolean.class, "boolean", "Integer(Boolean)"),
    INTEGER(Integer.class, "integer", "Integer"),
    REAL(Double.class, "float8", "Real(6.2)"),
    TIME(Timestamp.class, "timestamp", "DateTime");

    final Class<?> binding;
    final String inPostgres;
    final String inGdal;

    Kind(Class<?> binding, String inPostgres, String inGdal) {
      this.binding = binding;
      this.inPostgres = inPostgres;
      this.inGdal = inGdal;
    }
  }

  /** Reads a list such as {@code "name TEXT, height REAL"}. */
  static List<Attribute> parse(String list) {
    return Stream.of(list.split(",", -1))
        .map(entry -> entry.strip().split(" ", -1))
        .map(words -> new Attribute(words[0], Kind.valueOf(words[1])))
        .toList();
  }

  String column() {
    return path.replace('.', '_');
  }

  /** How DuckDB gets the column from a Parquet file. */
  String fromParquet() {
    return (kind == Kind.JSON ? "to_json(" + path + ")::VARCHAR" : path) + " AS " + column();
  }
}
