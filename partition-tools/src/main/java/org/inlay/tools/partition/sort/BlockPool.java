package org.inlay.tools.partition.sort;

import java.util.ArrayDeque;
import java.util.Deque;

/** Lends and counts the memory that records are kept in, and reuses it. Thread-safe. */
public final class BlockPool {
  /** Also what the final merge buffers of each spilled run. */
  static final int BLOCK_BYTES = 128 * 1024;

  private final Deque<byte[]> free = new ArrayDeque<>();
  private long lentBytes;

  public synchronized long lentBytes() {
    return lentBytes;
  }

  byte[] take(int minimumBytes) {
    int length = Math.max(minimumBytes, BLOCK_BYTES);
    byte[] block;
    synchronized (this) {
      lentBytes += length;
      block = length == BLOCK_BYTES ? free.poll() : null;
      // An oversized block replaces spare ones, or the two kinds together would pass the budget.
      for (int spare = length; spare > BLOCK_BYTES; spare -= BLOCK_BYTES) {
        free.poll();
      }
    }
    return block == null ? new byte[length] : block;
  }

  synchronized void giveBack(byte[] block) {
    lentBytes -= block.length;
    if (block.length == BLOCK_BYTES) {
      free.push(block);
    }
  }
}
