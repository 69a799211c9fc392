package org.inlay.geoserver.wfs;

import java.io.IOException;
import java.io.OutputStream;
import org.inlay.geoserver.FailedDownloads;

/**
 * Makes a download that fails after its first bytes fail for the client too.
 *
 * <p>GeoServer would append an error report to what it has sent, and end the answer normally with
 * status 200. Asked to send an error status instead, it does so if the headers have not left. If
 * they have, the servlet container refuses, and drops the connection in mid-answer.
 */
final class AbortingStream extends OutputStream {
  private final OutputStream client;
  private boolean started;
  private boolean clientGone;

  /** Writes an answer. */
  interface Body {
    void writeTo(OutputStream out) throws IOException;
  }

  private AbortingStream(OutputStream client) {
    this.client = client;
  }

  static void run(OutputStream client, Body body) throws IOException {
    AbortingStream out = new AbortingStream(client);
    try {
      body.writeTo(out);
    } catch (IOException | RuntimeException | Error e) {
      if (!out.started || out.clientGone) {
        throw e;
      }
      throw FailedDownloads.report(e);
    }
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int start, int length) throws IOException {
    started |= length > 0;
    clientGone = true;
    client.write(bytes, start, length);
    clientGone = false;
  }

  @Override
  public void flush() throws IOException {
    clientGone = true;
    client.flush();
    clientGone = false;
  }
}
