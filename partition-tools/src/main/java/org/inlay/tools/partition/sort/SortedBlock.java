package org.inlay.tools.partition.sort;

import java.util.List;
import org.inlay.core.write.ByteBuilder;

/**
 * Rows, and an index that lists them in key order. The rows themselves are never put in order:
 * moving them would cost more than sorting their keys does.
 *
 * @param index for each row an entry: its start, its end, the length of its key, and the key
 */
record SortedBlock(byte[] index, byte[] rows) implements RunCursor.Block {
  static final int HEADER_BYTES = 2 * Integer.BYTES + Short.BYTES;

  /** Starts an entry. The caller appends the key, and passes the result to {@link #endEntry}. */
  static int startEntry(int rowStart, int rowEnd, ByteBuilder index) {
    int entry = index.extend(HEADER_BYTES);
    ByteBuilder.setLong(index.array(), entry, (long) rowEnd << Integer.SIZE | rowStart);
    return entry;
  }

  static void endEntry(int entry, ByteBuilder index) {
    int keyLength = index.size() - entry - HEADER_BYTES;
    index.array()[entry + Long.BYTES] = (byte) keyLength;
    index.array()[entry + Long.BYTES + 1] = (byte) (keyLength >>> Byte.SIZE);
  }

  /** Points at the row of an entry. The next entry starts where its key ends. */
  static void readEntry(int entry, KeyedRow row) {
    long range = ByteBuilder.longAt(row.keys, entry);
    row.rowStart = (int) range;
    row.rowEnd = (int) (range >>> Integer.SIZE);
    row.keyStart = entry + HEADER_BYTES;
    row.keyEnd = row.keyStart + (ByteBuilder.intAt(row.keys, entry + Long.BYTES) & 0xFFFF);
  }

  RunCursor cursor() {
    return new RunCursor(List.of(this));
  }

  long bytes() {
    return (long) index.length + rows.length;
  }
}
