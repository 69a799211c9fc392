package org.inlay.core.parquet;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.Type;
import org.inlay.core.cache.DataCache;

/**
 * A batch of physical values, without nulls. The arrays are shared and must not be changed.
 *
 * @param numbers for BOOLEAN (0 or 1), INT32, INT64, and the raw bits of FLOAT and DOUBLE
 * @param data for the other types: value i lies from {@code starts[i]} to {@code ends[i]}
 */
public record PhysicalValues(Type type, long[] numbers, byte[] data, int[] starts, int[] ends)
    implements DataCache.Weighed {
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int[] NO_OFFSETS = {};
  private static final long[] NO_NUMBERS = {};
  private static final byte[] NO_DATA = {};

  static PhysicalValues ofNumbers(Type type, long[] numbers) {
    return new PhysicalValues(type, numbers, NO_DATA, NO_OFFSETS, NO_OFFSETS);
  }

  static PhysicalValues ofBytes(Type type, byte[] data, int[] starts, int[] ends) {
    return new PhysicalValues(type, NO_NUMBERS, data, starts, ends);
  }

  /** The one value in a minimum or maximum of the statistics. */
  public static PhysicalValues ofStatistic(Field leaf, byte[] encoded) {
    return isNumeric(leaf.type())
        ? plain(leaf, encoded, 0, encoded.length, 1)
        : ofBytes(leaf.type(), encoded, new int[] {0}, new int[] {encoded.length});
  }

  /** Decodes the PLAIN encoding. Binary values stay where they are in the array. */
  static PhysicalValues plain(Field leaf, byte[] data, int start, int end, int count) {
    Type type = leaf.type();
    int width = leaf.width();
    if ((type == Type.BOOLEAN ? (count + 7L) / 8 : (long) width * count) > end - start) {
      throw new IllegalArgumentException("it holds fewer values than its header says");
    }
    if (!isNumeric(type)) {
      return plainBytes(leaf, data, start, end, count);
    }
    long[] numbers = new long[count];
    if (type == Type.BOOLEAN) {
      for (int i = 0; i < count; i++) {
        numbers[i] = (data[start + (i >> 3)] >> (i & 7)) & 1;
      }
    } else if (width == 4) {
      for (int i = 0; i < count; i++) {
        numbers[i] = intAt(data, start + 4 * i);
      }
    } else {
      for (int i = 0; i < count; i++) {
        numbers[i] = longAt(data, start + 8 * i);
      }
    }
    return ofNumbers(type, numbers);
  }

  private static PhysicalValues plainBytes(Field leaf, byte[] data, int start, int end, int count) {
    int[] starts = new int[count];
    int[] ends = new int[count];
    boolean prefixed = leaf.type() == Type.BYTE_ARRAY;
    int length = leaf.width();
    for (int i = 0, at = start; i < count; i++) {
      if (prefixed) {
        length = intAt(data, at);
        at += 4;
      }
      if (length < 0 || length > end - at) {
        throw new IllegalArgumentException("a value runs past its end");
      }
      starts[i] = at;
      at += length;
      ends[i] = at;
    }
    return ofBytes(leaf.type(), data, starts, ends);
  }

  static PhysicalValues concat(Type type, List<PhysicalValues> parts) {
    int count = parts.stream().mapToInt(PhysicalValues::size).sum();
    int at = 0;
    if (isNumeric(type)) {
      long[] numbers = new long[count];
      for (PhysicalValues part : parts) {
        System.arraycopy(part.numbers, 0, numbers, at, part.size());
        at += part.size();
      }
      return ofNumbers(type, numbers);
    }
    byte[] data = new byte[Math.toIntExact(parts.stream().mapToLong(p -> p.data.length).sum())];
    int[] starts = new int[count];
    int[] ends = new int[count];
    int shift = 0;
    for (PhysicalValues part : parts) {
      System.arraycopy(part.data, 0, data, shift, part.data.length);
      for (int i = 0; i < part.size(); i++, at++) {
        starts[at] = part.starts[i] + shift;
        ends[at] = part.ends[i] + shift;
      }
      shift += part.data.length;
    }
    return ofBytes(type, data, starts, ends);
  }

  public static boolean isNumeric(Type type) {
    return type != Type.BYTE_ARRAY && type != Type.FIXED_LEN_BYTE_ARRAY && type != Type.INT96;
  }

  public static int intAt(byte[] data, int offset) {
    return (int) INT.get(data, offset);
  }

  public static long longAt(byte[] data, int offset) {
    return (long) LONG.get(data, offset);
  }

  /** A copy of some consecutive values. */
  PhysicalValues range(int from, int to) {
    if (isNumeric(type)) {
      return ofNumbers(type, Arrays.copyOfRange(numbers, from, to));
    }
    int[] newStarts = new int[to - from];
    int[] newEnds = new int[to - from];
    int shift = from == to ? 0 : starts[from];
    Arrays.setAll(newStarts, i -> starts[from + i] - shift);
    Arrays.setAll(newEnds, i -> ends[from + i] - shift);
    return ofBytes(
        type, Arrays.copyOfRange(data, shift, from == to ? 0 : ends[to - 1]), newStarts, newEnds);
  }

  /** One value, whose bytes are not copied. */
  PhysicalValues view(int index) {
    return isNumeric(type)
        ? range(index, index + 1)
        : ofBytes(type, data, new int[] {starts[index]}, new int[] {ends[index]});
  }

  /** How much of {@link #data} the values use. They lie there in order. */
  int dataLength() {
    return ends.length == 0 ? 0 : ends[ends.length - 1];
  }

  public int size() {
    return Math.max(numbers.length, starts.length);
  }

  /** A numeric value, taking integers as signed. */
  public double asDouble(int index) {
    long bits = numbers[index];
    if (type == Type.DOUBLE) {
      return Double.longBitsToDouble(bits);
    }
    return type == Type.FLOAT ? (double) Float.intBitsToFloat((int) bits) : (double) bits;
  }

  /**
   * Sets a range of an array to the numbers at some indexes, and to 0 where an index is -1.
   * Integers are multiplied by the unit. The loops do not branch, as nulls cannot be predicted.
   *
   * @param nulls false if no index is -1, for which the compiler makes loops that are twice as fast
   */
  public void doubles(int[] indexes, boolean nulls, int from, int to, double unit, double[] found) {
    long[] bits = numbers.length == 0 ? new long[1] : numbers;
    if (type == Type.DOUBLE) {
      for (int i = from; i < to; i++) {
        found[i] = Double.longBitsToDouble(bitsOrZero(bits, indexes[i], nulls));
      }
    } else if (type == Type.FLOAT) {
      for (int i = from; i < to; i++) {
        found[i] = Float.intBitsToFloat((int) bitsOrZero(bits, indexes[i], nulls));
      }
    } else {
      for (int i = from; i < to; i++) {
        found[i] = unit * (double) bitsOrZero(bits, indexes[i], nulls);
      }
    }
  }

  private static long bitsOrZero(long[] bits, int index, boolean nulls) {
    int mask = ~index >> 31;
    return nulls ? bits[index & mask] & mask : bits[index];
  }

  public int length(int index) {
    return ends[index] - starts[index];
  }

  @Override
  public long bytes() {
    return 96 + 8L * size() + data.length;
  }
}
