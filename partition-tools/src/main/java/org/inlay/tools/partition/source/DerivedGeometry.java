package org.inlay.tools.partition.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.apache.parquet.format.Type;
import org.inlay.core.DataException;
import org.inlay.core.geometry.GeometryType;
import org.inlay.core.geometry.Wkb;
import org.inlay.core.parquet.ColumnChunk;
import org.inlay.core.parquet.Field;
import org.inlay.core.parquet.LeafCursor;
import org.inlay.core.parquet.PhysicalValues;
import org.inlay.core.read.DataFile;
import org.inlay.core.read.FileFooter;
import org.inlay.core.read.OpenFile;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Column;
import org.inlay.core.schema.Crs;
import org.inlay.core.schema.Scalar;
import org.inlay.core.schema.Schema;
import org.inlay.core.storage.IoCounters;
import org.inlay.tools.input.GeometryNames;
import org.inlay.tools.input.GeometryText;
import org.inlay.tools.input.TableOptions;
import org.jspecify.annotations.Nullable;

/**
 * The geometry that a plain table gets from its coordinates or its WKT. As in a CSV, coordinates
 * stay as attributes and WKT does not.
 *
 * @param name of the new column
 * @param firstText the first WKT of the input, whose SRID all others must have
 */
record DerivedGeometry(String name, GeometryNames from, @Nullable String firstText) {
  private static final int POINT_BYTES = 21;

  /** A row's geometry. One that cannot be read is an {@link IllegalArgumentException}. */
  interface Rows {
    @Nullable Wkb wkb(int row) throws IOException;
  }

  /** Null if the input has a geometry column and the options name no other. */
  static @Nullable DerivedGeometry find(
      Schema schema, List<DataFile> files, TableOptions options, String location)
      throws IOException {
    if (schema.geometry() != null && !options.namesGeometry()) {
      return null;
    }
    List<String> candidates =
        schema.attributes().stream()
            .filter(
                each ->
                    each.type() == AttributeType.STRING
                        || each.type().isNumber()
                        || each.isGeometry())
            .map(Attribute::name)
            .filter(each -> !files.get(0).keys().containsKey(each))
            .toList();
    GeometryNames from = GeometryNames.among(candidates, options.geometry(), location);
    boolean isWkt = from.y() == null;
    Attribute named = schema.find(from.x());
    if (isWkt
        && named != null
        && named.isGeometry()
        && !named.geometryInfo().crs().equals(Crs.UNKNOWN)) {
      return null; // The file declares it as a geometry already.
    }
    String name = "geometry";
    for (int copy = 2; isTaken(name, schema) && !(isWkt && name.equalsIgnoreCase(from.x())); ) {
      name = "geometry_" + copy++;
    }
    return new DerivedGeometry(name, from, isWkt ? firstText(files, from.x()) : null);
  }

  private static boolean isTaken(String name, Schema schema) {
    return schema.attributes().stream()
        .anyMatch(each -> (Schema.folded(each.name()) + ".").startsWith(name + "."));
  }

  private static @Nullable String firstText(List<DataFile> files, String name) throws IOException {
    for (DataFile data : files) {
      OpenFile file = data.open(new IoCounters(), true);
      Field leaf = textLeaf(file.layout(), name);
      for (int rowGroup = 0; leaf != null && rowGroup < file.rowGroups(); rowGroup++) {
        LeafCursor cursor = new LeafCursor(new ColumnChunk(file.source(), rowGroup, leaf));
        for (int row = 0; row < cursor.chunk().rows(); row++) {
          String text = text(bytes(cursor, row));
          if (!text.isEmpty()) {
            return text;
          }
        }
      }
    }
    return null;
  }

  /** That of PostGIS's {@code SRID=}, or else longitude and latitude. */
  Crs crs() {
    Crs declared = new GeometryText(firstText).crs();
    return declared == null ? Crs.DEFAULT : declared;
  }

  boolean replaces(String column) {
    return from.y() == null && from.x().equalsIgnoreCase(column);
  }

  Rows open(FileFooter footer, ColumnChunk.Source source, int rowGroup) throws IOException {
    if (from.y() != null) {
      Coordinates x = coordinates(footer.column(from.x()), source, rowGroup);
      Coordinates y = coordinates(footer.column(from.y()), source, rowGroup);
      return row -> point(x.get(row), y.get(row));
    }
    Field leaf = textLeaf(footer, from.x());
    if (leaf == null) {
      return row -> null;
    }
    LeafCursor cursor = new LeafCursor(new ColumnChunk(source, rowGroup, leaf));
    GeometryText parser = new GeometryText(firstText);
    return row -> {
      Wkb bytes = bytes(cursor, row);
      // WKB starts with its byte order, 0 or 1, and no text does.
      if (bytes == null || (bytes.bytes()[bytes.start()] & 0xFE) == 0) {
        return bytes;
      }
      String text = text(bytes);
      return text.isEmpty() ? null : Wkb.of(parser.toWkb(text));
    };
  }

  /** Null where the file lacks the column. */
  private static @Nullable Field textLeaf(FileFooter footer, String name) throws DataException {
    Column column = footer.column(name);
    if (column == null || column.field().logicalType().isSetUNKNOWN()) {
      return null;
    }
    if (column.field().type() != Type.BYTE_ARRAY || column.field().isDecimal()) {
      throw footer.parquet().file().fault("column " + name + " holds neither WKT nor WKB");
    }
    return column.field();
  }

  private static @Nullable Wkb bytes(LeafCursor cursor, int row) throws IOException {
    int index = cursor.indexOf(row);
    PhysicalValues values = cursor.values();
    return index < 0 || values.length(index) == 0
        ? null
        : new Wkb(values.data(), values.starts()[index], values.ends()[index]);
  }

  private static String text(@Nullable Wkb value) {
    return value == null
        ? ""
        : new String(value.bytes(), value.start(), value.length(), UTF_8).strip();
  }

  /** One coordinate of each row; NaN where there is none. */
  private interface Coordinates {
    double get(int row) throws IOException;
  }

  private static Coordinates coordinates(
      @Nullable Column column, ColumnChunk.Source source, int rowGroup) throws IOException {
    if (column == null) {
      return row -> Double.NaN;
    }
    if (!(column instanceof Column.Flat flat)) {
      throw source.parquet().file().fault("column " + column.field().path() + " holds no numbers");
    }
    LeafCursor cursor = new LeafCursor(new ColumnChunk(source, rowGroup, flat.field()));
    Scalar scalar = flat.scalar();
    if (!scalar.type().isNumber() && flat.field().type() == Type.BYTE_ARRAY) {
      return row -> parse(text(bytes(cursor, row)), flat.field());
    }
    return row -> {
      int index = cursor.indexOf(row);
      Object value = index < 0 ? "" : scalar.decoder().decode(cursor.values(), index);
      return value instanceof Number number
          ? number.doubleValue()
          : parse(value.toString(), flat.field());
    };
  }

  private static double parse(String text, Field column) {
    try {
      return text.isEmpty() ? Double.NaN : new BigDecimal(text).doubleValue();
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "\"%.40s\" in column %s is not a decimal number".formatted(text, column.path()), e);
    }
  }

  private static @Nullable Wkb point(double x, double y) {
    if (Double.isNaN(x) || Double.isNaN(y)) {
      return null;
    }
    ByteBuffer wkb = ByteBuffer.allocate(POINT_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    wkb.put((byte) 1).putInt(GeometryType.POINT.code()).putDouble(x).putDouble(y);
    return Wkb.of(wkb.array());
  }
}
