package org.inlay.core.parquet;

import io.airlift.compress.Decompressor;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;

/** Decompresses page bodies. */
final class Codecs {
  private static final int HADOOP_FRAME_HEADER = 8;

  private Codecs() {}

  /** The input is a heap buffer; so is the result. */
  static ByteBuffer decompress(CompressionCodec codec, ByteBuffer input, byte[] output)
      throws IOException {
    byte[] data = input.array();
    int start = input.arrayOffset() + input.position();
    int length = input.remaining();
    int size = output.length;
    int produced =
        switch (codec) {
          case ZSTD -> Zstandard.decompress(data, start, length, output);
          case SNAPPY -> new SnappyDecompressor().decompress(data, start, length, output, 0, size);
          case LZ4_RAW -> new Lz4Decompressor().decompress(data, start, length, output, 0, size);
          case LZ4 -> framedOrRaw(new Lz4Decompressor(), data, start, length, output);
          case LZO -> framedOrRaw(new LzoDecompressor(), data, start, length, output);
          default ->
              drain(
                  decompressing(codec, new ByteArrayInputStream(data, start, length), size),
                  output);
        };
    if (produced != size) {
      throw new IOException("it decompresses to " + produced + " bytes, not " + size);
    }
    return ByteBuffer.wrap(output);
  }

  /** LZO and the older LZ4 come in frames or bare, and only an attempt tells which. */
  static boolean canStream(CompressionCodec codec) {
    return codec != CompressionCodec.LZ4 && codec != CompressionCodec.LZO;
  }

  /** Decompresses a body of this many plain bytes as it is read. */
  static DataInputStream stream(CompressionCodec codec, InputStream input, int size)
      throws IOException {
    return new DataInputStream(new BufferedInputStream(decompressing(codec, input, size), 1 << 16));
  }

  private static InputStream decompressing(CompressionCodec codec, InputStream input, int size)
      throws IOException {
    return switch (codec) {
      case UNCOMPRESSED -> input;
      case ZSTD -> Zstandard.stream(input);
      case SNAPPY, LZ4_RAW -> new Lz77InputStream(input, codec == CompressionCodec.SNAPPY, size);
      case GZIP -> new GZIPInputStream(input);
      case BROTLI -> new BrotliInputStream(input);
      default -> throw new IOException("the codec " + codec + " is not supported");
    };
  }

  private static int drain(InputStream stream, byte[] output) throws IOException {
    try (stream) {
      return stream.readNBytes(output, 0, output.length);
    }
  }

  /** Under one codec name, Java writers use Hadoop's frames and others a bare block. */
  private static int framedOrRaw(
      Decompressor codec, byte[] data, int start, int length, byte[] output) {
    return unframe(codec, ByteBuffer.wrap(data, start, length), output)
        ? output.length
        : codec.decompress(data, start, length, output, 0, output.length);
  }

  /** A frame is its plain size, then blocks that each start with their compressed size. */
  private static boolean unframe(Decompressor codec, ByteBuffer frames, byte[] output) {
    int produced = 0;
    while (frames.remaining() >= HADOOP_FRAME_HEADER) {
      long frameEnd = produced + Integer.toUnsignedLong(frames.getInt());
      while (produced < frameEnd) {
        int block = frames.remaining() < Integer.BYTES ? 0 : frames.getInt();
        if (frameEnd > output.length || block <= 0 || block > frames.remaining()) {
          return false;
        }
        try {
          int start = frames.arrayOffset() + frames.position();
          int room = output.length - produced;
          produced += codec.decompress(frames.array(), start, block, output, produced, room);
        } catch (MalformedInputException e) {
          return false;
        }
        frames.position(frames.position() + block);
      }
    }
    return produced == output.length;
  }
}
