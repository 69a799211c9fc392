package org.inlay.core.parquet;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Type;
import org.inlay.core.memory.WorkingSet;
import org.jspecify.annotations.Nullable;

/**
 * Decodes pages that are too large to hold in memory into a temporary file, as a {@link
 * SpilledPage}. A huge page of PLAIN values is streamed through its decompressor, and never held
 * whole. Any other is decoded whole, cut up and let go.
 */
final class PageSpiller {
  /** A cursor on every column of a file should hold about this much in all. */
  private static final int BYTES_FOR_ALL_COLUMNS = 2 << 20;

  private static final int SMALLEST_SLICE = 1 << 10;
  private static final int LARGEST_SLICE = 32 << 10;

  /** What a slot takes in a slice, besides any bytes of its value. */
  private static final int SLOT_BYTES = 12;

  private final ColumnChunk chunk;
  private final Field leaf;
  private final int sliceBytes;
  private final SpilledPage spilled = new SpilledPage();

  private PageSpiller(ColumnChunk chunk) {
    this.chunk = chunk;
    this.leaf = chunk.leaf();
    int share = BYTES_FOR_ALL_COLUMNS / chunk.parquet().root().leaves().size();
    this.sliceBytes = Math.max(SMALLEST_SLICE, Math.min(LARGEST_SLICE, share));
  }

  /** Spills the pages in a range of the file: either data pages or the chunk's dictionary. */
  static SpilledPage spill(ColumnChunk chunk, long start, long length) throws IOException {
    PageSpiller spiller = new PageSpiller(chunk);
    for (long offset = start; offset < start + length; ) {
      PageDirectory.Header next = PageDirectory.readHeader(chunk.bytes(), offset);
      try (WorkingSet memory = chunk.newWorkingSet()) {
        spiller.add(next.header(), offset + next.length(), chunk.decoder(memory));
      }
      offset += (long) next.length() + next.header().compressed_page_size;
      // The range of a dictionary, or of an entry of an offset index, may end in other bytes.
      if (next.header().isSetDictionary_page_header() || chunk.hasOffsetIndex()) {
        break;
      }
    }
    return spiller.spilled;
  }

  private void add(PageHeader header, long offset, PageDecoder decoder) throws IOException {
    if (header.uncompressed_page_size > chunk.largestPage() && canStream(header)) {
      decoder.reserve(PageInputStream.PIECE + 2L * Lz77InputStream.HISTORY, "a page");
      PageInputStream stored = new PageInputStream(chunk.bytes(), offset, header);
      stream(header, stored, decoder);
      stored.verify();
      return;
    }
    decoder.reserve(header.compressed_page_size, "a page");
    byte[] stored = chunk.bytes().readOnward(offset, header.compressed_page_size);
    ColumnPage page = decoder.decode(header, ByteBuffer.wrap(stored));
    if (page != null) {
      cut(page);
    }
  }

  private void cut(ColumnPage page) throws IOException {
    PhysicalValues values = page.values();
    boolean sized = !PhysicalValues.isNumeric(leaf.type());
    int from = 0;
    long bytes = 0;
    for (int slot = 0; slot < page.slots(); slot++) {
      if (slot > from && page.repetition(slot) == 0 && isFull(bytes, page.repetition(from))) {
        spilled.add(page.slice(leaf, from, slot));
        from = slot;
        bytes = 0;
      }
      int index = page.index(slot);
      bytes += SLOT_BYTES + (values != null && sized && index >= 0 ? values.length(index) : 0);
    }
    if (page.slots() > from) {
      spilled.add(page.slice(leaf, from, page.slots()));
    }
  }

  /** A slice that continues a row from the page before ends with that row. */
  private boolean isFull(long bytes, int firstRepetition) {
    return bytes >= sliceBytes || firstRepetition > 0;
  }

  private boolean canStream(PageHeader header) {
    DataPageHeader first = header.data_page_header;
    boolean plain =
        header.isSetDictionary_page_header()
            || (header.isSetData_page_header_v2()
                && header.data_page_header_v2.encoding == Encoding.PLAIN)
            || (first != null
                && first.encoding == Encoding.PLAIN
                && (leaf.repetition() == 0 || first.repetition_level_encoding == Encoding.RLE)
                && (leaf.definition() == 0 || first.definition_level_encoding == Encoding.RLE));
    return plain && leaf.type() != Type.BOOLEAN && Codecs.canStream(chunk.metadata().codec);
  }

  /** Version 1 compresses a page's levels with its values, and version 2 puts them in front. */
  private void stream(PageHeader header, InputStream stored, PageDecoder decoder)
      throws IOException {
    int size = header.uncompressed_page_size;
    CompressionCodec codec = chunk.metadata().codec;
    if (header.isSetData_page_header_v2()) {
      DataPageHeaderV2 page = header.data_page_header_v2;
      int slots = decoder.checkSlots(page.num_values);
      byte[] repetitions =
          levels(stored, page.repetition_levels_byte_length, false, slots, decoder);
      byte[] definitions = levels(stored, page.definition_levels_byte_length, true, slots, decoder);
      size -= page.repetition_levels_byte_length + page.definition_levels_byte_length;
      codec = page.is_compressed ? codec : CompressionCodec.UNCOMPRESSED;
      try (DataInputStream values = Codecs.stream(codec, stored, size)) {
        streamValues(values, slots, repetitions, definitions, decoder);
      }
      return;
    }
    try (DataInputStream body = Codecs.stream(codec, stored, size)) {
      if (header.isSetDictionary_page_header()) {
        streamValues(body, header.dictionary_page_header.num_values, null, null, decoder);
        return;
      }
      int slots = decoder.checkSlots(header.data_page_header.num_values);
      byte[] repetitions =
          levels(body, leaf.repetition() == 0 ? 0 : readLength(body), false, slots, decoder);
      byte[] definitions =
          levels(body, leaf.definition() == 0 ? 0 : readLength(body), true, slots, decoder);
      streamValues(body, slots, repetitions, definitions, decoder);
    }
  }

  private static byte @Nullable [] levels(
      InputStream input, int length, boolean definition, int slots, PageDecoder decoder)
      throws IOException {
    byte[] encoded = input.readNBytes(decoder.reserve(length, "a page"));
    return decoder.levels(ByteBuffer.wrap(encoded), definition, slots);
  }

  private void streamValues(
      DataInputStream input,
      int slots,
      byte @Nullable [] repetitions,
      byte @Nullable [] definitions,
      PageDecoder decoder)
      throws IOException {
    ByteBuffer values = ByteBuffer.allocate(2 * sliceBytes).order(ByteOrder.LITTLE_ENDIAN);
    for (int from = 0, to; from < slots; from = to) {
      values.clear();
      int firstRepetition = repetitions == null ? 0 : repetitions[from] & 0xff;
      to = from;
      do {
        if (definitions == null || (definitions[to] & 0xff) == leaf.definition()) {
          values = copyValue(input, values, decoder);
        }
        to++;
      } while (to < slots
          && ((repetitions != null && repetitions[to] != 0)
              || !isFull(values.position() + (long) SLOT_BYTES * (to - from), firstRepetition)));
      spilled.add(
          decoder.page(
              to - from,
              ColumnPage.range(repetitions, from, to),
              ColumnPage.range(definitions, from, to),
              Encoding.PLAIN,
              values.flip()));
    }
  }

  /** Returns the buffer, or a larger one if the value needed that. */
  private ByteBuffer copyValue(DataInputStream input, ByteBuffer values, PageDecoder decoder)
      throws IOException {
    boolean prefixed = leaf.type() == Type.BYTE_ARRAY;
    int length = prefixed ? readLength(input) : leaf.width();
    long needed = (long) values.position() + Integer.BYTES + length;
    ByteBuffer target = values;
    if (needed > values.capacity()) {
      int size = decoder.reserve(Math.max(needed, 2L * values.capacity()), "a value");
      target = ByteBuffer.allocate(size).order(values.order()).put(values.flip());
    }
    if (prefixed) {
      target.putInt(length);
    }
    input.readFully(target.array(), target.arrayOffset() + target.position(), length);
    return target.position(target.position() + length);
  }

  private static int readLength(DataInputStream input) throws IOException {
    int length = Integer.reverseBytes(input.readInt());
    if (length < 0) {
      throw new IOException("a value runs past its end");
    }
    return length;
  }
}
