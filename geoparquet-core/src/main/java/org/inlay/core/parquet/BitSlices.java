package org.inlay.core.parquet;

import static org.apache.parquet.bytes.BytesUtils.getWidthFromMaxInt;

/**
 * A page's dictionary codes, stored a bit position at a time so that one instruction compares 64
 * rows. A code is a place in the dictionary plus one, and 0 is null. Immutable.
 */
public final class BitSlices {
  private final int width;

  /** For each 64 slots, a word for each bit of their codes. */
  private final long[] words;

  BitSlices(int[] ids, int dictionarySize) {
    width = getWidthFromMaxInt(dictionarySize);
    words = new long[(ids.length + 63) / 64 * width];
    for (int at = 0; at < words.length; at++) {
      int first = at / width * 64;
      int bit = at % width;
      long word = 0;
      for (int slot = first; slot < Math.min(ids.length, first + 64); slot++) {
        word |= ((ids[slot] + 1L) >> bit & 1) << (slot - first);
      }
      words[at] = word;
    }
  }

  /**
   * Lists the slots of a range that have one of the codes or, if {@code among} is false, none of
   * them.
   *
   * @param firstRow what is added to a slot to make its row
   * @return the number of rows listed
   */
  public int select(int[] codes, boolean among, int from, int to, int firstRow, int[] rows) {
    int count = 0;
    for (int first = from & -64; first < to; first += 64) {
      long hits = 0;
      for (int code : codes) {
        long equal = -1;
        for (int bit = 0; bit < width; bit++) {
          equal &= words[first / 64 * width + bit] ^ ((code >> bit & 1) - 1);
        }
        hits |= equal;
      }
      long inRange = (-1L << Math.max(0, from - first)) & (-1L >>> Math.max(0, first + 64 - to));
      for (hits = (among ? hits : ~hits) & inRange; hits != 0; hits &= hits - 1) {
        rows[count++] = firstRow + first + Long.numberOfTrailingZeros(hits);
      }
    }
    return count;
  }
}
