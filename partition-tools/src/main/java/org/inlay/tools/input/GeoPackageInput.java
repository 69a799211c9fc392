package org.inlay.tools.input;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.inlay.core.DataException;
import org.inlay.core.schema.Crs;
import org.inlay.core.write.TableWriter;
import org.inlay.core.write.ValueType;
import org.inlay.crs.CrsDecoder;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/**
 * Converts one layer of a GeoPackage. SQLite lets any column hold any value, so a first pass checks
 * the declared types against the values.
 */
final class GeoPackageInput {
  /** The row number of a GeoPackage that was made only to be read here. */
  static final String SCRATCH_KEY = "inlay_row";

  /** The bytes of a geometry's envelope, by bits 1 to 3 of its flags. */
  private static final int[] ENVELOPE_BYTES = {0, 32, 48, 48, 64};

  private static final int HEADER_BYTES = 8;
  private static final int EXTENDED_FLAG = 0x20;

  private final InputFile file;
  private final Connection database;
  private final FeatureTable layer;
  private final List<Column> columns = new ArrayList<>();

  private record FeatureTable(String table, String geometry, Crs crs) {}

  private record Column(String name, String declared, CommonType found) {
    Object typed(Object stored) {
      Object value = stored instanceof Integer number ? (Object) number.longValue() : stored;
      if (declared.equals("BOOLEAN") && value instanceof Long n && (n == 0 || n == 1)) {
        return n == 1;
      }
      return declared.startsWith("DATE") && value instanceof String text
          ? requireNonNullElse(DateOrder.parseIso(text), text)
          : value;
    }

    @Nullable Object convert(@Nullable Object stored) {
      return stored == null ? null : found.widen(found.isText() ? stored : typed(stored));
    }

    /** The declared type where the values allow it, so that files of one schema agree. */
    ValueType type() {
      ValueType promised =
          switch (declared) {
            case "BOOLEAN" -> ValueType.BOOLEAN;
            case "TINYINT", "SMALLINT", "MEDIUMINT" -> ValueType.INT;
            case "INT", "INTEGER" -> ValueType.LONG;
            case "FLOAT", "DOUBLE", "REAL" -> ValueType.DOUBLE;
            case "DATE" -> ValueType.DATE;
            case "DATETIME" -> ValueType.TIMESTAMP;
            case "BLOB" -> ValueType.BINARY;
            default -> ValueType.STRING;
          };
      boolean narrower = found.type() == ValueType.INT && promised == ValueType.LONG;
      return found.isEmpty() || narrower ? promised : found.type();
    }
  }

  private GeoPackageInput(InputFile file, Connection database, @Nullable String layerName)
      throws SQLException, DataException {
    this.file = file;
    this.database = database;
    this.layer = findLayer(layerName);
    try (PreparedStatement query =
        database.prepareStatement("SELECT name, type FROM pragma_table_info(?)")) {
      query.setString(1, layer.table);
      ResultSet found = query.executeQuery();
      while (found.next()) {
        String name = found.getString(1);
        if (!name.equalsIgnoreCase(layer.geometry) && !name.equals(SCRATCH_KEY)) {
          String declared = found.getString(2).toUpperCase(Locale.ROOT);
          columns.add(new Column(name, declared, new CommonType()));
        }
      }
    }
  }

  /**
   * @param layer null if there must be just one
   */
  static void convert(InputFile file, @Nullable String layer, Path output) throws IOException {
    try (Connection database = open(file)) {
      database.setAutoCommit(false); // Both passes see one version.
      GeoPackageInput input = new GeoPackageInput(file, database, layer);
      input.inferTypes();
      input.write(output);
    } catch (SQLException e) {
      throw unreadable(file, e);
    }
  }

  static List<Layer> layers(InputFile file) throws DataException {
    try (Connection database = open(file)) {
      return featureTables(file, database).stream()
          .map(each -> new Layer(each.table, each.table))
          .toList();
    } catch (SQLException e) {
      throw unreadable(file, e);
    }
  }

  private static Connection open(InputFile file) throws SQLException {
    SQLiteConfig settings = new SQLiteConfig();
    settings.setReadOnly(true);
    return settings.createConnection("jdbc:sqlite:" + file.path().toUri());
  }

  private static DataException unreadable(InputFile file, SQLException cause) {
    return file.fault("it cannot be read as a GeoPackage: " + cause.getMessage(), cause);
  }

  private static List<FeatureTable> featureTables(InputFile file, Connection database)
      throws SQLException, DataException {
    List<FeatureTable> layers = new ArrayList<>();
    try (Statement statement = database.createStatement()) {
      ResultSet found =
          statement.executeQuery(
              "SELECT table_name, column_name, gpkg_spatial_ref_sys.*"
                  + " FROM gpkg_geometry_columns LEFT JOIN gpkg_spatial_ref_sys USING (srs_id)"
                  + " WHERE table_name NOT NULL AND column_name NOT NULL ORDER BY table_name");
      while (found.next()) {
        layers.add(new FeatureTable(found.getString(1), found.getString(2), crs(found)));
      }
    }
    if (layers.isEmpty()) {
      throw file.fault("it has no layer with geometries");
    }
    return layers;
  }

  private FeatureTable findLayer(@Nullable String name) throws SQLException, DataException {
    List<FeatureTable> layers = featureTables(file, database);
    List<FeatureTable> chosen =
        layers.stream().filter(each -> name == null || each.table.equalsIgnoreCase(name)).toList();
    if (chosen.size() != 1) {
      throw file.fault(
          "choose one of its layers, %s, with %s"
              .formatted(
                  layers.stream().map(FeatureTable::table).toList(), file.options().layerOption()));
    }
    return chosen.get(0);
  }

  /** By its code if that is known here. Otherwise by WKT 2, which is an extension, or by WKT 1. */
  private static Crs crs(ResultSet system) throws SQLException {
    boolean epsg = "EPSG".equalsIgnoreCase(system.getString("organization"));
    String code = "EPSG:" + system.getLong("organization_coordsys_id");
    if (epsg && (new Crs(code).sameAs(Crs.DEFAULT) || CrsDecoder.knows(code))) {
      return new Crs(code);
    }
    Crs crs = epsg ? new Crs(code) : Crs.UNKNOWN;
    for (int column = 1; column <= system.getMetaData().getColumnCount(); column++) {
      String text = requireNonNullElse(system.getString(column), "");
      if (system.getMetaData().getColumnName(column).matches("(?i)definition(_12_063)?")
          && !text.strip().matches("(?is)|undefined|(LOCAL_CS|ENGCRS).*")) {
        crs = new Crs(text);
      }
    }
    return crs;
  }

  private void inferTypes() throws SQLException {
    try (Statement statement = database.createStatement()) {
      ResultSet rows = statement.executeQuery(select("NULL"));
      while (rows.next()) {
        for (int i = 0; i < columns.size(); i++) {
          Column column = columns.get(i);
          Object stored = column.found.isText() ? null : rows.getObject(i + 2);
          if (stored != null) {
            column.found.see(column.typed(stored));
          }
        }
      }
    }
  }

  private void write(Path output) throws SQLException, IOException {
    List<TableWriter.Column> schema =
        columns.stream().map(column -> new TableWriter.Column(column.name, column.type())).toList();
    @Nullable Object[] values = new Object[columns.size()];
    try (Statement statement = database.createStatement();
        ConvertedTableWriter table = new ConvertedTableWriter(file, layer.crs, schema, output)) {
      ResultSet rows = statement.executeQuery(select(identifier(layer.geometry)));
      for (long row = 1; rows.next(); row++) {
        for (int i = 0; i < values.length; i++) {
          values[i] = columns.get(i).convert(rows.getObject(i + 2));
        }
        byte[] geometry = rows.getBytes(1);
        try {
          table.add(geometry == null ? null : wkb(geometry), values);
        } catch (IllegalArgumentException e) {
          throw file.fault(
              "row %d of %s: %s; curves need ogr2ogr -nlt CONVERT_TO_LINEAR first"
                  .formatted(row, layer.table, e.getMessage()),
              e);
        }
      }
      table.report();
    }
  }

  private String select(String first) {
    StringBuilder query = new StringBuilder("SELECT ").append(first);
    columns.forEach(column -> query.append(", ").append(identifier(column.name)));
    return query + " FROM " + identifier(layer.table);
  }

  private static String identifier(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  private static byte[] wkb(byte[] blob) {
    if (blob.length > HEADER_BYTES && blob[0] == 'G' && blob[1] == 'P') {
      int envelope = blob[3] >> 1 & 7;
      if ((blob[3] & EXTENDED_FLAG) == 0 && envelope < ENVELOPE_BYTES.length) {
        int start = Math.min(blob.length, HEADER_BYTES + ENVELOPE_BYTES[envelope]);
        return Arrays.copyOfRange(blob, start, blob.length);
      }
    }
    throw new IllegalArgumentException("the geometry is not in GeoPackage's standard form");
  }
}
