package org.inlay.core.index;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.zip.CRC32C;

/**
 * The last line of an index, with a checksum of all before it: one wrong digit would leave the JSON
 * valid and hide rows. An index that a script has written out again has no such line.
 */
final class IndexChecksum {
  private static final String START = "\n,\"checksum\":\"";
  private static final int LENGTH = lastLine(new byte[0], 0).length();

  private IndexChecksum() {}

  /** Puts the line in place of a JSON object's closing brace. */
  static byte[] addTo(byte[] object) {
    int end = object.length - 1;
    byte[] line = lastLine(object, end).getBytes(US_ASCII);
    return ByteBuffer.allocate(end + LENGTH).put(object, 0, end).put(line).array();
  }

  static void verify(byte[] index) throws IOException {
    int end = Math.max(0, index.length - LENGTH);
    String line = new String(index, end, index.length - end, US_ASCII);
    if (line.startsWith(START) && !line.equals(lastLine(index, end))) {
      throw new IOException("its checksum does not match; run `inlay index`");
    }
  }

  private static String lastLine(byte[] text, int end) {
    CRC32C checksum = new CRC32C();
    checksum.update(text, 0, end);
    return START + HexFormat.of().toHexDigits((int) checksum.getValue()) + "\"}\n";
  }
}
