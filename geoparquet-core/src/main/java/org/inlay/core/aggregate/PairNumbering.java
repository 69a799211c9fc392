package org.inlay.core.aggregate;

import java.util.Arrays;

/** Numbers distinct pairs of integers from 0, in order of appearance, without boxing them. */
final class PairNumbering {
  /** Open addressing, at most a quarter full. A slot holds a pair's number plus one. */
  private int[] slots = new int[256];

  private long[] pairs = new long[64];
  private int size;

  int size() {
    return size;
  }

  int first(int number) {
    return (int) (pairs[number] >>> 32);
  }

  int second(int number) {
    return (int) pairs[number];
  }

  /** Neither integer may be negative. */
  int of(int first, int second) {
    long pair = (long) first << 32 | second;
    int slot = slotOf(pair);
    return slots[slot] > 0 ? slots[slot] - 1 : add(pair, slot);
  }

  private int slotOf(long pair) {
    int mask = slots.length - 1;
    int slot = (int) ((pair * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(mask));
    while (slots[slot] > 0 && pairs[slots[slot] - 1] != pair) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private int add(long pair, int slot) {
    pairs[size] = pair;
    slots[slot] = ++size;
    if (size == pairs.length) {
      pairs = Arrays.copyOf(pairs, 2 * size);
      slots = new int[4 * pairs.length];
      for (int number = 0; number < size; number++) {
        slots[slotOf(pairs[number])] = number + 1;
      }
    }
    return size - 1;
  }
}
