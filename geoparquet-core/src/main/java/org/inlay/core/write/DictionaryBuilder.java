package org.inlay.core.write;

import java.util.Arrays;
import org.apache.parquet.bytes.BytesUtils;

/** The dictionary of one column chunk. It gives up once the values prove too varied. */
final class DictionaryBuilder {
  /** A reader needs the whole dictionary for any one page, so it must stay about as cheap. */
  private static final int MAX_BYTES = 64 * 1024;

  private static final double MAX_DISTINCT_IN_FIRST_PAGE = 0.9;

  /** Most values fit in two words, with their length, and are compared as those. */
  private static final int WORDS_BYTES = 2 * Long.BYTES;

  private final PackedColumn leaf;
  private final ByteBuilder plain = new ByteBuilder();
  private final IntList starts = new IntList();
  private final IntList ids = new IntList();
  private final ByteBuilder distinct = new ByteBuilder();

  /** Open addressing; a slot holds an id plus one. */
  private int[] slots = new int[128];

  private long[] words = new long[64];

  /** For each id, the number of the last page that used it. */
  private int[] lastPages = new int[32];

  private int page;

  private boolean open = true;

  DictionaryBuilder(PackedColumn leaf) {
    this.leaf = leaf;
  }

  int size() {
    return starts.size();
  }

  ByteBuilder plainValues() {
    return plain;
  }

  /** Writes a page's plain values as ids, or writes nothing and returns false. */
  boolean encode(ByteBuilder values, ByteBuilder out) {
    if (!open || values.size() == 0) {
      return false;
    }
    int sizeBefore = size();
    int bytesBefore = plain.size();
    findIds(values);
    if (plain.size() > MAX_BYTES
        || (sizeBefore == 0 && size() > MAX_DISTINCT_IN_FIRST_PAGE * ids.size())) {
      open = false;
      starts.truncate(sizeBefore);
      plain.truncate(bytesBefore);
      return false;
    }
    int bits = Math.max(1, BytesUtils.getWidthFromMaxInt(size() - 1));
    out.write(bits);
    ids.encode(bits, out);
    return true;
  }

  /** The values of the page last encoded, once each. */
  ByteBuilder ofPage() {
    return distinct;
  }

  private void findIds(ByteBuilder values) {
    page++;
    ids.truncate(0);
    distinct.clear();
    int size = values.extend(WORDS_BYTES); // so that whole words can be read at the last value
    values.truncate(size);
    byte[] bytes = values.array();
    for (int at = 0; at < size && plain.size() <= MAX_BYTES; ) {
      int end = leaf.valueEnd(bytes, at);
      int id = idOf(bytes, at, end);
      ids.add(id);
      if (lastPages[id] != page) {
        lastPages[id] = page;
        distinct.write(bytes, at, end - at);
      }
      at = end;
    }
  }

  private int idOf(byte[] bytes, int from, int to) {
    long head = word(bytes, from, to);
    long tail = word(bytes, from + Long.BYTES, to);
    int mask = slots.length - 1;
    int slot = hash(head, tail, bytes, from, to) & mask;
    for (; slots[slot] != 0; slot = (slot + 1) & mask) {
      int id = slots[slot] - 1;
      if (((words[2 * id] ^ head) | (words[2 * id + 1] ^ tail)) == 0
          && (to - from <= WORDS_BYTES || isAt(starts.get(id), bytes, from, to))) {
        return id;
      }
    }
    return add(slot, bytes, from, to);
  }

  private int add(int slot, byte[] bytes, int from, int to) {
    int id = size();
    starts.add(plain.size());
    plain.write(bytes, from, to - from);
    words[2 * id] = word(bytes, from, to);
    words[2 * id + 1] = word(bytes, from + Long.BYTES, to);
    slots[slot] = id + 1;
    if (size() == lastPages.length) {
      grow();
    }
    return id;
  }

  /** Up to eight bytes of a value, without a branch on its length, which nothing can predict. */
  private static long word(byte[] bytes, int from, int to) {
    int halfOfBits = 4 * Math.max(0, Math.min(Long.BYTES, to - from));
    return ByteBuilder.longAt(bytes, from) & ~(-1L << halfOfBits << halfOfBits);
  }

  /** Lengths come first, so entries with the same words are equally long. */
  private boolean isAt(int start, byte[] bytes, int from, int to) {
    return Arrays.equals(bytes, from, to, plain.array(), start, start + to - from);
  }

  private void grow() {
    slots = new int[4 * slots.length];
    words = Arrays.copyOf(words, 4 * words.length);
    lastPages = Arrays.copyOf(lastPages, 4 * lastPages.length);
    int mask = slots.length - 1;
    for (int id = 0; id < size(); id++) {
      int start = starts.get(id);
      int end = leaf.valueEnd(plain.array(), start);
      int slot = hash(words[2 * id], words[2 * id + 1], plain.array(), start, end) & mask;
      while (slots[slot] != 0) {
        slot = (slot + 1) & mask;
      }
      slots[slot] = id + 1;
    }
  }

  private static int hash(long head, long tail, byte[] bytes, int from, int to) {
    long hash = mix(mix(head) + tail);
    for (int at = from + WORDS_BYTES; at < to; at += Long.BYTES) {
      hash = mix(hash + ByteBuilder.longAt(bytes, Math.min(at, to - Long.BYTES)));
    }
    return (int) (hash >>> 40);
  }

  private static long mix(long value) {
    return (value ^ (value >>> 32)) * 0x9E3779B97F4A7C15L;
  }
}
