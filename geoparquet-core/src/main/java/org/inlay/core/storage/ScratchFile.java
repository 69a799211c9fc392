package org.inlay.core.storage;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;

/** A temporary file for what does not fit in memory. It goes when closed. For one thread. */
public final class ScratchFile implements AutoCloseable {
  private final FileChannel channel;
  private long size;

  public ScratchFile() throws IOException {
    channel = FileChannel.open(Files.createTempFile("inlay", ".tmp"), READ, WRITE, DELETE_ON_CLOSE);
  }

  /** Returns where the bytes went. */
  public long append(ByteBuffer bytes) throws IOException {
    long offset = size;
    while (bytes.hasRemaining()) {
      size += channel.write(bytes, size);
    }
    return offset;
  }

  /** Fills the buffer. */
  public void read(long offset, ByteBuffer into) throws IOException {
    for (long at = offset; into.hasRemaining(); ) {
      int count = channel.read(into, at);
      if (count < 0) {
        throw new EOFException("a temporary file was cut short");
      }
      at += count;
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
