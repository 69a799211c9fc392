package org.inlay.testkit;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** DuckDB, as an independent writer and reader. In a statement, each {@code ?} is a quoted path. */
public final class Sql {
  private static final Connection DATABASE = connect();

  private Sql() {}

  private static Connection connect() {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    try {
      return DriverManager.getConnection("jdbc:duckdb:", settings);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Writes a query's result as Parquet, with further options of COPY, and returns the file. */
  public static Path write(Path file, String query, String... options) {
    String format = options.length == 0 ? "parquet" : "parquet, " + String.join(", ", options);
    rows("COPY (" + query + ") TO ? (FORMAT " + format + ")", file);
    return file;
  }

  /** Every data file of a dataset, as other readers find them. */
  public static Path all(Path dataset) {
    return dataset.resolve("**").resolve("*.parquet");
  }

  public static long number(String query, Path... paths) {
    return Long.parseLong(column(query, paths).get(0));
  }

  public static List<String> column(String query, Path... paths) {
    return rows(query, paths).stream().map(row -> row.get(0)).toList();
  }

  public static List<List<String>> rows(String query, Path... paths) {
    String[] parts = query.split("\\?", -1);
    StringBuilder text = new StringBuilder(parts[0]);
    for (int i = 1; i < parts.length; i++) {
      text.append('\'').append(paths[i - 1].toString().replace("'", "''")).append('\'');
      text.append(parts[i]);
    }
    List<List<String>> rows = new ArrayList<>();
    try (Statement statement = DATABASE.createStatement()) {
      ResultSet result = statement.execute(text.toString()) ? statement.getResultSet() : null;
      while (result != null && result.next()) {
        List<String> row = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getString(i));
        }
        rows.add(row);
      }
    } catch (SQLException e) {
      throw new AssertionError(text + ": " + e.getMessage(), e);
    }
    return rows;
  }

  /** How many rows are in one query's result and not in the other's, counting repeats. */
  public static long differences(String left, String right, Path leftPath, Path rightPath) {
    return number(
        "WITH l AS (%s), r AS (%s) SELECT count(*) FROM ((FROM l EXCEPT ALL FROM r) UNION ALL (FROM r EXCEPT ALL FROM l))"
            .formatted(left, right),
        leftPath,
        rightPath);
  }
}
