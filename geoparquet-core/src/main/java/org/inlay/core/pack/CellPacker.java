package org.inlay.core.pack;

import java.io.IOException;
import java.nio.charset.Charset;
import org.inlay.core.parquet.ColumnChunk;
import org.inlay.core.parquet.Field;
import org.inlay.core.parquet.LeafCursor;
import org.inlay.core.parquet.ValueOrder;
import org.inlay.core.read.GeometryReader;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Scalar;
import org.inlay.core.write.ByteBuilder;
import org.inlay.core.write.PackedColumn;
import org.inlay.core.write.PackedGeometry;
import org.inlay.core.write.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * Copies one column of a Parquet row group into packed rows, the row-wise bytes that are sorted or
 * exported.
 */
public interface CellPacker {
  /** The most rows to pack at once: so few stay in the processor's cache from column to column. */
  int SPAN_ROWS = 512;

  /** Appends one row's cell. */
  interface Writer {
    void write(int row, ByteBuilder out) throws IOException;
  }

  /** For cells that are computed, in rows up to {@code lastRow}. */
  static CellPacker of(Writer cells, int lastRow) {
    return new BufferedPacker(cells, lastRow);
  }

  /** For a geometry column other than the primary one, in rows up to {@code lastRow}. */
  static CellPacker ofGeometries(GeometryReader reader, int lastRow) {
    return new BufferedPacker(
        (row, out) -> {
          reader.measure(row); // This checks the WKB while its file can still be named.
          PackedGeometry.pack(reader.wkb(row), out);
        },
        lastRow);
  }

  /**
   * For a leaf below a top-level field of the common schema, in rows up to {@code lastRow}.
   *
   * @param stored the file's own top-level field, or null if it has none
   * @param key the value that the file's path gives the field instead, if any
   */
  static CellPacker of(
      Field field,
      PackedColumn leaf,
      ColumnChunk.Source source,
      int rowGroup,
      @Nullable Field stored,
      @Nullable Object key,
      int lastRow)
      throws IOException {
    if (stored != null && SchemaUnion.supplies(stored, field)) {
      LeafMapping mapping = LeafMapping.of(field, stored, leaf.path());
      LeafCursor cursor = new LeafCursor(new ColumnChunk(source, rowGroup, mapping.source()));
      return new LeafPacker(cursor, mapping, leaf);
    }
    ByteBuilder cell = new ByteBuilder();
    if (key != null) {
      cell.write(1);
      Casts.writer(leaf.field()).accept(key, cell);
    } else {
      cell.write(
          leaf.maxRepetition() == 0 ? new byte[] {0} : new byte[] {0, 0, PackedColumn.END_OF_CELL});
    }
    return new BufferedPacker((unused, out) -> out.write(cell), lastRow);
  }

  /**
   * For a top-level column that becomes text. Plain binary is decoded, and other values are
   * printed.
   */
  static CellPacker ofText(ColumnChunk chunk, Charset encoding, int lastRow) {
    Field leaf = chunk.leaf();
    LeafCursor cursor = new LeafCursor(chunk);
    Scalar.Decoder decoder =
        leaf.order() == ValueOrder.BYTES
                && !leaf.logicalType().isSet()
                && !leaf.element().isSetConverted_type()
            ? Scalar.textIn(encoding)
            : Scalar.of(leaf).decoder();
    return new BufferedPacker(
        (row, out) -> {
          int index = cursor.indexOf(row);
          out.write(index < 0 ? 0 : 1);
          if (index >= 0) {
            ValueType.STRING.pack(
                AttributeType.format(decoder.decode(cursor.values(), index)), out);
          }
        },
        lastRow);
  }

  /** Moves to a row of the row group, and returns how many rows from there on are at hand. */
  int moveTo(int row) throws IOException;

  /** Adds the size of each row's cell. */
  void addSizes(long[] sizes, int count);

  /** Writes each row's cell at its position, and moves the position past it. */
  void pack(byte[] out, int[] positions, int count);
}
