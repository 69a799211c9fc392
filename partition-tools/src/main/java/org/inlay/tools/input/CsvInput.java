package org.inlay.tools.input;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.inlay.core.DataException;
import org.inlay.core.geometry.GeometryType;
import org.inlay.core.write.TableWriter;
import org.jspecify.annotations.Nullable;

/** Converts a delimited table with coordinates or WKT. One pass finds the types, one writes. */
final class CsvInput {
  private static final int MAX_DEGREES = 360;

  private final InputFile file;
  private final CsvHeader header;
  private final long linesBefore;
  private final boolean geometryOnly;
  private final List<CsvColumn> columns = new ArrayList<>();
  private @Nullable String firstGeometry;

  private CsvInput(InputFile file, CsvHeader header, long linesBefore, boolean geometryOnly) {
    this.file = file;
    this.header = header;
    this.linesBefore = linesBefore;
    this.geometryOnly = geometryOnly;
    ReadOptions given = file.options();
    for (String name : header.names()) {
      if (isGeometry(columns.size())) {
        columns.add(
            header.hasWkt() ? CsvColumn.ofText(name) : CsvColumn.ofCoordinates(name, given));
      } else {
        columns.add(geometryOnly ? CsvColumn.ofText(name) : CsvColumn.of(name, given));
      }
    }
  }

  static void convert(InputFile file, Path output) throws IOException {
    CsvInput table = new CsvInput(file, CsvHeader.find(file), 0, false);
    table.inferTypes();
    table.write(output).refuse(file.name());
  }

  /** Infers how geometries are written in some lines of a file, ignoring the other columns. */
  static CsvInput ofGeometries(
      InputFile part, CsvHeader header, long linesBefore, @Nullable String firstGeometry)
      throws IOException {
    CsvInput table = new CsvInput(part, header, linesBefore, true);
    table.firstGeometry = firstGeometry;
    table.inferTypes();
    return table;
  }

  @Nullable String firstGeometry() {
    return firstGeometry;
  }

  /** The decimal mark of the coordinates, if no further line could change it. */
  @Nullable DecimalMark provenMark() {
    if (header.hasWkt() || file.options().decimalMark() != null) {
      return file.options().decimalMark();
    }
    Object x = columns.get(header.xColumn()).onlyStyle();
    Object y = columns.get(header.yColumn()).onlyStyle();
    return x instanceof DecimalMark mark && mark.equals(y) ? mark : null;
  }

  private boolean isGeometry(int column) {
    return header.x().contains(column) || header.y().contains(column);
  }

  private void inferTypes() throws IOException {
    try (CsvRows rows = new CsvRows(file, header.delimiter(), linesBefore)) {
      for (List<String> row = next(rows); row != null; row = next(rows)) {
        for (int i = 0; i < Math.min(row.size(), columns.size()); i++) {
          columns.get(i).see(row.get(i), rows.line());
        }
        if (!header.hasWkt()) {
          requireNumber(header.xColumn(), row, rows);
          requireNumber(header.yColumn(), row, rows);
        } else if (firstGeometry == null && !CsvColumn.isMissing(row.get(header.xColumn()))) {
          firstGeometry = row.get(header.xColumn());
        }
      }
    }
    if (file.options().crs() == null && !header.hasWkt()) {
      columns.get(header.xColumn()).excludeBeyond(MAX_DEGREES);
      columns.get(header.yColumn()).excludeBeyond(MAX_DEGREES);
    }
  }

  private void requireNumber(int column, List<String> row, CsvRows rows) throws DataException {
    if (!columns.get(column).isTyped()) {
      throw rows.fault(
          "%s in column %s is not a decimal number written like the others"
              .formatted(InputFile.quote(row.get(column)), header.names().get(column)));
    }
  }

  /** The next row of data. It has the geometry's fields, but may lack later ones. */
  private @Nullable List<String> next(CsvRows rows) throws IOException {
    List<String> row = rows.next();
    // Files that were joined end to end repeat their header.
    while (row != null && (rows.line() <= header.line() || row.equals(header.names()))) {
      row = rows.next();
    }
    if (row != null && row.size() != columns.size() && !isMerelyRagged(row)) {
      throw rows.fault(
          "the row has %d field(s) and the header, on line %d, has %d; it starts with %s"
              .formatted(row.size(), header.line(), columns.size(), InputFile.quote(row.get(0))));
    }
    return row;
  }

  /** Spreadsheets leave out, or add, empty fields at the end of a row. */
  private boolean isMerelyRagged(List<String> row) {
    if (row.size() > columns.size()) {
      return row.subList(columns.size(), row.size()).stream().allMatch(String::isEmpty);
    }
    return row.size() > Math.max(header.xColumn(), header.hasWkt() ? 0 : header.yColumn());
  }

  private void settleTypes() throws DataException {
    Set<Object> shown = new HashSet<>();
    for (CsvColumn column : columns) {
      Object style = column.onlyStyle();
      if (style != null) {
        shown.add(style);
      }
    }
    DecimalMark mark = decimalMark(shown);
    if (mark != null) {
      shown.add(mark);
      shown.remove(mark.other());
    }
    for (int i = 0; i < columns.size(); i++) {
      CsvColumn column = columns.get(i);
      // Among commas and decimal points, "1,2" is a list.
      if (mark == DecimalMark.POINT && header.delimiter() == ',' && !isGeometry(i)) {
        column.exclude(DecimalMark.COMMA);
      }
      column.settle(shown, file);
    }
  }

  /** The mark of the coordinates, which are surely numbers, or else the usual one after commas. */
  private @Nullable DecimalMark decimalMark(Set<Object> shown) {
    if (file.options().decimalMark() != null) {
      return file.options().decimalMark();
    }
    for (int i = 0; i < columns.size(); i++) {
      if (isGeometry(i) && columns.get(i).onlyStyle() instanceof DecimalMark mark) {
        boolean contradicted = header.delimiter() != ',' && shown.contains(mark.other());
        return contradicted ? null : mark;
      }
    }
    return header.delimiter() == ',' && !shown.contains(DecimalMark.COMMA)
        ? DecimalMark.POINT
        : null;
  }

  TotalsRow write(Path output) throws IOException {
    settleTypes();
    List<Integer> kept = new ArrayList<>();
    List<TableWriter.Column> schema = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      CsvColumn column = columns.get(i);
      boolean isPadding = column.name().isEmpty() && !column.hasValues();
      if (!geometryOnly && !isPadding && !(header.hasWkt() && isGeometry(i))) {
        kept.add(i);
        schema.add(new TableWriter.Column(column.name(), column.type()));
      }
    }
    GeometryText geometries = new GeometryText(firstGeometry);
    TotalsRow totals = new TotalsRow();
    @Nullable Object[] values = new Object[kept.size()];
    try (CsvRows rows = new CsvRows(file, header.delimiter(), linesBefore);
        ConvertedTableWriter table =
            new ConvertedTableWriter(file, geometries.crs(), schema, output)) {
      for (List<String> row = next(rows); row != null; row = next(rows)) {
        for (int i = 0; i < values.length; i++) {
          int column = kept.get(i);
          values[i] = column < row.size() ? columns.get(column).read(row.get(column)) : null;
        }
        try {
          String text = row.get(header.xColumn());
          Double y = y(row);
          byte[] wkb =
              !header.hasWkt()
                  ? point(row, y)
                  : CsvColumn.isMissing(text) ? null : geometries.toWkb(text);
          table.add(wkb, values);
          totals.see(row, rows.line(), wkb == null, y);
        } catch (IllegalArgumentException e) {
          throw rows.fault(String.valueOf(e.getMessage()));
        }
      }
      table.report();
    }
    return totals;
  }

  private @Nullable Double y(List<String> row) {
    return header.hasWkt()
        ? null
        : (Double) columns.get(header.yColumn()).read(row.get(header.yColumn()));
  }

  private byte @Nullable [] point(List<String> row, @Nullable Double y) {
    if (columns.get(header.xColumn()).read(row.get(header.xColumn())) instanceof Double x
        && y != null) {
      return ByteBuffer.allocate(21)
          .order(ByteOrder.LITTLE_ENDIAN)
          .put((byte) 1)
          .putInt(GeometryType.POINT.code())
          .putDouble(x)
          .putDouble(y)
          .array();
    }
    return null;
  }
}
