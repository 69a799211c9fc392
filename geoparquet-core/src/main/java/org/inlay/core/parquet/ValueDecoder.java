package org.inlay.core.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** Decodes the values of a page that uses no dictionary. The delta reader is parquet-java's. */
final class ValueDecoder {
  /** Writers put 128 to 2,048 values in a block. */
  private static final int MAX_DELTA_BLOCK = 1 << 17;

  private ValueDecoder() {}

  /** What an encoding expands to is reserved through the page's decoder. */
  static PhysicalValues decode(
      Field leaf, Encoding encoding, ByteBuffer encoded, int count, PageDecoder page)
      throws IOException {
    int start = encoded.arrayOffset() + encoded.position();
    int end = start + encoded.remaining();
    return switch (encoding) {
      case PLAIN -> PhysicalValues.plain(leaf, encoded.array(), start, end, count);
      case RLE -> booleans(encoded, count);
      case BYTE_STREAM_SPLIT -> joinStreams(leaf, encoded, count, page);
      case DELTA_BINARY_PACKED -> deltas(leaf, encoded, count);
      case DELTA_LENGTH_BYTE_ARRAY -> binaries(leaf, new int[count], encoded, page);
      case DELTA_BYTE_ARRAY -> binaries(leaf, lengths(encoded, count), encoded, page);
      default -> throw new IOException("the encoding " + encoding + " is not supported");
    };
  }

  private static PhysicalValues booleans(ByteBuffer encoded, int count) {
    encoded.position(encoded.position() + Integer.BYTES);
    int[] bits = RunLengthDecoder.decode(encoded, 1, count);
    return PhysicalValues.ofNumbers(Type.BOOLEAN, Arrays.stream(bits).asLongStream().toArray());
  }

  private static PhysicalValues joinStreams(
      Field leaf, ByteBuffer encoded, int count, PageDecoder page) throws IOException {
    int width = leaf.width();
    byte[] streams = encoded.array();
    int at = encoded.arrayOffset() + encoded.position();
    byte[] plain =
        new byte[page.reserve(Math.min(encoded.remaining(), (long) width * count), "a page")];
    for (int stream = 0; stream < width; stream++) {
      for (int i = 0; i < count; i++) {
        plain[i * width + stream] = streams[at++];
      }
    }
    return PhysicalValues.plain(leaf, plain, 0, plain.length, count);
  }

  private static PhysicalValues deltas(Field leaf, ByteBuffer encoded, int count)
      throws IOException {
    ValuesReader reader = deltaReader(encoded, count);
    long[] numbers = new long[count];
    boolean narrow = leaf.type() == Type.INT32;
    for (int i = 0; i < count; i++) {
      numbers[i] = narrow ? reader.readInteger() : reader.readLong();
    }
    return PhysicalValues.ofNumbers(leaf.type(), numbers);
  }

  /** Moves past a run of deltas. The library allocates whatever their header asks for. */
  private static ValuesReader deltaReader(ByteBuffer encoded, int count) throws IOException {
    ByteBuffer header = encoded.duplicate();
    int blockSize = (int) Varints.read(header);
    int miniblocks = (int) Varints.read(header);
    int total = (int) Varints.read(header);
    if (blockSize > MAX_DELTA_BLOCK
        || miniblocks <= 0
        || miniblocks > blockSize
        || total < count
        || total > Math.max(count, MAX_DELTA_BLOCK)) {
      throw new IOException("the header of its deltas is damaged");
    }
    ByteBufferInputStream stream = ByteBufferInputStream.wrap(encoded.slice());
    ValuesReader reader = new DeltaBinaryPackingValuesReader();
    reader.initFromPage(count, stream);
    encoded.position(encoded.position() + (int) stream.position());
    return reader;
  }

  private static int[] lengths(ByteBuffer encoded, int count) throws IOException {
    ValuesReader reader = deltaReader(encoded, count);
    int[] lengths = new int[count];
    Arrays.setAll(lengths, unused -> reader.readInteger());
    return lengths;
  }

  /** Each value is a prefix of the one before it, and then bytes of its own. */
  private static PhysicalValues binaries(
      Field leaf, int[] prefixes, ByteBuffer encoded, PageDecoder page) throws IOException {
    int count = prefixes.length;
    int[] suffixes = lengths(encoded, count);
    int[] starts = new int[count];
    int[] ends = new int[count];
    long size = 0;
    long stored = 0;
    for (int i = 0; i < count; i++) {
      stored += suffixes[i];
      int previous = i == 0 ? 0 : ends[i - 1] - starts[i - 1];
      if (prefixes[i] < 0
          || prefixes[i] > previous
          || suffixes[i] < 0
          || stored > encoded.remaining()) {
        throw new IOException("a value runs past its end");
      }
      starts[i] = (int) size;
      size += (long) prefixes[i] + suffixes[i];
      ends[i] = (int) size;
    }
    byte[] data = new byte[page.reserve(size, "a page")];
    for (int i = 0; i < count; i++) {
      System.arraycopy(data, i == 0 ? 0 : starts[i - 1], data, starts[i], prefixes[i]);
      encoded.get(data, starts[i] + prefixes[i], suffixes[i]);
    }
    return PhysicalValues.ofBytes(leaf.type(), data, starts, ends);
  }
}
