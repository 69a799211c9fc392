package org.inlay.core.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.parquet.bytes.BytesUtils;
import org.junit.jupiter.api.Test;

class ByteBuilderTest {
  @Test
  void writesVarintsOfEveryLengthAsParquetJavaDoes() throws IOException {
    ByteBuilder written = new ByteBuilder();
    ByteArrayOutputStream expected = new ByteArrayOutputStream();
    for (int bit = 0; bit < Long.SIZE; bit++) {
      for (long value : new long[] {(1L << bit) - 1, 1L << bit, 0x9E3779B97F4A7C15L >>> bit}) {
        written.writeVarint(value);
        BytesUtils.writeUnsignedVarLong(value, expected);
      }
    }
    assertThat(written.toArray()).isEqualTo(expected.toByteArray());
  }
}
