package org.inlay.core.parquet;

import java.io.IOException;
import org.inlay.core.cache.DataCache.Kind;
import org.inlay.core.storage.ReadPlan;

/**
 * Adds to a {@link ReadPlan} the byte ranges that reading parts of a column chunk will take, less
 * what is cached.
 */
public record ChunkByteRanges(ColumnChunk chunk, ReadPlan plan) {
  /** For a bloom filter whose writer left its length out. */
  private static final int BLOOM_GUESS = 64 << 10;

  public boolean knowsPages() {
    return chunk.isCached(Kind.PAGE_DIRECTORY, 0);
  }

  /** What tells where the pages lie. Without an offset index, that is the chunk itself. */
  public void pagePositions() {
    if (knowsPages()) {
      return;
    }
    var indexes = chunk.description();
    if (chunk.hasOffsetIndex()) {
      add(indexes.offset_index_offset, indexes.offset_index_length);
      add(indexes.column_index_offset, indexes.column_index_length);
    } else {
      add(
          chunk.bytes().start(),
          Math.min(chunk.metadata().total_compressed_size, ChunkBytes.LONGEST_STRETCH));
    }
  }

  /** The pages that hold a run of rows, and their dictionary. The positions must be at hand. */
  public void rows(int firstRow, int endRow) throws IOException {
    PageDirectory pages = chunk.pages();
    for (int page = pages.pageOf(firstRow);
        page < pages.size() && pages.firstRow(page) < endRow;
        page++) {
      if (!chunk.isCached(Kind.PAGE, page)) {
        add(pages.offset(page), pages.length(page));
      }
    }
    dictionary();
  }

  public void dictionary() throws IOException {
    if (!chunk.isCached(Kind.DICTIONARY, 0)) {
      add(chunk.bytes().start(), chunk.dictionaryLength());
    }
  }

  public void bloomFilter() {
    if (chunk.hasBloomFilter() && !chunk.isCached(Kind.BLOOM_FILTER, 0)) {
      var metadata = chunk.metadata();
      long rest = chunk.parquet().file().size() - metadata.bloom_filter_offset;
      add(
          metadata.bloom_filter_offset,
          metadata.isSetBloom_filter_length()
              ? metadata.bloom_filter_length
              : Math.min(BLOOM_GUESS, rest));
    }
  }

  /** A part too large to hold beside others is left for its own read. */
  private void add(long offset, long length) {
    if (length <= 4L * ChunkBytes.LONGEST_STRETCH) {
      plan.add(chunk.parquet().file(), offset, length);
    }
  }
}
