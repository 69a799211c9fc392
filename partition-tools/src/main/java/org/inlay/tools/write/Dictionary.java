package org.inlay.tools.write;

/** The dictionary of one column chunk. It gives up once the values prove too varied. */
final class Dictionary {
  /** A reader needs the whole dictionary for any one page, so it must stay about as cheap. */
  private static final int MAX_BYTES = 64 * 1024;

  private static final double MAX_DISTINCT_IN_FIRST_PAGE = 0.9;

  private final Leaf leaf;
  private final Bytes plain = new Bytes();
  private final Ints starts = new Ints();
  private final Ints ids = new Ints();

  /** Open addressing; a slot holds an id plus one. */
  private int[] slots = new int[64];

  private boolean open = true;

  Dictionary(Leaf leaf) {
    this.leaf = leaf;
  }

  int size() {
    return starts.size();
  }

  Bytes plainValues() {
    return plain;
  }

  /** Writes a page's plain values as ids, or writes nothing and returns false. */
  boolean encode(Bytes values, Bytes out) {
    if (!open || values.size() == 0) {
      return false;
    }
    int sizeBefore = size();
    int bytesBefore = plain.size();
    ids.truncate(0);
    byte[] bytes = values.array();
    for (int at = 0; at < values.size() && plain.size() <= MAX_BYTES; ) {
      int end = leaf.valueEnd(bytes, at);
      ids.add(idOf(bytes, at, end));
      at = end;
    }
    if (plain.size() > MAX_BYTES
        || (sizeBefore == 0 && size() > MAX_DISTINCT_IN_FIRST_PAGE * ids.size())) {
      open = false;
      starts.truncate(sizeBefore);
      plain.truncate(bytesBefore);
      return false;
    }
    int bits = Math.max(1, RunLengthHybrid.bitsFor(size() - 1));
    out.write(bits);
    ids.encode(bits, out);
    return true;
  }

  private int idOf(byte[] bytes, int from, int to) {
    int mask = slots.length - 1;
    int slot = hash(bytes, from, to) & mask;
    for (; slots[slot] != 0; slot = (slot + 1) & mask) {
      if (isAt(starts.get(slots[slot] - 1), bytes, from, to)) {
        return slots[slot] - 1;
      }
    }
    starts.add(plain.size());
    plain.write(bytes, from, to - from);
    slots[slot] = size();
    if (2 * size() > slots.length) {
      rehash();
    }
    return size() - 1;
  }

  /** Lengths come first, so a shorter entry differs before it ends. Values are mostly short. */
  private boolean isAt(int start, byte[] bytes, int from, int to) {
    byte[] known = plain.array();
    int at = from;
    for (; at + Integer.BYTES <= to; at += Integer.BYTES) {
      if (Bytes.intAt(bytes, at) != Bytes.intAt(known, start + at - from)) {
        return false;
      }
    }
    while (at < to && bytes[at] == known[start + at - from]) {
      at++;
    }
    return at == to;
  }

  private void rehash() {
    slots = new int[4 * slots.length];
    int mask = slots.length - 1;
    for (int id = 0; id < size(); id++) {
      int start = starts.get(id);
      int slot = hash(plain.array(), start, leaf.valueEnd(plain.array(), start)) & mask;
      while (slots[slot] != 0) {
        slot = (slot + 1) & mask;
      }
      slots[slot] = id + 1;
    }
  }

  private static int hash(byte[] bytes, int from, int to) {
    long hash = 0;
    int at = from;
    for (; at + Integer.BYTES <= to; at += Integer.BYTES) {
      hash = (hash + Bytes.intAt(bytes, at)) * 0x9E3779B97F4A7C15L;
    }
    for (; at < to; at++) {
      hash = (hash + bytes[at]) * 0x9E3779B97F4A7C15L;
    }
    return (int) (hash >>> 40);
  }
}
