package org.inlay.tools.partition.sort;

import java.io.IOException;

/** A position in a series of records. What it points to is valid until {@link #next}. */
public final class Cursor {
  private static final byte[] NONE = {};

  private final Run run;
  private final BlockPool pool;
  private byte[] bytes = NONE;
  private int size;
  private int start;
  private int payload;
  private int end;

  Cursor(Run run, BlockPool pool) {
    this.run = run;
    this.pool = pool;
  }

  public boolean next() throws IOException {
    if (end == size && !nextBlock()) {
      return false;
    }
    start = end;
    payload = Records.payloadAt(bytes, start);
    end = start + Records.lengthAt(bytes, start);
    return true;
  }

  private boolean nextBlock() throws IOException {
    pool.giveBack(bytes);
    Block block = run.nextBlock();
    bytes = block == null ? NONE : block.bytes;
    size = block == null ? 0 : block.size;
    end = 0;
    return block != null;
  }

  public byte[] bytes() {
    return bytes;
  }

  int start() {
    return start;
  }

  public int keyStart() {
    return start + Records.HEADER_BYTES;
  }

  /** Where the key ends and the payload starts. */
  public int payloadStart() {
    return payload;
  }

  public int end() {
    return end;
  }
}
