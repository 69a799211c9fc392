package org.inlay.tools.input;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.inlay.core.DataException;
import org.jspecify.annotations.Nullable;

/**
 * An input to be converted to GeoParquet, as a file that can be read more than once.
 *
 * @param name what the user called it, which for a pipe or a converted file is not its path
 */
public record InputFile(
    Path path, String name, boolean gzipped, ReadOptions options, Consumer<String> notes) {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int QUOTED_LENGTH = 40;

  InputStream open() throws IOException {
    InputStream bytes = Files.newInputStream(path);
    try {
      return new BufferedInputStream(
          gzipped ? new GZIPInputStream(bytes, BUFFER_BYTES) : bytes, BUFFER_BYTES);
    } catch (IOException e) {
      bytes.close();
      throw fault("it is not gzip", e);
    }
  }

  /** The same input, as another program has converted it. */
  InputFile convertedTo(Path converted) {
    return new InputFile(converted, name, false, options, notes);
  }

  DataException fault(String cause) {
    return fault(cause, null);
  }

  DataException fault(String cause, @Nullable Throwable thrown) {
    return new DataException(name, cause, thrown);
  }

  void note(String message) {
    notes.accept(name + ": " + message);
  }

  /** A value, short enough for a message. */
  public static String quote(String value) {
    boolean cut = value.length() > QUOTED_LENGTH;
    return '"' + (cut ? value.substring(0, QUOTED_LENGTH) + "..." : value) + '"';
  }
}
