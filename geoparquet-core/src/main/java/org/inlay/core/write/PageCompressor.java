package org.inlay.core.write;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;

/** Compresses and checksums pages. For one thread. */
final class PageCompressor implements AutoCloseable {
  /** Higher levels take much longer and gain little on coordinates. */
  private static final int LEVEL = 1;

  /** Negative levels find repeats, and leave the other bytes as they are. */
  private static final int QUICK_LEVEL = -3;

  private final ZstdCompressCtx zstd = new ZstdCompressCtx();
  private final CRC32 crc = new CRC32();
  private final ByteBuilder compressed = new ByteBuilder();

  /** Where callers assemble the page to write. */
  final ByteBuilder body = new ByteBuilder();

  final CompressionCodec codec;

  PageCompressor(boolean quick, boolean raw) {
    codec = raw ? CompressionCodec.UNCOMPRESSED : CompressionCodec.ZSTD;
    zstd.setLevel(quick ? QUICK_LEVEL : LEVEL);
  }

  /** Writes a header and {@link #body}, and returns their uncompressed size. */
  int write(PageType type, int entries, Encoding encoding, ByteBuilder out) {
    ByteBuilder stored = codec == CompressionCodec.ZSTD ? compress() : body;
    int size = stored.size();
    crc.reset();
    crc.update(stored.array(), 0, size);
    int start = out.size();
    ThriftWriter header = new ThriftWriter(out);
    header.i32(type.getValue()).i32(body.size()).i32(size).i32((int) crc.getValue());
    if (type == PageType.DATA_PAGE) {
      int levels = Encoding.RLE.getValue();
      header.struct(1).i32(entries).i32(encoding.getValue()).i32(levels).i32(levels);
    } else {
      header.struct(3).i32(entries).i32(encoding.getValue());
    }
    header.endStruct().endStruct();
    int uncompressed = out.size() - start + body.size();
    out.write(stored);
    body.clear();
    return uncompressed;
  }

  private ByteBuilder compress() {
    int bound = Math.toIntExact(Zstd.compressBound(body.size()));
    compressed.clear();
    compressed.extend(bound);
    compressed.truncate(
        zstd.compressByteArray(compressed.array(), 0, bound, body.array(), 0, body.size()));
    return compressed;
  }

  @Override
  public void close() {
    zstd.close();
  }
}
