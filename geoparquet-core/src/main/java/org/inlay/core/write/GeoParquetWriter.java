package org.inlay.core.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.inlay.core.Version;
import org.inlay.core.parquet.Field;

/**
 * Writes row groups from a {@link RowGroupEncoder} as one GeoParquet file, front to back. The page
 * indexes lie just before the footer, so that one read from the end fetches both. The caller closes
 * the stream.
 */
public final class GeoParquetWriter {
  private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

  private final OutputStream out;
  private final OutputLayout layout;
  private final List<RowGroup> rowGroups = new ArrayList<>();
  private final List<ColumnChunk> chunks = new ArrayList<>();
  private final ByteBuilder columnIndexes = new ByteBuilder();
  private final ByteBuilder offsetIndexes = new ByteBuilder();
  private final Map<String, GeometrySummary> geometries = new HashMap<>();
  private long position;
  private long rows;

  public GeoParquetWriter(OutputStream out, OutputLayout layout) throws IOException {
    this.out = out;
    this.layout = layout;
    write(MAGIC, MAGIC.length);
  }

  public long rows() {
    return rows;
  }

  public void append(EncodedRowGroup group) throws IOException {
    long start = position;
    long uncompressed = 0;
    List<ColumnChunk> columns = new ArrayList<>();
    for (EncodedChunk chunk : group.chunks()) {
      columns.add(append(chunk));
      uncompressed += chunk.metadata().getTotal_uncompressed_size();
    }
    chunks.addAll(columns);
    rowGroups.add(
        new RowGroup(columns, uncompressed, group.rows())
            .setFile_offset(start)
            .setTotal_compressed_size(position - start));
    rows += group.rows();
    group
        .geometries()
        .forEach(
            (name, summary) ->
                geometries.computeIfAbsent(name, unused -> new GeometrySummary()).add(summary));
  }

  /** Index offsets are relative to their buffers until {@link #finish} places those. */
  private ColumnChunk append(EncodedChunk chunk) throws IOException {
    ColumnMetaData metadata = chunk.metadata();
    if (chunk.dictionaryPage().length > 0) {
      metadata.setDictionary_page_offset(position);
      write(chunk.dictionaryPage(), chunk.dictionaryPage().length);
    }
    metadata.setData_page_offset(position);
    int start = offsetIndexes.size();
    ThriftWriter index = new ThriftWriter(offsetIndexes);
    index.list(ThriftWriter.STRUCT, chunk.locations().size());
    for (PageLocation page : chunk.locations()) {
      index
          .i64(position + page.offset)
          .i32(page.compressed_page_size)
          .i64(page.first_row_index)
          .endStruct();
    }
    index.endStruct();
    write(chunk.dataPages(), chunk.dataPages().length);

    ColumnChunk column = new ColumnChunk(0).setMeta_data(metadata);
    if (chunk.columnIndex().length > 0) {
      column.setColumn_index_offset(columnIndexes.size());
      column.setColumn_index_length(chunk.columnIndex().length);
      columnIndexes.write(chunk.columnIndex());
    }
    return column
        .setOffset_index_offset(start)
        .setOffset_index_length(offsetIndexes.size() - start);
  }

  /** Writes the page indexes and the footer, and returns the size of the file. */
  public long finish() throws IOException {
    for (ColumnChunk chunk : chunks) {
      if (chunk.isSetColumn_index_offset()) {
        chunk.setColumn_index_offset(position + chunk.getColumn_index_offset());
      }
      chunk.setOffset_index_offset(
          position + columnIndexes.size() + chunk.getOffset_index_offset());
    }
    write(columnIndexes.array(), columnIndexes.size());
    write(offsetIndexes.array(), offsetIndexes.size());
    ByteBuilder tail = new ByteBuilder();
    Util.writeFileMetaData(footer(), tail);
    tail.writeInt(tail.size());
    tail.write(MAGIC);
    write(tail.array(), tail.size());
    return position;
  }

  private FileMetaData footer() {
    List<SchemaElement> elements = new ArrayList<>();
    // GeoParquet 1.1 forbids M. The versions differ only in their footers.
    boolean measured = geometries.values().stream().anyMatch(GeometrySummary::hasMeasures);
    OutputLayout declared = measured ? layout.withVersion(GeoParquetVersion.V2_0) : layout;
    List<Field> fields = declared.fields();
    elements.add(new SchemaElement("schema").setNum_children(fields.size()));
    fields.forEach(field -> field.flatten(elements));
    FileMetaData footer = new FileMetaData(1, elements, rows, rowGroups);
    for (SchemaElement element : elements) {
      if (element.isSetType()) {
        footer.addToColumn_orders(ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()));
      }
    }
    Map<String, String> metadata = new TreeMap<>(layout.schema().metadata());
    metadata.put("geo", GeoMetadataWriter.toJson(declared, geometries));
    metadata.forEach(
        (key, value) -> footer.addToKey_value_metadata(new KeyValue(key).setValue(value)));
    return footer.setCreated_by("inlay version " + Version.NUMBER);
  }

  private void write(byte[] bytes, int length) throws IOException {
    out.write(bytes, 0, length);
    position += length;
  }
}
