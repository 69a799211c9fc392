package org.inlay.tools.partition.sort;

import java.util.ArrayDeque;
import java.util.Deque;
import org.inlay.tools.write.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * A queue of records in pooled memory. A record is its whole length, its key's length, the key and
 * the payload.
 */
public final class Records implements Run {
  public static final int MAX_KEY_BYTES = 4096;

  static final int HEADER_BYTES = Integer.BYTES + Short.BYTES;

  private final BlockPool pool;
  private final Deque<Block> blocks = new ArrayDeque<>();
  private int count;
  private long bytes;

  public Records(BlockPool pool) {
    this.pool = pool;
  }

  static int lengthAt(byte[] block, int record) {
    return Bytes.intAt(block, record);
  }

  static int payloadAt(byte[] block, int record) {
    int keyLength = (block[record + 4] & 0xFF) | (block[record + 5] << 8);
    return record + HEADER_BYTES + keyLength;
  }

  public int count() {
    return count;
  }

  public long bytes() {
    return bytes;
  }

  public void add(byte[] key, int keyFrom, int keyTo, byte[] payload, int from, int to) {
    int keyLength = keyTo - keyFrom;
    int length = HEADER_BYTES + keyLength + to - from;
    Block block = extend(length);
    int at = block.size - length;
    Bytes.setInt(block.bytes, at, length);
    block.bytes[at + 4] = (byte) keyLength;
    block.bytes[at + 5] = (byte) (keyLength >>> 8);
    System.arraycopy(key, keyFrom, block.bytes, at + HEADER_BYTES, keyLength);
    System.arraycopy(payload, from, block.bytes, at + HEADER_BYTES + keyLength, to - from);
  }

  /** Adds a copy of the cursor's record. */
  public void add(Cursor record) {
    int length = record.end() - record.start();
    Block block = extend(length);
    System.arraycopy(record.bytes(), record.start(), block.bytes, block.size - length, length);
  }

  private Block extend(int length) {
    Block last = blocks.peekLast();
    if (last == null || last.bytes.length - last.size < length) {
      last = new Block(pool.take(length), 0);
      blocks.add(last);
    }
    last.size += length;
    count++;
    bytes += length;
    return last;
  }

  /** Reads the records once, and frees their memory as it goes. */
  public Cursor drain() {
    return new Cursor(this, pool);
  }

  public void discard() {
    for (Block block = blocks.poll(); block != null; block = blocks.poll()) {
      pool.giveBack(block.bytes);
    }
  }

  Iterable<Block> blocks() {
    return blocks;
  }

  @Override
  public @Nullable Block nextBlock() {
    return blocks.poll();
  }
}
