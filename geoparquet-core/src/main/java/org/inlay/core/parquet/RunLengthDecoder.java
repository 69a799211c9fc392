package org.inlay.core.parquet;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Decodes Parquet's hybrid of repeated and bit-packed runs a whole page at a time. */
final class RunLengthDecoder {
  private RunLengthDecoder() {}

  /** Whether the input opens with one run that gives this level to all slots. */
  static boolean isConstant(ByteBuffer input, int level, int count) {
    ByteBuffer peek = input.duplicate();
    int header = (int) Varints.read(peek);
    return (header & 1) == 0 && header >>> 1 >= count && (peek.get() & 0xff) == level;
  }

  static int[] decode(ByteBuffer input, int bitWidth, int count) {
    if (bitWidth < 0 || bitWidth > Integer.SIZE) {
      throw new IllegalArgumentException("its values are " + bitWidth + " bits wide");
    }
    int[] values = new int[count];
    int filled = 0;
    while (filled < count) {
      int header = (int) Varints.read(input);
      boolean packed = (header & 1) == 1;
      long length = (header >>> 1) * (packed ? 8L : 1L);
      int end = (int) Math.min(count, filled + length);
      if (packed) {
        unpack(input, bitWidth, values, filled, end);
      } else {
        Arrays.fill(values, filled, end, readRepeatedValue(input, bitWidth));
      }
      filled = end;
    }
    return values;
  }

  private static void unpack(ByteBuffer input, int bitWidth, int[] values, int from, int to) {
    long mask = (1L << bitWidth) - 1;
    long window = 0;
    int bits = 0;
    for (int i = from; i < to; i++) {
      for (; bits < bitWidth; bits += 8) {
        window |= (input.get() & 0xffL) << bits;
      }
      values[i] = (int) (window & mask);
      window >>>= bitWidth;
      bits -= bitWidth;
    }
  }

  private static int readRepeatedValue(ByteBuffer input, int bitWidth) {
    int value = 0;
    for (int shift = 0; shift < bitWidth; shift += 8) {
      value |= (input.get() & 0xff) << shift;
    }
    return value;
  }
}
