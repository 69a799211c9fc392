package org.inlay.core.parquet;

import java.nio.ByteBuffer;

/**
 * Reads integers of seven bits to a byte, the low ones first, which parquet-java reads only from
 * streams.
 */
public final class Varints {
  private Varints() {}

  public static long read(ByteBuffer in) {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  public static long readSigned(ByteBuffer in) {
    long value = read(in);
    return (value >>> 1) ^ -(value & 1);
  }
}
