package org.inlay.tools.partition.source;

import static org.inlay.core.pack.CellPacker.SPAN_ROWS;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.inlay.core.DataException;
import org.inlay.core.geometry.Box;
import org.inlay.core.geometry.Wkb;
import org.inlay.core.pack.CellPacker;
import org.inlay.core.pack.SchemaUnion;
import org.inlay.core.parquet.ColumnChunk;
import org.inlay.core.parquet.Field;
import org.inlay.core.read.GeometryReader;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Column;
import org.inlay.core.schema.Degrees;
import org.inlay.core.write.ByteBuilder;
import org.inlay.core.write.PackedColumn;
import org.inlay.core.write.PackedGeometry;
import org.inlay.core.write.RowSpan;
import org.inlay.core.write.TableSchema;
import org.inlay.tools.input.TableOptions;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * Reads a split, in order, as packed rows of the common schema. It lays out a span of rows with
 * their primary geometries, and then fills in one column after another. For one thread.
 */
public final class RowReader {
  private static final int SPAN_BYTES = 512 * 1024;

  private final SourceFile file;
  private final ColumnChunk.Source source;
  private final Range range;

  private final DerivedGeometry.Rows geometries;
  private final boolean claimsDegrees;
  private final List<CellPacker> attributes = new ArrayList<>();

  /** For each of the attributes, how an error names it. */
  private final List<String> labels = new ArrayList<>();

  private final long[] sizes = new long[SPAN_ROWS];
  private final int[] positions = new int[SPAN_ROWS];
  private final int[] offsets = new int[SPAN_ROWS + 1];
  private int row;

  /** The number of the next row among all those that are read of the input. */
  private long number;

  /**
   * Rows of a row group.
   *
   * @param firstNumber that of the first one among all the rows that are read of the input
   * @param selected the positions in the row group of those to read; null for all
   */
  record Range(int rowGroup, int from, int to, long firstNumber, @Nullable BitSet selected) {
    int count() {
      return selected == null ? to - from : selected.get(from, to).cardinality();
    }

    /** The first selected row at or after a position, or the end. */
    int next(int position) {
      int next = selected == null ? position : selected.nextSetBit(position);
      return next < 0 ? to : Math.min(next, to);
    }

    /** Where the selected rows that follow one another from a position end. */
    int endOfRun(int position) {
      return selected == null ? to : Math.min(to, selected.nextClearBit(position));
    }
  }

  RowReader(SourceFile file, ColumnChunk.Source source, Range range, CommonSchema common)
      throws IOException {
    this.file = file;
    this.source = source;
    this.range = range;
    this.row = range.next(range.from);
    this.number = range.firstNumber;
    this.claimsDegrees = file.input().options().crs() == null && Degrees.areUnitOf(common.crs());
    TableSchema schema = common.table();
    List<Field> given = file.fields();
    DerivedGeometry.Rows primary = unused -> null;
    for (Field field : schema.fields()) {
      Field own = SchemaUnion.counterpart(field, schema.fields(), given);
      if (field.name().equals(schema.primaryGeometry().name())) {
        primary = own == null ? primary : geometries(own.name());
        continue;
      }
      for (PackedColumn leaf : PackedColumn.allOf(field)) {
        attributes.add(packer(field, leaf, own == null ? null : own.name()));
        labels.add(common.label(field, file));
      }
    }
    this.geometries = primary;
  }

  private DerivedGeometry.Rows geometries(String name) throws IOException {
    DerivedGeometry derived = file.input().derived();
    if (derived != null) {
      return derived.open(file.footer(), source, range.rowGroup);
    }
    SourceInput input = file.input();
    Column.Geometries column =
        file.geometries()
            .get(name.equals(input.renamedGeometry()) ? file.file().primaryGeometry() : name);
    return column == null
        ? unused -> null
        : new GeometryReader(source, range.rowGroup, column)::wkb;
  }

  /** The name is the file's own for the field, or null if it lacks it. */
  private CellPacker packer(Field field, PackedColumn leaf, @Nullable String name)
      throws IOException {
    int lastRow = range.to - 1;
    Column.Geometries column = file.geometries().get(name);
    if (column != null) {
      return CellPacker.ofGeometries(new GeometryReader(source, range.rowGroup, column), lastRow);
    }
    Field stored = name == null ? null : file.parquet().root().child(name);
    Object key = name == null ? null : file.file().keys().get(name);
    TableOptions options = file.input().options();
    if (options.isText(field.name()) && stored != null) {
      ColumnChunk chunk = new ColumnChunk(source, range.rowGroup, stored);
      return CellPacker.ofText(chunk, Charset.forName(options.encoding()), lastRow);
    }
    if (options.isText(field.name()) && key != null) {
      key = AttributeType.format(key);
    }
    return CellPacker.of(field, leaf, source, range.rowGroup, stored, key, lastRow);
  }

  public boolean hasNext() {
    return row < range.to;
  }

  /** Replaces the buffer's contents with some more rows. */
  public RowSpan next(ByteBuilder buffer) throws IOException {
    buffer.clear();
    return append(buffer, SPAN_BYTES);
  }

  /** The same, for rows that end after their primary geometry. */
  public RowSpan nextGeometries(ByteBuilder buffer) throws IOException {
    buffer.clear();
    return append(buffer, SPAN_BYTES, List.of());
  }

  /** The number that the next row has among all those that are read of the input. */
  public long nextNumber() {
    return number;
  }

  /** Skips to a row, and gives its geometry alone. Null if the split ends before it. */
  public @Nullable RowSpan geometryOf(long rowNumber, ByteBuilder buffer) throws IOException {
    for (; number < rowNumber && hasNext(); number++) {
      row = range.next(row + 1);
    }
    buffer.clear();
    return hasNext() ? append(buffer, 0, List.of()) : null;
  }

  /** Appends some of the rows that fit within a size: perhaps none, unless the buffer is empty. */
  public RowSpan append(ByteBuilder buffer, int maxSize) throws IOException {
    return append(buffer, maxSize, attributes);
  }

  private RowSpan append(ByteBuilder buffer, int maxSize, List<CellPacker> columns)
      throws IOException {
    offsets[0] = buffer.size();
    int count = 0;
    int added;
    do {
      added = appendRun(buffer, maxSize, columns, count);
      count += added;
      row = range.next(row);
    } while (range.selected != null && added > 0 && count < SPAN_ROWS && hasNext());
    number += count;
    return new RowSpan(buffer.array(), Arrays.copyOf(offsets, count + 1), number - count);
  }

  /** Appends consecutive rows to a span that has {@code earlier} ones, and says how many. */
  private int appendRun(ByteBuilder buffer, int maxSize, List<CellPacker> columns, int earlier)
      throws IOException {
    int count = Math.min(SPAN_ROWS - earlier, range.endOfRun(row) - row);
    for (int i = 0; i < columns.size(); i++) {
      try {
        count = Math.min(count, columns.get(i).moveTo(row));
      } catch (IllegalArgumentException | ArithmeticException e) {
        String fault = "a value of " + labels.get(i) + " cannot be copied: " + e.getMessage();
        throw file.file().stored().fault(fault, e);
      }
    }
    Arrays.fill(sizes, 0, count, 0);
    for (CellPacker column : columns) {
      column.addSizes(sizes, count);
    }
    int fitting = layOut(count, buffer, maxSize, earlier);
    for (CellPacker column : columns) {
      column.pack(buffer.array(), positions, fitting);
    }
    return fitting;
  }

  /** Writes each row's geometry, leaves room for its other cells, and says how many fit. */
  private int layOut(int count, ByteBuilder buffer, int maxSize, int earlier) throws IOException {
    try {
      for (int i = 0; i < count; i++, row++) {
        Wkb wkb = geometries.wkb(row);
        if (buffer.size() > 0
            && buffer.size() + PackedGeometry.mostBytes(wkb) + sizes[i] > maxSize) {
          return i;
        }
        PackedGeometry.pack(wkb, buffer);
        positions[i] = buffer.extend((int) Math.min(sizes[i], Integer.MAX_VALUE));
        offsets[earlier + i + 1] = buffer.size();
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw fault(row, "cannot be copied", e);
    }
    return count;
  }

  /** Moves a shape to one of the rows just read, and refuses it if it is not valid WKB. */
  public void measure(RowSpan rows, int index, PackedGeometry shape) throws DataException {
    try {
      shape.moveTo(rows.bytes(), rows.start(index));
    } catch (IllegalArgumentException e) {
      throw badGeometry(rows.firstNumber() + index, e);
    }
  }

  /**
   * Stops at a row that cannot be in the degrees that its file claims, unless the user does too.
   */
  public void checkDegrees(long rowNumber, Envelope box) throws DataException {
    if (claimsDegrees && Degrees.ruleOut(Box.of(box))) {
      throw file.file()
          .stored()
          .fault(
              "row %d: %s is not a longitude and latitude; if x and y are not swapped, give the CRS, as in %s EPSG:3857"
                  .formatted(
                      inFile(positionOf(rowNumber)),
                      Degrees.farCorner(Box.of(box)),
                      file.input().options().crsOption()));
    }
  }

  private int positionOf(long rowNumber) {
    int position = range.next(range.from);
    for (long each = range.firstNumber; each < rowNumber; each++) {
      position = range.next(position + 1);
    }
    return position;
  }

  private long inFile(int position) {
    return file.parquet().firstRow(range.rowGroup) + position + 1;
  }

  /** The error for a row whose geometry turned out to be malformed. */
  public DataException badGeometry(long rowNumber, IllegalArgumentException cause) {
    return fault(positionOf(rowNumber), "has a geometry that is not valid WKB", cause);
  }

  private DataException fault(int position, String fault, RuntimeException cause) {
    return file.file()
        .stored()
        .fault("row " + inFile(position) + " " + fault + ": " + cause.getMessage(), cause);
  }
}
