package org.inlay.core.parquet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.apache.parquet.column.values.deltalengthbytearray.DeltaLengthByteArrayValuesReader;
import org.apache.parquet.column.values.deltastrings.DeltaByteArrayReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** Decodes the values of a page that uses no dictionary. The delta family is parquet-java's. */
final class ValueDecoder {
  private ValueDecoder() {}

  static Values decode(Field leaf, Encoding encoding, ByteBuffer encoded, int count)
      throws IOException {
    int start = encoded.arrayOffset() + encoded.position();
    int end = start + encoded.remaining();
    return switch (encoding) {
      case PLAIN -> Values.plain(leaf, encoded.array(), start, end, count);
      case RLE -> booleans(encoded, count);
      case BYTE_STREAM_SPLIT -> joinStreams(leaf, encoded, count);
      case DELTA_BINARY_PACKED -> deltas(leaf, encoded, count);
      case DELTA_LENGTH_BYTE_ARRAY ->
          binaries(leaf, new DeltaLengthByteArrayValuesReader(), encoded, count);
      case DELTA_BYTE_ARRAY -> binaries(leaf, new DeltaByteArrayReader(), encoded, count);
      default -> throw new IOException("the encoding " + encoding + " is not supported");
    };
  }

  private static Values booleans(ByteBuffer encoded, int count) {
    encoded.position(encoded.position() + Integer.BYTES);
    int[] bits = RunLengths.decode(encoded, 1, count);
    return Values.ofNumbers(Type.BOOLEAN, Arrays.stream(bits).asLongStream().toArray());
  }

  private static Values joinStreams(Field leaf, ByteBuffer encoded, int count) {
    int width = Values.width(leaf);
    byte[] streams = encoded.array();
    int at = encoded.arrayOffset() + encoded.position();
    byte[] plain = new byte[Math.min(encoded.remaining(), Math.multiplyExact(width, count))];
    for (int stream = 0; stream < width; stream++) {
      for (int i = 0; i < count; i++) {
        plain[i * width + stream] = streams[at++];
      }
    }
    return Values.plain(leaf, plain, 0, plain.length, count);
  }

  private static Values deltas(Field leaf, ByteBuffer encoded, int count) throws IOException {
    ValuesReader reader = new DeltaBinaryPackingValuesReader();
    reader.initFromPage(count, ByteBufferInputStream.wrap(encoded.slice()));
    long[] numbers = new long[count];
    boolean narrow = leaf.type() == Type.INT32;
    for (int i = 0; i < count; i++) {
      numbers[i] = narrow ? reader.readInteger() : reader.readLong();
    }
    return Values.ofNumbers(leaf.type(), numbers);
  }

  private static Values binaries(Field leaf, ValuesReader reader, ByteBuffer encoded, int count)
      throws IOException {
    ByteArrayOutputStream data = new ByteArrayOutputStream(encoded.remaining());
    reader.initFromPage(count, ByteBufferInputStream.wrap(encoded.slice()));
    int[] starts = new int[count];
    int[] ends = new int[count];
    for (int i = 0; i < count; i++) {
      starts[i] = data.size();
      reader.readBytes().writeTo(data);
      ends[i] = data.size();
    }
    return Values.ofBytes(leaf.type(), data.toByteArray(), starts, ends);
  }
}
