package org.inlay.tools.partition.source;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.inlay.core.DataException;
import org.inlay.core.geometry.Wkb;
import org.inlay.core.parquet.ColumnChunk;
import org.inlay.core.parquet.Field;
import org.inlay.core.parquet.LeafCursor;
import org.inlay.core.read.GeometryReader;
import org.inlay.core.schema.Column;
import org.inlay.tools.write.Bytes;
import org.inlay.tools.write.Leaf;
import org.inlay.tools.write.PackedGeometry;
import org.inlay.tools.write.SchemaNode;
import org.inlay.tools.write.TableSchema;

/** Reads a split, in order, as packed rows of the common schema. For one thread. */
public final class RowReader {
  private final InputFile file;
  private final ColumnChunk.Source source;
  private final int rowGroup;
  private final int endRow;
  private final long firstRowNumber;
  private final CellPacker[] cells;
  private int row;

  /** Rows of a row group, whose own first row has {@code firstRowNumber} in the whole input. */
  record Range(int rowGroup, int from, int to, long firstRowNumber) {}

  RowReader(InputFile file, ColumnChunk.Source source, Range range, TableSchema schema)
      throws IOException {
    this.file = file;
    this.source = source;
    this.rowGroup = range.rowGroup;
    this.row = range.from;
    this.endRow = range.to;
    this.firstRowNumber = range.firstRowNumber;
    List<CellPacker> packers = new ArrayList<>();
    for (SchemaNode field : schema.fields()) {
      boolean primary = field.name().equals(schema.primaryGeometry().name());
      for (Leaf leaf : Leaf.allOf(field)) {
        packers.add(primary ? 0 : packers.size(), packer(field, leaf, primary));
      }
    }
    this.cells = packers.toArray(CellPacker[]::new);
  }

  private CellPacker packer(SchemaNode field, Leaf leaf, boolean primary) throws IOException {
    Column.Geometries geometries = file.geometries().get(field.name());
    if (geometries != null) {
      return geometryPacker(new GeometryReader(source, rowGroup, geometries), primary);
    }
    Field stored = file.parquet().root().child(field.name());
    if (stored != null && !file.isDerived(stored) && SchemaUnion.supplies(stored, field)) {
      LeafMapping mapping = LeafMapping.of(field, stored, leaf.path());
      LeafCursor cursor = new LeafCursor(new ColumnChunk(source, rowGroup, mapping.source()));
      return new LeafPacker(cursor, mapping, leaf);
    }
    Object key = file.file().keys().get(field.name());
    Bytes cell = new Bytes();
    if (key != null) {
      cell.write(1);
      Widening.writer(leaf.element()).accept(key, cell);
    } else {
      cell.write(leaf.maxRepetition() == 0 ? new byte[] {0} : new byte[] {0, 0, Leaf.END_OF_CELL});
    }
    return (unused, out) -> out.write(cell);
  }

  private static CellPacker geometryPacker(GeometryReader reader, boolean primary) {
    return (row, out) -> {
      if (!primary) {
        reader.measure(row); // Callers check the primary one, as they measure it anyway.
      }
      Wkb wkb = reader.wkb(row);
      if (wkb == null) {
        out.write(0);
      } else {
        PackedGeometry.pack(wkb.bytes(), wkb.start(), wkb.end(), out);
      }
    };
  }

  public int remaining() {
    return endRow - row;
  }

  /** The next row's number in the whole input. */
  public long rowNumber() {
    return firstRowNumber + row;
  }

  /** Appends the next row. */
  public void pack(Bytes out) throws IOException {
    packCells(cells.length, out);
  }

  /** Appends only the first cell of the next row: its primary geometry. */
  public void packGeometry(Bytes out) throws IOException {
    packCells(1, out);
  }

  private void packCells(int count, Bytes out) throws IOException {
    try {
      for (int i = 0; i < count; i++) {
        cells[i].pack(row, out);
      }
    } catch (IllegalArgumentException | ArithmeticException | IndexOutOfBoundsException e) {
      throw fault(rowNumber(), "cannot be copied", e);
    }
    row++;
  }

  /** The error for a row whose geometry turned out to be malformed. */
  public DataException badGeometry(long rowNumber, IllegalArgumentException cause) {
    return fault(rowNumber, "has a geometry that is not valid WKB", cause);
  }

  private DataException fault(long rowNumber, String fault, RuntimeException cause) {
    long inFile = file.parquet().firstRow(rowGroup) + rowNumber - firstRowNumber + 1;
    return file.file()
        .stored()
        .fault("row " + inFile + " " + fault + ": " + cause.getMessage(), cause);
  }
}
