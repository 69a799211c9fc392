package org.inlay.tools.partition.sort;

import java.io.IOException;
import java.util.Arrays;
import org.inlay.tools.write.Bytes;

/**
 * Gives keys to one batch of records and sorts it: a radix sort on five key bytes at a time, which
 * goes on to later bytes only among ties. For one thread.
 */
final class BatchSort {
  private static final int INDEX_BITS = 24;
  private static final int INDEX_MASK = (1 << INDEX_BITS) - 1;
  private static final int STEP_BYTES = (Long.SIZE - INDEX_BITS) / Byte.SIZE;
  private static final int PREFETCH_RECORDS = 32;
  private static final int INSERTION_SORT_LIMIT = 48;

  private final Bytes keys = new Bytes();
  private final int[] counts = new int[256];
  private int[] keyStarts = {};
  private byte[][] blocks = {};
  private int[] starts = {};
  private int[] ends = {};

  @SuppressWarnings("UnusedVariable") // Storing the sum keeps the compiler from dropping the loads.
  private int prefetched;

  /** Some key bytes above a record's index. */
  private long[] entries = {};

  private long[] spare = {};

  /** Empties a batch whose keys are row numbers into a sorted one with the real keys. */
  Records sort(Records batch, Sorter.KeyFunction function, BlockPool pool) throws IOException {
    int count = batch.count();
    reserve(count);
    keys.clear();
    int index = 0;
    for (Block block : batch.blocks()) {
      index = addKeys(block, index, function);
    }
    keyStarts[count] = keys.size();
    keys.writeLong(0); // so that a whole word can be read at the end of the last key
    sort(0, count, 0);
    Records sorted = new Records(pool);
    for (int first = 0; first < count; first += PREFETCH_RECORDS) {
      int end = Math.min(count, first + PREFETCH_RECORDS);
      prefetch(first, end);
      copy(first, end, sorted);
    }
    batch.discard();
    return sorted;
  }

  private void reserve(int count) {
    if (starts.length < count) {
      int capacity = count + count / 8;
      keyStarts = new int[capacity + 1];
      blocks = new byte[capacity][];
      starts = new int[capacity];
      ends = new int[capacity];
      entries = new long[capacity];
      spare = new long[capacity];
    }
  }

  private int addKeys(Block block, int firstIndex, Sorter.KeyFunction function) throws IOException {
    byte[] bytes = block.bytes;
    int index = firstIndex;
    for (int at = 0; at < block.size; at += Records.lengthAt(bytes, at)) {
      keyStarts[index] = keys.size();
      blocks[index] = bytes;
      starts[index] = Records.payloadAt(bytes, at);
      ends[index] = at + Records.lengthAt(bytes, at);
      entries[index] = index;
      long rowNumber = Bytes.longAt(bytes, at + Records.HEADER_BYTES);
      function.writeKey(bytes, starts[index], ends[index], rowNumber, keys);
      index++;
    }
    return index;
  }

  /** Loads that do not depend on each other wait for memory together, not one after another. */
  private void prefetch(int from, int to) {
    int sum = 0;
    for (int i = from; i < to; i++) {
      int index = (int) entries[i] & INDEX_MASK;
      byte[] bytes = blocks[index];
      int start = starts[index];
      int last = ends[index] - 1;
      sum +=
          bytes[start] + bytes[(start + last) >>> 1] + bytes[last] + keys.array()[keyStarts[index]];
    }
    prefetched += sum;
  }

  private void copy(int from, int to, Records sorted) {
    for (int i = from; i < to; i++) {
      int index = (int) entries[i] & INDEX_MASK;
      sorted.add(
          keys.array(),
          keyStarts[index],
          keyStarts[index + 1],
          blocks[index],
          starts[index],
          ends[index]);
    }
  }

  /** Keys are distinct and none is a prefix of another, so ties end before any key does. */
  private void sort(int from, int to, int depth) {
    long varying = loadKeyBytes(from, to, depth);
    if (to - from <= INSERTION_SORT_LIMIT) {
      insertionSort(from, to);
    } else {
      for (int shift = INDEX_BITS; shift < Long.SIZE; shift += Byte.SIZE) {
        if (((varying >>> shift) & 0xFF) != 0) {
          radixPass(from, to, shift);
        }
      }
    }
    for (int first = from; first < to; ) {
      int end = endOfTie(first, to);
      if (end - first > 1) {
        sort(first, end, depth + STEP_BYTES);
      }
      first = end;
    }
  }

  /** Returns the bits that differ between the entries. */
  private long loadKeyBytes(int from, int to, int depth) {
    long varying = 0;
    for (int i = from; i < to; i++) {
      int index = (int) entries[i] & INDEX_MASK;
      long word = Long.reverseBytes(Bytes.longAt(keys.array(), keyStarts[index] + depth));
      entries[i] = (word & ~(long) INDEX_MASK) | index;
      varying |= entries[i] ^ entries[from];
    }
    return varying;
  }

  private int endOfTie(int first, int to) {
    int end = first + 1;
    while (end < to && (entries[end] ^ entries[first]) >>> INDEX_BITS == 0) {
      end++;
    }
    return end;
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long entry = entries[i];
      int at = i;
      for (; at > from && Long.compareUnsigned(entries[at - 1], entry) > 0; at--) {
        entries[at] = entries[at - 1];
      }
      entries[at] = entry;
    }
  }

  private void radixPass(int from, int to, int shift) {
    Arrays.fill(counts, 0);
    for (int i = from; i < to; i++) {
      counts[(int) (entries[i] >>> shift) & 0xFF]++;
    }
    for (int digit = 0, next = from; digit < counts.length; digit++) {
      int count = counts[digit];
      counts[digit] = next;
      next += count;
    }
    for (int i = from; i < to; i++) {
      spare[counts[(int) (entries[i] >>> shift) & 0xFF]++] = entries[i];
    }
    System.arraycopy(spare, from, entries, from, to - from);
  }
}
