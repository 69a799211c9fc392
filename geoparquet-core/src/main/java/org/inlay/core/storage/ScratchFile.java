package org.inlay.core.storage;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.inlay.core.DataException;

/** A temporary file for what does not fit in memory. It goes when closed. For one thread. */
public final class ScratchFile implements AutoCloseable {
  private final FileChannel channel;
  private final Path directory;
  private long size;

  public ScratchFile() throws IOException {
    this(Path.of(System.getProperty("java.io.tmpdir")));
  }

  public ScratchFile(Path directory) throws IOException {
    this.directory = directory;
    Path file = Files.createTempFile(directory, ".inlay", ".inlay-tmp");
    channel = FileChannel.open(file, READ, WRITE, DELETE_ON_CLOSE);
  }

  /** Returns where the bytes went. */
  public long append(ByteBuffer bytes) throws IOException {
    long offset = size;
    try {
      while (bytes.hasRemaining()) {
        size += channel.write(bytes, size);
      }
    } catch (ClosedChannelException interrupted) {
      throw interrupted;
    } catch (IOException e) {
      throw new DataException(
          directory.toString(), "cannot write temporary data: " + e.getMessage(), e);
    }
    return offset;
  }

  /** Fills the buffer. Any thread may call this. */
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
