package org.inlay.core.write;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.inlay.core.parquet.ValueOrder;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one column of packed rows (see {@link PackedColumn}) as Parquet column chunks. The caller
 * says where pages end.
 */
final class ColumnEncoder {
  private static final List<Encoding> PLAIN_ENCODINGS = List.of(Encoding.PLAIN, Encoding.RLE);
  private static final List<Encoding> CODED_ENCODINGS =
      List.of(Encoding.PLAIN, Encoding.RLE, Encoding.RLE_DICTIONARY);

  private final PackedColumn leaf;
  private final ValueOrder order;
  private final boolean mayRepeatValues;
  private final PageCompressor compressor;

  private final ByteBuilder values = new ByteBuilder();
  private final IntList repetitions = new IntList();
  private final IntList definitions = new IntList();
  private int valueCount;
  private int nullCount;

  private final ByteBuilder pages = new ByteBuilder();
  private List<PageLocation> locations = new ArrayList<>();
  private ChunkStatistics statistics;
  private @Nullable DictionaryBuilder dictionary;
  private int codedPages;
  private int firstRowOfPage;
  private long entries;
  private long uncompressedBytes;

  ColumnEncoder(
      PackedColumn leaf, ValueOrder order, boolean mayRepeatValues, PageCompressor compressor) {
    this.leaf = leaf;
    this.order = order;
    this.mayRepeatValues = mayRepeatValues && leaf.field().type() != Type.BOOLEAN;
    this.compressor = compressor;
    this.statistics = new ChunkStatistics(leaf, order);
    this.dictionary = this.mayRepeatValues ? new DictionaryBuilder(leaf) : null;
  }

  /** Adds the next cell of each row. */
  void add(CellCursor cells) {
    byte[] rows = cells.bytes();
    int[] positions = cells.positions();
    if (leaf.maxRepetition() > 0) {
      for (int row = 0; row < cells.count(); row++) {
        positions[row] = addRepeated(rows, positions[row]);
      }
    } else if (leaf.width() == Long.BYTES) {
      for (int row = 0; row < cells.count(); row++) {
        positions[row] = addLong(rows, positions[row]);
      }
    } else {
      for (int row = 0; row < cells.count(); row++) {
        positions[row] = addEntry(rows, positions[row]);
      }
    }
  }

  private int addLong(byte[] row, int entry) {
    int at = leaf.valueIn(row, entry);
    if (at < 0) {
      return addEntry(row, entry);
    }
    valueCount++;
    values.writeLong(ByteBuilder.longAt(row, at));
    return at + Long.BYTES;
  }

  private int addRepeated(byte[] row, int cell) {
    int at = cell;
    while (row[at] != PackedColumn.END_OF_CELL) {
      repetitions.add(row[at]);
      at = addEntry(row, at + 1);
    }
    return at + 1;
  }

  private int addEntry(byte[] row, int entry) {
    int at = leaf.valueIn(row, entry);
    if (at < 0) {
      addNull(row[entry]);
      return entry + 1;
    }
    valueCount++;
    int end = leaf.valueEnd(row, at);
    values.write(row, at, end - at);
    return end;
  }

  /** Adds one side of some packed boxes, and null for those that are empty. */
  void addSide(float[] boxes, BitSet absent, int side, int first, int end) {
    int at = values.extend(Float.BYTES * (end - first));
    byte[] bytes = values.array();
    for (int row = first; row < end; row++) {
      if (absent.get(row)) {
        valueCount = at / Float.BYTES;
        addNull(0);
      } else {
        ByteBuilder.setInt(bytes, at, Float.floatToRawIntBits(boxes[4 * row + side]));
        at += Float.BYTES;
      }
    }
    values.truncate(at);
    valueCount = at / Float.BYTES;
  }

  private void addNull(int definition) {
    defineValues();
    definitions.add(definition);
    nullCount++;
  }

  /** Most pages have no null, so the levels of values are listed only when one turns up. */
  private void defineValues() {
    while (definitions.size() < valueCount + nullCount) {
      definitions.add(leaf.maxDefinition());
    }
  }

  int pageBytes() {
    return values.size();
  }

  int firstRowOfPage() {
    return firstRowOfPage;
  }

  /** Ends the page, if it has any rows, before row {@code nextRow} of the row group. */
  void endPage(int nextRow) {
    if (nextRow == firstRowOfPage) {
      return;
    }
    if (nullCount > 0) {
      defineValues();
    }
    writeLevels(repetitions, leaf.maxRepetition());
    writeLevels(definitions, leaf.maxDefinition());
    Encoding encoding = writeValues();
    codedPages += encoding == Encoding.PLAIN ? 0 : 1;
    statistics.addPage(
        encoding == Encoding.PLAIN || dictionary == null ? values : dictionary.ofPage(), nullCount);
    int start = pages.size();
    uncompressedBytes +=
        compressor.write(PageType.DATA_PAGE, valueCount + nullCount, encoding, pages);
    locations.add(new PageLocation(start, pages.size() - start, firstRowOfPage));
    entries += valueCount + nullCount;
    firstRowOfPage = nextRow;
    valueCount = 0;
    nullCount = 0;
    values.clear();
  }

  private void writeLevels(IntList levels, int maxLevel) {
    if (maxLevel > 0) {
      ByteBuilder body = compressor.body;
      int lengthAt = body.extend(Integer.BYTES);
      int bits = BytesUtils.getWidthFromMaxInt(maxLevel);
      if (levels.size() == 0) {
        RunLengthEncoder.writeRun(maxLevel, valueCount, bits, body);
      } else {
        levels.encode(bits, body);
      }
      ByteBuilder.setInt(body.array(), lengthAt, body.size() - lengthAt - Integer.BYTES);
      levels.truncate(0);
    }
  }

  private Encoding writeValues() {
    ByteBuilder body = compressor.body;
    if (dictionary != null && dictionary.encode(values, body)) {
      return Encoding.RLE_DICTIONARY;
    }
    if (leaf.field().type() != Type.BOOLEAN) {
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
  EncodedChunk finish(int rows) {
    endPage(rows);
    ByteBuilder dictionaryPage = new ByteBuilder();
    if (dictionary != null && dictionary.size() > 0) {
      compressor.body.write(dictionary.plainValues());
      uncompressedBytes +=
          compressor.write(
              PageType.DICTIONARY_PAGE, dictionary.size(), Encoding.PLAIN, dictionaryPage);
    }
    ColumnMetaData metadata =
        new ColumnMetaData()
            .setType(leaf.field().type())
            .setEncodings(codedPages == 0 ? PLAIN_ENCODINGS : CODED_ENCODINGS)
            .setEncoding_stats(countPages())
            .setPath_in_schema(leaf.path())
            .setCodec(compressor.codec)
            .setNum_values(entries)
            .setTotal_uncompressed_size(uncompressedBytes)
            .setTotal_compressed_size((long) dictionaryPage.size() + pages.size())
            .setStatistics(statistics.ofChunk());
    EncodedChunk chunk =
        new EncodedChunk(
            metadata, dictionaryPage.toArray(), pages.toArray(), locations, statistics.ofPages());
    startChunk();
    return chunk;
  }

  /** Readers prune by a dictionary only if these counts show that no page does without it. */
  private List<PageEncodingStats> countPages() {
    List<PageEncodingStats> counts = new ArrayList<>();
    if (codedPages > 0) {
      counts.add(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1));
      counts.add(new PageEncodingStats(PageType.DATA_PAGE, Encoding.RLE_DICTIONARY, codedPages));
    }
    if (codedPages < locations.size()) {
      counts.add(
          new PageEncodingStats(PageType.DATA_PAGE, Encoding.PLAIN, locations.size() - codedPages));
    }
    return counts;
  }

  private void startChunk() {
    pages.clear();
    codedPages = 0;
    locations = new ArrayList<>();
    statistics = new ChunkStatistics(leaf, order);
    dictionary = mayRepeatValues ? new DictionaryBuilder(leaf) : null;
    firstRowOfPage = 0;
    entries = 0;
    uncompressedBytes = 0;
  }
}
