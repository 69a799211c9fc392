package org.inlay.tools.partition.sort;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.UUID;
import org.inlay.core.DataException;
import org.jspecify.annotations.Nullable;

/**
 * Sorted runs on disk, for one writing thread. The operating system frees the file however the
 * process ends.
 */
final class SpillFile implements Closeable {
  private final Path directory;
  private final FileChannel channel;
  private final BlockPool pool;

  SpillFile(Path directory, BlockPool pool) throws IOException {
    Path path = directory.resolve(".inlay-sort-" + UUID.randomUUID());
    this.directory = directory;
    this.channel = FileChannel.open(path, CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
    this.pool = pool;
  }

  Run write(Merge merge) throws IOException {
    SpilledRun run = new SpilledRun(channel.position());
    Records buffer = new Records(pool);
    for (Cursor record = merge.next(); record != null; record = merge.next()) {
      if (buffer.bytes() + record.end() - record.start() > BlockPool.BLOCK_BYTES) {
        flush(buffer, run);
        buffer = new Records(pool);
      }
      buffer.add(record);
    }
    flush(buffer, run);
    return run;
  }

  private void flush(Records buffer, SpilledRun run) throws IOException {
    for (Block block : buffer.blocks()) {
      ByteBuffer bytes = ByteBuffer.wrap(block.bytes, 0, block.size);
      try {
        while (bytes.hasRemaining()) {
          channel.write(bytes);
        }
      } catch (IOException e) {
        throw new DataException(
            directory.toString(),
            "cannot write the sort's temporary data (" + e.getMessage() + "); see --temp-dir",
            e);
      }
      run.blockSizes.add(block.size);
    }
    buffer.discard();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private final class SpilledRun implements Run {
    final Deque<Integer> blockSizes = new ArrayDeque<>();
    private long position;

    SpilledRun(long position) {
      this.position = position;
    }

    @Override
    public @Nullable Block nextBlock() throws IOException {
      Integer size = blockSizes.poll();
      if (size == null) {
        return null;
      }
      Block block = new Block(pool.take(size), size);
      ByteBuffer bytes = ByteBuffer.wrap(block.bytes, 0, size);
      while (bytes.hasRemaining()) {
        if (channel.read(bytes, position + bytes.position()) < 0) {
          throw new EOFException(directory + ": the sort's temporary data was cut short");
        }
      }
      position += size;
      return block;
    }
  }
}
