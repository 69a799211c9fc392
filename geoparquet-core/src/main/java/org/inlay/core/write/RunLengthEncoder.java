package org.inlay.core.write;

/** Parquet's hybrid of run-length encoding and bit packing, for levels and dictionary ids. */
final class RunLengthEncoder {
  private static final int GROUP = 8;

  private RunLengthEncoder() {}

  static void encode(int[] values, int count, int bits, ByteBuilder out) {
    int packedFrom = 0;
    int at = 0;
    while (at < count) {
      int runEnd = at + 1;
      while (runEnd < count && values[runEnd] == values[at]) {
        runEnd++;
      }
      if (runEnd - at >= 2 * GROUP) {
        pack(values, packedFrom, at, bits, out);
        writeRun(values[at], runEnd - at, bits, out);
        at = runEnd;
        packedFrom = runEnd;
      } else {
        at += GROUP;
      }
    }
    pack(values, packedFrom, count, bits, out);
  }

  static void writeRun(int value, int count, int bits, ByteBuilder out) {
    out.writeVarint((long) count << 1);
    for (int shift = 0; shift < bits; shift += Byte.SIZE) {
      out.write(value >>> shift);
    }
  }

  /** Packs whole groups; only the last values of a page are ever padded. */
  private static void pack(int[] values, int from, int to, int bits, ByteBuilder out) {
    if (from == to) {
      return;
    }
    int groups = (to - from + GROUP - 1) / GROUP;
    out.writeVarint((groups << 1) | 1);
    int at = out.extend(groups * bits);
    byte[] packed = out.array();
    long pending = 0;
    int pendingBits = 0;
    for (int i = from; i < from + groups * GROUP; i++) {
      pending |= (i < to ? (long) values[i] : 0) << pendingBits;
      for (pendingBits += bits; pendingBits >= Byte.SIZE; pendingBits -= Byte.SIZE) {
        packed[at++] = (byte) pending;
        pending >>>= Byte.SIZE;
      }
    }
  }
}
