package org.inlay.core.geometry;

import static org.inlay.core.parquet.PhysicalValues.intAt;
import static org.inlay.core.parquet.PhysicalValues.longAt;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Reads the numbers of ISO or extended WKB in either byte order, and checks that they lie within
 * its bytes. Malformed input raises an {@link IllegalArgumentException} that says what is wrong.
 */
final class WkbInput {
  private static final int MAX_NESTING = 64;

  /** From this many on, a bulk copy repays its setting up. */
  private static final int BULK_ORDINATES = 256;

  private static final int EXTENDED_Z = 0x80000000;
  private static final int EXTENDED_M = 0x40000000;
  private static final int EXTENDED_SRID = 0x20000000;

  private byte[] bytes = {};
  private int position;
  private int end;
  private boolean bigEndian;
  private int dimension;
  private int measures;

  void reset(Wkb wkb) {
    bytes = wkb.bytes();
    position = wkb.start();
    end = wkb.end();
  }

  /** Reads the header of a geometry that lies within {@code depth} collections. */
  GeometryType header(int depth) {
    if (depth > MAX_NESTING) {
      throw new IllegalArgumentException("collections nest deeper than " + MAX_NESTING);
    }
    require(1);
    byte order = bytes[position++];
    if (order != 0 && order != 1) {
      throw new IllegalArgumentException("it starts with byte " + order + ", not 0 or 1");
    }
    bigEndian = order == 0;
    int word = readInt();
    GeometryType plain = GeometryType.ofCode(word);
    dimension = 2;
    measures = 0;
    return plain != null ? plain : qualifiedType(word);
  }

  /** A type with Z, M or an SRID. */
  private GeometryType qualifiedType(int word) {
    int code = word & ~(EXTENDED_Z | EXTENDED_M | EXTENDED_SRID);
    int thousands = code / 1000;
    measures = (word & EXTENDED_M) != 0 || (thousands & 2) != 0 ? 1 : 0;
    dimension += measures + ((word & EXTENDED_Z) != 0 || (thousands & 1) != 0 ? 1 : 0);
    if ((word & EXTENDED_SRID) != 0) {
      readInt();
    }
    GeometryType type = thousands <= 3 ? GeometryType.ofCode(code % 1000) : null;
    if (type == null) {
      throw new IllegalArgumentException("type " + code + " is not a simple feature type");
    }
    return type;
  }

  int dimension() {
    return dimension;
  }

  int measures() {
    return measures;
  }

  /** A count of rings or parts, each of which takes at least four bytes. */
  int partCount() {
    int count = readInt();
    require(4 * Integer.toUnsignedLong(count));
    return count;
  }

  int vertexCount() {
    return readInt();
  }

  /** Moves past some vertices and returns the offset of the first, for {@link #ordinate}. */
  int vertices(int count) {
    long length = 8L * dimension * Integer.toUnsignedLong(count);
    require(length);
    int first = position;
    position += (int) length;
    return first;
  }

  double ordinate(int offset) {
    long bits = longAt(bytes, offset);
    return Double.longBitsToDouble(bigEndian ? Long.reverseBytes(bits) : bits);
  }

  /** Fills an array with the ordinates from an offset on. */
  void copy(int offset, double[] ordinates) {
    if (ordinates.length < BULK_ORDINATES) {
      for (int i = 0; i < ordinates.length; i++) {
        ordinates[i] = ordinate(offset + 8 * i);
      }
    } else {
      ByteBuffer.wrap(bytes, offset, 8 * ordinates.length)
          .order(bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN)
          .asDoubleBuffer()
          .get(ordinates);
    }
  }

  private int readInt() {
    require(4);
    int value = intAt(bytes, position);
    position += 4;
    return bigEndian ? Integer.reverseBytes(value) : value;
  }

  private void require(long length) {
    if (length > end - position) {
      throw new IllegalArgumentException("it is cut short");
    }
  }
}
