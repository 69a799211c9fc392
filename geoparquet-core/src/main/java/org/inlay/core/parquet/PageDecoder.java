package org.inlay.core.parquet;

import static java.util.Objects.requireNonNull;
import static org.apache.parquet.bytes.BytesUtils.getWidthFromMaxInt;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.inlay.core.memory.WorkingSet;
import org.inlay.core.storage.StoredFile;
import org.jspecify.annotations.Nullable;

/** Turns the stored bytes of one column chunk's pages into batches of levels and values. */
final class PageDecoder {
  private final StoredFile file;
  private final Field leaf;
  private final ColumnMetaData metadata;
  private final WorkingSet.Pin allocated;

  /** All that the decoder allocates is added to the working set. */
  PageDecoder(StoredFile file, Field leaf, ColumnMetaData metadata, WorkingSet memory) {
    this.file = file;
    this.leaf = leaf;
    this.metadata = metadata;
    this.allocated = memory.pin();
  }

  /** Waits for the memory for a buffer whose size came from the file, and returns that size. */
  int reserve(long bytes, String purpose) throws IOException {
    int size = file.checkAllocation(bytes, purpose);
    allocated.resize(allocated.bytes() + size, purpose);
    return size;
  }

  PhysicalValues dictionary(byte[] stored) throws IOException {
    ByteArrayInputStream stream = new ByteArrayInputStream(stored);
    PageHeader header = ThriftReader.pageHeader(stream);
    if (header.type != PageType.DICTIONARY_PAGE) {
      throw new IOException("its dictionary is missing");
    }
    return requireNonNull(requireNonNull(decode(header, body(header, stored, stream))).values());
  }

  /** Every data page in the bytes, or only the first. */
  List<ColumnPage> dataPages(byte[] stored, boolean onlyFirst) throws IOException {
    ByteArrayInputStream stream = new ByteArrayInputStream(stored);
    List<ColumnPage> pages = new ArrayList<>(1);
    while (stream.available() > 0 && (pages.isEmpty() || !onlyFirst)) {
      PageHeader header = ThriftReader.pageHeader(stream);
      ColumnPage page = decode(header, body(header, stored, stream));
      if (page != null && header.type != PageType.DICTIONARY_PAGE) {
        pages.add(page);
      }
    }
    return pages;
  }

  /** A dictionary comes as a page with a row for each entry. Null for other types of page. */
  @Nullable ColumnPage decode(PageHeader header, ByteBuffer body) throws IOException {
    if (header.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(body.duplicate());
      verify(header, checksum);
    }
    int size = header.uncompressed_page_size;
    if (header.type == PageType.DICTIONARY_PAGE) {
      int count = header.dictionary_page_header.num_values;
      reserve(8L * count, "a dictionary");
      return page(count, null, null, Encoding.PLAIN, decompress(body, size));
    }
    if (header.type == PageType.DATA_PAGE) {
      return version1(header.data_page_header, decompress(body, size));
    }
    return header.type == PageType.DATA_PAGE_V2
        ? version2(header.data_page_header_v2, body, size)
        : null;
  }

  static void verify(PageHeader header, CRC32 checksum) throws IOException {
    if (header.isSetCrc() && (int) checksum.getValue() != header.crc) {
      throw new IOException("its checksum does not match");
    }
  }

  private static ByteBuffer body(PageHeader header, byte[] stored, ByteArrayInputStream stream)
      throws IOException {
    int start = stored.length - stream.available();
    int length = header.compressed_page_size;
    if (stream.skip(length) != length) {
      throw new IOException("it is cut short");
    }
    return ByteBuffer.wrap(stored, start, length);
  }

  private ByteBuffer decompress(ByteBuffer body, int size) throws IOException {
    return metadata.codec == CompressionCodec.UNCOMPRESSED || size == 0
        ? body
        : Codecs.decompress(metadata.codec, body, new byte[reserve(size, "a page")]);
  }

  private ColumnPage version1(DataPageHeader header, ByteBuffer body) throws IOException {
    int slots = checkSlots(header.num_values);
    body.order(ByteOrder.LITTLE_ENDIAN);
    byte[] repetitions = prefixedLevels(body, header.repetition_level_encoding, false, slots);
    byte[] definitions = prefixedLevels(body, header.definition_level_encoding, true, slots);
    return page(slots, repetitions, definitions, header.encoding, body);
  }

  private ColumnPage version2(DataPageHeaderV2 header, ByteBuffer body, int size)
      throws IOException {
    int slots = checkSlots(header.num_values);
    int valueBytes =
        size - header.repetition_levels_byte_length - header.definition_levels_byte_length;
    byte[] repetitions = levels(take(body, header.repetition_levels_byte_length), false, slots);
    byte[] definitions = levels(take(body, header.definition_levels_byte_length), true, slots);
    ByteBuffer values = header.is_compressed ? decompress(body, valueBytes) : body;
    return page(slots, repetitions, definitions, header.encoding, values);
  }

  int checkSlots(int slots) throws IOException {
    if (slots > metadata.num_values) {
      throw new IOException("it claims more values than its column has");
    }
    reserve(16L * slots, "a page");
    return slots;
  }

  private byte @Nullable [] prefixedLevels(
      ByteBuffer body, Encoding encoding, boolean definition, int slots) {
    int max = definition ? leaf.definition() : leaf.repetition();
    if (max == 0) {
      return null;
    }
    if (encoding != Encoding.BIT_PACKED) {
      return levels(take(body, body.getInt()), definition, slots);
    }
    // The first format version packed levels from each byte's high bit down, with no length.
    int width = getWidthFromMaxInt(max);
    ByteBuffer packed = take(body, (int) (((long) slots * width + 7) / 8));
    byte[] levels = new byte[slots];
    for (long bit = 0; bit < (long) slots * width; bit++) {
      int slot = (int) (bit / width);
      int next = (packed.get((int) (bit >> 3)) >> (7 - (bit & 7))) & 1;
      levels[slot] = (byte) ((levels[slot] << 1) | next);
    }
    return levels;
  }

  byte @Nullable [] levels(ByteBuffer encoded, boolean definition, int slots) {
    int max = definition ? leaf.definition() : leaf.repetition();
    if (max == 0 || (definition && slots > 0 && RunLengthDecoder.isConstant(encoded, max, slots))) {
      return null;
    }
    int[] decoded = RunLengthDecoder.decode(encoded, getWidthFromMaxInt(max), slots);
    byte[] levels = new byte[slots];
    for (int slot = 0; slot < slots; slot++) {
      if (decoded[slot] > max) {
        throw new IllegalArgumentException("its levels are deeper than its column");
      }
      levels[slot] = (byte) decoded[slot];
    }
    return levels;
  }

  ColumnPage page(
      int slots,
      byte @Nullable [] repetitions,
      byte @Nullable [] definitions,
      Encoding encoding,
      ByteBuffer encoded)
      throws IOException {
    int[] indexes = null;
    int count = slots;
    if (definitions != null) {
      indexes = new int[slots];
      count = 0;
      for (int slot = 0; slot < slots; slot++) {
        indexes[slot] = (definitions[slot] & 0xff) == leaf.definition() ? count++ : -1;
      }
    }
    if (count == 0 || !usesDictionary(encoding)) {
      PhysicalValues values =
          ValueDecoder.decode(leaf, count == 0 ? Encoding.PLAIN : encoding, encoded, count, this);
      return new ColumnPage(leaf, slots, repetitions, definitions, indexes, values);
    }
    int[] ids = RunLengthDecoder.decode(encoded, encoded.get(), count);
    if (indexes == null) {
      return new ColumnPage(leaf, slots, repetitions, null, ids, null);
    }
    for (int slot = 0; slot < slots; slot++) {
      indexes[slot] = indexes[slot] < 0 ? -1 : ids[indexes[slot]];
    }
    return new ColumnPage(leaf, slots, repetitions, definitions, indexes, null);
  }

  static boolean usesDictionary(Encoding encoding) {
    return encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
  }

  private static ByteBuffer take(ByteBuffer buffer, int length) {
    ByteBuffer part = buffer.slice(buffer.position(), length);
    buffer.position(buffer.position() + length);
    return part;
  }
}
