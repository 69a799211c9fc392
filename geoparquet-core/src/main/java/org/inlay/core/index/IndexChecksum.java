package org.inlay.core.index;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/**
 * The last line of an index, with a checksum of all before it: one wrong digit would leave the JSON
 * valid and hide rows. An index that a script has written out again has no such line.
 */
final class IndexChecksum {
  private static final String START = "\n,\"checksum\":\"";
  private static final int LENGTH = lastLine(new CRC32C()).length();

  private IndexChecksum() {}

  static String lastLine(Checksum ofTheRest) {
    return START + HexFormat.of().toHexDigits((int) ofTheRest.getValue()) + "\"}\n";
  }

  static void verify(byte[] index) throws IOException {
    int end = Math.max(0, index.length - LENGTH);
    String line = new String(index, end, index.length - end, US_ASCII);
    Checksum checksum = new CRC32C();
    checksum.update(index, 0, end);
    if (line.startsWith(START) && !line.equals(lastLine(checksum))) {
      throw new IOException("its checksum does not match; run `inlay index`");
    }
  }
}
