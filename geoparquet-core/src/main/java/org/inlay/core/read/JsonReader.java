package org.inlay.core.read;

import java.io.IOException;
import org.inlay.core.cache.DataCache;
import org.inlay.core.cache.DataCache.Kind;
import org.inlay.core.parquet.ColumnChunk;
import org.inlay.core.parquet.Field;
import org.jspecify.annotations.Nullable;

/**
 * Reads a list, a map or a Variant as JSON text. Writing that costs several times as much as all of
 * a feature's plain columns, so the text of features is cached. For one thread.
 */
final class JsonReader implements ColumnReader {
  private static final int STRING_OVERHEAD = 48;

  private final ColumnChunk.Source source;
  private final int rowGroup;
  private final Field top;
  private @Nullable NestedJson writer;

  /**
   * The text made so far of 64 consecutive rows. Immutable.
   *
   * @param known a bit for each row that has been read; its text is null where its value is
   */
  private record Block(long known, @Nullable String[] texts) implements DataCache.Weighed {
    static final int ROWS = Long.SIZE;
    static final Block EMPTY = new Block(0, new String[ROWS]);

    @Override
    public long bytes() {
      long bytes = 4 * ROWS;
      for (String text : texts) {
        bytes += text == null ? 0 : STRING_OVERHEAD + 2L * text.length();
      }
      return bytes;
    }
  }

  JsonReader(ColumnChunk.Source source, int rowGroup, Field top) {
    this.source = source;
    this.rowGroup = rowGroup;
    this.top = top;
  }

  @Override
  public @Nullable String get(int row) throws IOException {
    if (writer == null) {
      writer = new NestedJson(top, new NestedRow(source, rowGroup, top));
    }
    return writer.of(row);
  }

  @Override
  public int fill(int[] rows, int count, @Nullable Object[][] table, int column)
      throws IOException {
    int filled = 0;
    long bytes = 0;
    while (filled < count && bytes < BATCH_BYTES) {
      int number = rows[filled] / Block.ROWS;
      DataCache.Key key =
          new DataCache.Key(source.parquet().file(), Kind.TEXT, rowGroup, top.column(), number);
      Block cached = source.cache().find(key) instanceof Block block ? block : Block.EMPTY;
      long known = cached.known();
      @Nullable String[] texts = cached.texts();
      for (;
          filled < count && bytes < BATCH_BYTES && rows[filled] / Block.ROWS == number;
          filled++) {
        int slot = rows[filled] % Block.ROWS;
        if ((known >> slot & 1) == 0) {
          texts = known == cached.known() ? texts.clone() : texts;
          known |= 1L << slot;
          String text = get(rows[filled]);
          texts[slot] = text;
          bytes += text == null ? 0 : text.length();
        }
        table[filled][column] = texts[slot];
      }
      if (known != cached.known()) {
        source.cache().replace(key, new Block(known, texts));
      }
    }
    return filled;
  }
}
