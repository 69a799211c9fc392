package org.inlay.core.parquet;

import java.io.IOException;
import org.apache.parquet.format.ColumnMetaData;
import org.inlay.core.memory.WorkingSet;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.ReadPlan;
import org.inlay.core.storage.StoredFile;
import org.jspecify.annotations.Nullable;

/**
 * Reads the stored bytes of one column chunk. Of a remote one that is read from front to back, it
 * keeps a stretch ahead of the reader in memory. For one thread.
 */
final class ChunkBytes {
  /** The most of one chunk that is fetched on the chance that it will be read. */
  static final int LONGEST_STRETCH = 8 << 20;

  private static final int FIRST_STRETCH = 256 << 10;
  private static final int GROWTH = 4;

  private final StoredFile file;
  private final ColumnMetaData metadata;
  private final IoCounters io;
  private final WorkingSet.Pin pin;
  private @Nullable ReadPlan ahead;
  private long aheadEnd;
  private int stretch = FIRST_STRETCH;
  private int lastPage = -1;

  ChunkBytes(StoredFile file, ColumnMetaData metadata, IoCounters io, WorkingSet memory) {
    this.pin = memory.pin(() -> ahead = null);
    this.file = file;
    this.metadata = metadata;
    this.io = io;
  }

  /** Some writers put 0 for "no dictionary", and some leave the offset out though they have one. */
  long start() {
    long dictionaryOffset = metadata.dictionary_page_offset;
    long dataOffset = metadata.data_page_offset;
    boolean usable = dictionaryOffset > 0 && (dictionaryOffset < dataOffset || dataOffset == 0);
    return usable ? dictionaryOffset : dataOffset;
  }

  long end() {
    return start() + metadata.total_compressed_size;
  }

  /** A read by one who will go on to the chunk's end. */
  byte[] readOnward(long offset, long length) throws IOException {
    if (file.isRemote() && (ahead == null || offset + length > aheadEnd)) {
      fetch(offset, LONGEST_STRETCH);
    }
    return file.read(offset, length, io);
  }

  /** Pages that are read in order and that nobody has planned for come in growing stretches. */
  void expectPage(PageDirectory pages, int page) {
    if (file.isRemote()
        && page == lastPage + 1
        && !new ReadPlan().add(file, pages.offset(page), pages.length(page)).isSent()) {
      long from = page == 0 ? start() : pages.offset(page);
      fetch(from, Math.max(stretch, pages.offset(page) + pages.length(page) - from));
      stretch = Math.min(LONGEST_STRETCH, GROWTH * stretch);
    }
    lastPage = page;
  }

  /** Where memory is short the stretch is too, down to nothing. */
  private void fetch(long offset, long length) {
    long size = Math.min(end() - offset, Math.min(length, LONGEST_STRETCH));
    while (size > 0 && !pin.tryResize(size)) {
      size = size > FIRST_STRETCH ? size / GROWTH : 0;
    }
    aheadEnd = offset + size;
    ahead = new ReadPlan().add(file, offset, size).send(io);
  }
}
