package org.inlay.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import org.inlay.core.Json;

/**
 * An HTTP response to a request that has been checked, whose body is written as the data is read.
 */
record Reply(String contentType, Body body) {
  static Reply of(String contentType, byte[] bytes) {
    return new Reply(contentType, out -> out.write(bytes));
  }

  static Reply xml(String contentType, Xml root) {
    return of(contentType, root.document().getBytes(UTF_8));
  }

  static Reply json(Object value) throws IOException {
    return of("application/json", Json.MAPPER.writeValueAsBytes(value));
  }

  interface Body {
    void writeTo(OutputStream out) throws IOException;
  }
}
