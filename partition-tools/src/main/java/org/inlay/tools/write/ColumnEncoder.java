package org.inlay.tools.write;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Turns the cells of one column into column chunks. The caller says where pages end. */
final class ColumnEncoder {
  private final Leaf leaf;
  private final ValueOrder order;
  private final boolean mayRepeatValues;
  private final PageCompressor compressor;

  private final Bytes values = new Bytes();
  private final Ints repetitions = new Ints();
  private final Ints definitions = new Ints();
  private int valueCount;
  private int nullCount;

  private final Bytes pages = new Bytes();
  private final Set<Encoding> encodings = EnumSet.of(Encoding.RLE, Encoding.PLAIN);
  private List<PageLocation> locations = new ArrayList<>();
  private ChunkStatistics statistics;
  private @Nullable Dictionary dictionary;
  private int firstRowOfPage;
  private long entries;
  private long uncompressedBytes;

  ColumnEncoder(Leaf leaf, ValueOrder order, boolean mayRepeatValues, PageCompressor compressor) {
    this.leaf = leaf;
    this.order = order;
    this.mayRepeatValues = mayRepeatValues && leaf.element().getType() != Type.BOOLEAN;
    this.compressor = compressor;
    this.statistics = new ChunkStatistics(leaf, order);
    this.dictionary = this.mayRepeatValues ? new Dictionary(leaf) : null;
  }

  /** Adds the cell at {@code cell}, and returns where it ends. */
  int add(byte[] row, int cell) {
    if (leaf.maxRepetition() == 0) {
      return addEntry(row, cell);
    }
    int at = cell;
    while (row[at] != Leaf.END_OF_CELL) {
      repetitions.add(row[at]);
      at = addEntry(row, at + 1);
    }
    return at + 1;
  }

  private int addEntry(byte[] row, int entry) {
    int at = entry;
    if (leaf.maxDefinition() > 0) {
      int definition = row[at++];
      definitions.add(definition);
      if (definition < leaf.maxDefinition()) {
        nullCount++;
        return at;
      }
    }
    valueCount++;
    if (leaf.width() == Long.BYTES) {
      values.writeLong(Bytes.longAt(row, at));
      return at + Long.BYTES;
    }
    int end = leaf.valueEnd(row, at);
    values.write(row, at, end - at);
    return end;
  }

  void addFloat(float value) {
    definitions.add(leaf.maxDefinition());
    values.writeInt(Float.floatToRawIntBits(value));
    valueCount++;
  }

  void addNull() {
    definitions.add(0);
    nullCount++;
  }

  int pageBytes() {
    return values.size();
  }

  int firstRowOfPage() {
    return firstRowOfPage;
  }

  /** Ends the page, if it has any rows, before row {@code nextRow} of the row group. */
  void endPage(int nextRow) throws IOException {
    if (nextRow == firstRowOfPage) {
      return;
    }
    statistics.addPage(values, valueCount, nullCount);
    writeLevels(repetitions, leaf.maxRepetition());
    writeLevels(definitions, leaf.maxDefinition());
    Encoding encoding = writeValues();
    encodings.add(encoding);
    PageHeader header = new PageHeader().setType(PageType.DATA_PAGE);
    header.setData_page_header(
        new DataPageHeader(valueCount + nullCount, encoding, Encoding.RLE, Encoding.RLE));
    int start = pages.size();
    uncompressedBytes += compressor.write(header, pages);
    locations.add(new PageLocation(start, pages.size() - start, firstRowOfPage));
    entries += valueCount + nullCount;
    firstRowOfPage = nextRow;
    valueCount = 0;
    nullCount = 0;
    values.clear();
  }

  private void writeLevels(Ints levels, int maxLevel) {
    if (maxLevel > 0) {
      Bytes body = compressor.body;
      int lengthAt = body.extend(Integer.BYTES);
      levels.encode(RunLengthHybrid.bitsFor(maxLevel), body);
      Bytes.setInt(body.array(), lengthAt, body.size() - lengthAt - Integer.BYTES);
      levels.truncate(0);
    }
  }

  private Encoding writeValues() {
    Bytes body = compressor.body;
    if (dictionary != null && dictionary.encode(values, body)) {
      return Encoding.RLE_DICTIONARY;
    }
    if (leaf.element().getType() != Type.BOOLEAN) {
      body.write(values);
      return Encoding.PLAIN;
    }
    for (int first = 0; first < valueCount; first += Byte.SIZE) {
      int bits = 0;
      for (int i = first; i < Math.min(valueCount, first + Byte.SIZE); i++) {
        bits |= values.array()[i] << (i - first);
      }
      body.write(bits);
    }
    return Encoding.PLAIN;
  }

  /** Ends the chunk after {@code rows} rows, and starts the next. */
  EncodedChunk finish(int rows) throws IOException {
    endPage(rows);
    Bytes dictionaryPage = new Bytes();
    if (dictionary != null && dictionary.size() > 0) {
      PageHeader header = new PageHeader().setType(PageType.DICTIONARY_PAGE);
      header.setDictionary_page_header(new DictionaryPageHeader(dictionary.size(), Encoding.PLAIN));
      compressor.body.write(dictionary.plainValues());
      uncompressedBytes += compressor.write(header, dictionaryPage);
    }
    ColumnMetaData metadata =
        new ColumnMetaData()
            .setType(leaf.element().getType())
            .setEncodings(new ArrayList<>(encodings))
            .setPath_in_schema(leaf.path())
            .setCodec(CompressionCodec.ZSTD)
            .setNum_values(entries)
            .setTotal_uncompressed_size(uncompressedBytes)
            .setTotal_compressed_size((long) dictionaryPage.size() + pages.size())
            .setStatistics(statistics.ofChunk());
    Bytes columnIndex = new Bytes();
    ColumnIndex index = statistics.ofPages();
    if (index != null) {
      Util.writeColumnIndex(index, columnIndex);
    }
    EncodedChunk chunk =
        new EncodedChunk(
            metadata, dictionaryPage.toArray(), pages.toArray(), locations, columnIndex.toArray());
    startChunk();
    return chunk;
  }

  private void startChunk() {
    pages.clear();
    encodings.remove(Encoding.RLE_DICTIONARY);
    locations = new ArrayList<>();
    statistics = new ChunkStatistics(leaf, order);
    dictionary = mayRepeatValues ? new Dictionary(leaf) : null;
    firstRowOfPage = 0;
    entries = 0;
    uncompressedBytes = 0;
  }
}
