package org.inlay.core.parquet;

import static java.util.Objects.requireNonNullElse;
import static org.apache.parquet.format.PageType.DICTIONARY_PAGE;
import static org.inlay.core.parquet.PageDecoder.usesDictionary;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.inlay.core.DataException;
import org.inlay.core.StorageException;
import org.inlay.core.cache.DataCache;
import org.inlay.core.cache.DataCache.Kind;
import org.inlay.core.memory.WorkingSet;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.StoredFile;
import org.jspecify.annotations.Nullable;

/** One request's access, through the cache, to one leaf column of one row group. For one thread. */
public final class ColumnChunk {
  /** A bloom filter's header is four small Thrift fields. */
  private static final int BLOOM_HEADER_LIMIT = 64;

  private final Source source;
  private final StoredFile file;
  private final int rowGroup;
  private final Field leaf;
  private final org.apache.parquet.format.ColumnChunk chunk;
  private @Nullable PageDirectory directory;
  private @Nullable PhysicalValues dictionary;
  private @Nullable ChunkBytes bytes;

  /** A file as one request reads it. */
  public record Source(
      ParquetFile parquet, DataCache cache, IoCounters io, WorkingSet memory, KnownPages known) {
    public Source(ParquetFile parquet, DataCache cache, IoCounters io) {
      this(parquet, cache, io, WorkingSet.uncounted(), (rowGroup, leaf) -> null);
    }
  }

  /** Page positions saved elsewhere, for files without an offset index. */
  @FunctionalInterface
  public interface KnownPages {
    @Nullable PageDirectory find(int rowGroup, Field leaf) throws IOException;
  }

  public ColumnChunk(Source source, int rowGroup, Field leaf) throws DataException {
    this.source = source;
    this.file = source.parquet.file();
    this.rowGroup = rowGroup;
    this.leaf = leaf;
    this.chunk = source.parquet.footer().row_groups.get(rowGroup).columns.get(leaf.column());
    if (!chunk.isSetMeta_data() || chunk.isSetCrypto_metadata()) {
      throw file.fault("column " + leaf.path() + " is encrypted, which is not supported");
    }
  }

  public ParquetFile parquet() {
    return source.parquet;
  }

  public Field leaf() {
    return leaf;
  }

  public ColumnMetaData metadata() {
    return chunk.meta_data;
  }

  public int rows() {
    return source.parquet.rows(rowGroup);
  }

  /** Something derived from this chunk, through the cache. */
  public <T extends DataCache.Weighed> T cached(Kind kind, int page, DataCache.Loader<T> loader)
      throws IOException {
    return source.cache.get(key(kind, page), loader);
  }

  public boolean isCached(Kind kind, int page) {
    return source.cache.has(key(kind, page));
  }

  DataCache cache() {
    return source.cache;
  }

  DataCache.Key key(Kind kind, int page) {
    return new DataCache.Key(file, kind, rowGroup, leaf.column(), page);
  }

  org.apache.parquet.format.ColumnChunk description() {
    return chunk;
  }

  ChunkBytes bytes() {
    if (bytes == null) {
      bytes = new ChunkBytes(file, metadata(), source.io, source.memory);
    }
    return bytes;
  }

  public boolean hasOffsetIndex() {
    return chunk.offset_index_length > 0;
  }

  public boolean hasColumnIndex() {
    return hasOffsetIndex() && chunk.column_index_length > 0;
  }

  public PageDirectory pages() throws IOException {
    if (directory == null) {
      directory = cached(Kind.PAGE_DIRECTORY, 0, this::findPages);
    }
    return directory;
  }

  private PageDirectory findPages() throws IOException {
    if (hasOffsetIndex()) {
      return parse(
          "offset index",
          chunk.offset_index_offset,
          chunk.offset_index_length,
          bytes ->
              PageDirectory.ofIndex(
                  ThriftReader.read(new OffsetIndex(), new ByteArrayInputStream(bytes))
                      .page_locations,
                  Math.min(bytes().end(), file.size()),
                  rows()));
    }
    PageDirectory known = source.known.find(rowGroup, leaf);
    return known != null
        ? known
        : describingFaults("page header", () -> PageDirectory.walk(bytes(), leaf, rows()));
  }

  public ColumnPage page(int page) throws IOException {
    return cached(Kind.PAGE, page, () -> readPage(page));
  }

  ColumnPage readPage(int page) throws IOException {
    PageDirectory pages = pages();
    bytes().expectPage(pages, page);
    return decode(
        "page",
        pages.offset(page),
        pages.length(page),
        (decoder, bytes) -> {
          List<ColumnPage> parts = decoder.dataPages(bytes, hasOffsetIndex());
          PhysicalValues entries = null;
          for (ColumnPage coded : parts) {
            if (coded.values() == null) {
              entries = dictionary();
              checkDictionaryIndexes(coded, entries.size());
            }
          }
          ColumnPage whole =
              parts.size() == 1 ? parts.get(0) : ColumnPage.concat(leaf, parts, entries);
          checkRows(page, whole.rows());
          return whole;
        });
  }

  /** Decodes a page, or the dictionary, into the spill file. */
  SpilledPage spill(int page) throws IOException {
    if (page == SpilledPageReader.DICTIONARY) {
      return describingFaults(
          "dictionary", () -> PageSpiller.spill(this, bytes().start(), dictionaryLength()));
    }
    return describingFaults(
        "page",
        () -> {
          SpilledPage spilled = PageSpiller.spill(this, pages().offset(page), pages().length(page));
          checkRows(page, spilled.rows());
          return spilled;
        });
  }

  void checkDictionaryIndexes(ColumnPage page, int dictionarySize) throws DataException {
    for (int slot = 0; slot < page.slots(); slot++) {
      if (page.index(slot) >= dictionarySize || page.index(slot) < -1) {
        throw unreadable("page", "it points outside its dictionary", null);
      }
    }
  }

  private void checkRows(int page, int rows) throws IOException {
    if (rows != pages().endRow(page) - pages().firstRow(page)) {
      throw new IOException("it does not hold the rows that the footer promises");
    }
  }

  /** Estimates the memory that a page and its dictionary take once decoded. */
  long decodedBytes(int page) throws IOException {
    ColumnMetaData totals = metadata();
    // Values that share prefixes expand when they are decoded, and some writers say by how much.
    long plain = totals.total_uncompressed_size;
    if (totals.isSetSize_statistics() && totals.encodings.contains(Encoding.DELTA_BYTE_ARRAY)) {
      plain = Math.max(plain, totals.size_statistics.unencoded_byte_array_data_bytes);
    }
    double growth =
        Math.max(1, (double) plain / (double) Math.max(1, totals.total_compressed_size));
    double slots =
        (double) totals.num_values / rows() * (pages().endRow(page) - pages().firstRow(page));
    return (long)
        (growth * (pages().length(page) + 2.0 * Math.max(0, dictionaryLength()))
            + 8 * Math.max(0, slots));
  }

  /** A larger page is never held whole, as a few of them would empty the cache. */
  long largestPage() {
    return source.memory.budget().capacity() / 16;
  }

  /** What the request holds on to. */
  public WorkingSet memory() {
    return source.memory;
  }

  /** Accounts for what is needed only while a page is being decoded. */
  WorkingSet newWorkingSet() {
    return new WorkingSet(source.memory.budget(), file.location());
  }

  PageDecoder decoder(WorkingSet memory) {
    return new PageDecoder(file, leaf, metadata(), memory);
  }

  void releaseDictionary() {
    dictionary = null;
  }

  /** The values that dictionary-encoded pages point into. */
  public PhysicalValues dictionary() throws IOException {
    if (dictionary == null) {
      dictionary = cached(Kind.DICTIONARY, 0, this::readDictionary);
    }
    return dictionary;
  }

  private PhysicalValues readDictionary() throws IOException {
    return decode("dictionary", bytes().start(), dictionaryLength(), PageDecoder::dictionary);
  }

  /** The dictionary precedes the first data page, whose offset DuckDB once gave wrongly. */
  public long dictionaryLength() throws IOException {
    return pages().offset(0) - bytes().start();
  }

  /** Whether the dictionary is known to list every value. */
  public boolean isAllDictionary() {
    List<PageEncodingStats> pages = requireNonNullElse(metadata().encoding_stats, List.of());
    return pages.stream().anyMatch(kind -> kind.page_type == DICTIONARY_PAGE)
        && pages.stream()
            .allMatch(kind -> kind.page_type == DICTIONARY_PAGE || usesDictionary(kind.encoding));
  }

  /** Only where {@link #hasColumnIndex()}. Not cached: callers keep what they derive from it. */
  public ColumnIndex readColumnIndex() throws IOException {
    int pageCount = pages().size();
    return parse(
        "column index",
        chunk.column_index_offset,
        chunk.column_index_length,
        bytes -> {
          ColumnIndex index = ThriftReader.read(new ColumnIndex(), new ByteArrayInputStream(bytes));
          if (index.null_pages.size() != pageCount
              || index.min_values.size() != pageCount
              || index.max_values.size() != pageCount
              || (index.isSetNull_counts() && index.null_counts.size() != pageCount)) {
            throw new IOException("it does not list the pages of the offset index");
          }
          return index;
        });
  }

  public boolean hasBloomFilter() {
    return metadata().bloom_filter_offset > 0;
  }

  public BloomFilter bloomFilter() throws IOException {
    return cached(Kind.BLOOM_FILTER, 0, this::readBloomFilter).filter;
  }

  private Bloom readBloomFilter() throws IOException {
    long offset = metadata().bloom_filter_offset;
    return parse(
        "bloom filter",
        offset,
        Math.min(BLOOM_HEADER_LIMIT, file.size() - offset),
        bytes -> {
          ByteArrayInputStream stream = new ByteArrayInputStream(bytes);
          BloomFilterHeader header = ThriftReader.read(new BloomFilterHeader(), stream);
          long bits = offset + bytes.length - stream.available();
          return new Bloom(new BlockSplitBloomFilter(file.read(bits, header.numBytes, source.io)));
        });
  }

  private record Bloom(BloomFilter filter) implements DataCache.Weighed {
    @Override
    public long bytes() {
      return filter.getBitsetSize();
    }
  }

  @FunctionalInterface
  private interface Parser<T> {
    T parse(byte[] bytes) throws IOException;
  }

  private <T> T parse(String part, long offset, long length, Parser<T> parser) throws IOException {
    byte[] bytes = file.read(offset, length, source.io);
    return describingFaults(part, () -> parser.parse(bytes));
  }

  @FunctionalInterface
  private interface Decoding<T> {
    T apply(PageDecoder decoder, byte[] bytes) throws IOException;
  }

  private <T> T decode(String part, long offset, long length, Decoding<T> decoding)
      throws IOException {
    try (WorkingSet memory = newWorkingSet()) {
      PageDecoder decoder = decoder(memory);
      decoder.reserve(Math.max(0, Math.min(length, file.size())), "a " + part);
      return parse(part, offset, length, bytes -> decoding.apply(decoder, bytes));
    }
  }

  private <T> T describingFaults(String part, DataCache.Loader<T> loader) throws IOException {
    try {
      return loader.load();
    } catch (DataException | StorageException | InterruptedIOException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      String reason = e.getMessage() == null ? e.getClass().getSimpleName() : e.getMessage();
      throw unreadable(part, reason, e);
    }
  }

  private DataException unreadable(String part, String reason, @Nullable Throwable cause) {
    return new DataException(
        file.location(),
        "unreadable %s in column %s of row group %d: %s"
            .formatted(part, leaf.path(), rowGroup, reason),
        cause);
  }
}
