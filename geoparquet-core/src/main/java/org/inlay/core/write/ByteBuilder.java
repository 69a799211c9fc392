package org.inlay.core.write;

import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing buffer, little-endian like Parquet, whose array can be read in place. */
public final class ByteBuilder extends OutputStream {
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int MAX_SIZE = Integer.MAX_VALUE - 16;

  private byte[] array;
  private int size;

  public ByteBuilder() {
    this(new byte[64]);
  }

  /** An empty buffer that fills this array before it grows. */
  public ByteBuilder(byte[] room) {
    array = room;
  }

  public static int intAt(byte[] bytes, int at) {
    return (int) INT.get(bytes, at);
  }

  public static long longAt(byte[] bytes, int at) {
    return (long) LONG.get(bytes, at);
  }

  public static void setInt(byte[] bytes, int at, int value) {
    INT.set(bytes, at, value);
  }

  public static void setLong(byte[] bytes, int at, long value) {
    LONG.set(bytes, at, value);
  }

  /** Stores the low 1, 4 or 8 bytes of a number. */
  public static void setNumber(byte[] bytes, int at, long bits, int width) {
    if (width == Long.BYTES) {
      setLong(bytes, at, bits);
    } else if (width == Integer.BYTES) {
      setInt(bytes, at, (int) bits);
    } else {
      bytes[at] = (byte) bits;
    }
  }

  /** The contents, valid up to {@link #size} and until the next write. */
  public byte[] array() {
    return array;
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  void truncate(int newSize) {
    size = newSize;
  }

  public byte[] toArray() {
    return Arrays.copyOf(array, size);
  }

  /** Adds room for the caller to fill, and returns where it starts. */
  public int extend(int length) {
    int start = size;
    if (length > array.length - start) {
      grow(length);
    }
    size = start + length;
    return start;
  }

  @Override
  public void write(int value) {
    int at = extend(1);
    array[at] = (byte) value;
  }

  @Override
  public void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int from, int length) {
    int at = extend(length);
    System.arraycopy(bytes, from, array, at, length);
  }

  public void write(ByteBuilder other) {
    write(other.array, 0, other.size);
  }

  public void writeInt(int value) {
    int at = extend(Integer.BYTES);
    INT.set(array, at, value);
  }

  public void writeLong(long value) {
    int at = extend(Long.BYTES);
    LONG.set(array, at, value);
  }

  /**
   * Seven bits to a byte. The last four bytes take no branch, as nothing can predict how many there
   * are.
   */
  public void writeVarint(long value) {
    long rest = value;
    for (; rest >>> 28 != 0; rest >>>= 7) {
      write((int) rest | 0x80);
    }
    int bits = (int) rest;
    int unusedBytes = (Integer.numberOfLeadingZeros(bits | 1) - 4) / 7;
    int groups =
        (bits & 0x7F) | (bits << 1 & 0x7F00) | (bits << 2 & 0x7F0000) | (bits << 3 & 0x7F000000);
    writeInt(groups | 0x808080 >>> (Byte.SIZE * unusedBytes));
    size -= unusedBytes;
  }

  /** Writes the zigzag form, in which small negative numbers are short too. */
  public void writeSignedVarint(long value) {
    writeVarint((value << 1) ^ (value >> 63));
  }

  private void grow(int length) {
    long needed = (long) size + length;
    if (needed > MAX_SIZE) {
      throw new IllegalArgumentException("a row is larger than Parquet's limit of 2 GB");
    }
    array = Arrays.copyOf(array, (int) Math.min(MAX_SIZE, Math.max(needed, 2L * array.length)));
  }
}
