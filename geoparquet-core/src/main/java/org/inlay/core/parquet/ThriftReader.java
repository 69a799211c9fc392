package org.inlay.core.parquet;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.apache.parquet.format.InterningProtocol;
import org.apache.parquet.format.PageHeader;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/**
 * Reads Parquet's Thrift structures, such as footers and page headers. Unlike parquet-java's {@code
 * Util}, it allocates no list or string that is longer than the input.
 */
final class ThriftReader {
  private ThriftReader() {}

  static <T extends TBase<?, ?>> T read(T empty, ByteArrayInputStream input) throws IOException {
    int limit = input.available();
    try {
      empty.read(
          new InterningProtocol(new TCompactProtocol(new TIOStreamTransport(input), limit, limit)));
      return empty;
    } catch (TException e) {
      // Some messages go on to print the whole structure.
      throw new IOException(String.valueOf(e.getMessage()).split(" Struct: ", 2)[0], e);
    }
  }

  static PageHeader pageHeader(ByteArrayInputStream input) throws IOException {
    PageHeader header = read(new PageHeader(), input);
    if (header.compressed_page_size < 0) {
      throw new IOException("its size is negative");
    }
    return header;
  }
}
