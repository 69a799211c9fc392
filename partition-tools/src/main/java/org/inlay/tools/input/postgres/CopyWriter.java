package org.inlay.tools.input.postgres;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.inlay.core.DataException;
import org.inlay.core.write.ByteBuilder;
import org.inlay.core.write.GeoParquetVersion;
import org.inlay.core.write.OutputLayout;
import org.inlay.core.write.PackedColumn;
import org.inlay.core.write.PackedRowWriter;
import org.inlay.core.write.PageFormat;
import org.inlay.core.write.TableSchema;
import org.postgresql.copy.CopyOut;

/** Writes the rows of a binary COPY as GeoParquet, as they arrive. */
final class CopyWriter {
  private static final int ROW_GROUP_BYTES = 4 << 20;

  /** A signature, flags, and the length of an extension that no version uses. */
  private static final int HEADER_BYTES = 19;

  private static final byte[] NULL_LIST = {0, 0, PackedColumn.END_OF_CELL};

  private final String source;
  private final CopiedColumn[] columns;
  private final ColumnCodec.Packer[] packers;
  private final byte[][] nulls;

  /** Whether the packer leaves it to this class to say that the value is not null. */
  private final boolean[] needsLevel;

  private long rowNumber;

  /** The columns are in the order of a packed row, which is the order that they are sent in. */
  CopyWriter(String source, List<CopiedColumn> columns) {
    this.source = source;
    this.columns = columns.toArray(CopiedColumn[]::new);
    this.packers = new ColumnCodec.Packer[columns.size()];
    this.nulls = new byte[columns.size()][];
    this.needsLevel = new boolean[columns.size()];
    for (int i = 0; i < packers.length; i++) {
      ColumnCodec codec = columns.get(i).codec();
      packers[i] = codec.packer();
      nulls[i] = codec.field().isLeaf() ? new byte[1] : NULL_LIST;
      needsLevel[i] = codec.field().isLeaf() && !columns.get(i).type().isSpatial();
    }
  }

  static void writeEmpty(TableSchema schema, Path output) throws IOException {
    try (OutputStream out = Files.newOutputStream(output);
        PackedRowWriter rows = new PackedRowWriter(out, schema, ROW_GROUP_BYTES)) {
      rows.finish();
    }
  }

  /** The server sends each row as one message, and the header with the first. */
  void write(CopyOut copy, TableSchema schema, Path output) throws SQLException, IOException {
    var layout = new OutputLayout(schema, GeoParquetVersion.V1_1, PageFormat.SCRATCH, Set.of());
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(output));
        PackedRowWriter rows = new PackedRowWriter(out, layout, ROW_GROUP_BYTES)) {
      int start = HEADER_BYTES;
      for (byte[] message; (message = copy.readFromCopy()) != null; start = 0) {
        ByteBuffer row = ByteBuffer.wrap(message);
        if (row.getShort(start) >= 0) { // In place of a count of fields, -1 ends the data.
          ByteBuilder packed = rows.startRows();
          pack(row, start + Short.BYTES, packed);
          rows.endRow(packed.size());
        }
      }
      rows.finish();
    }
  }

  private void pack(ByteBuffer row, int start, ByteBuilder out) throws IOException {
    rowNumber++;
    int i = 0;
    try {
      for (int at = start; i < packers.length; i++) {
        int length = row.getInt(at);
        at += Integer.BYTES;
        if (length < 0) {
          out.write(nulls[i]);
          continue;
        }
        if (needsLevel[i]) {
          out.write(1);
        }
        packers[i].pack(row, at, length, out);
        at += length;
      }
    } catch (ColumnCodec.NestedArrayException e) {
      e.column = columns[i].name();
      throw e;
    } catch (IllegalArgumentException e) {
      String name = columns[i].name();
      String remedy = columns[i].type().isSpatial() ? "" : "; keep it with --text " + name;
      throw new DataException(
          source, "row %s, column %s: %s%s".formatted(rowNumber, name, e.getMessage(), remedy), e);
    }
  }
}
