package org.inlay.tools.partition.sort;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.inlay.core.storage.ScratchFile;
import org.inlay.core.write.ByteBuilder;
import org.inlay.core.write.PackedRows;
import org.jspecify.annotations.Nullable;

/** Sorted runs on disk, for one writing thread. */
final class SortedRunFile implements Closeable {
  /** What the last merge holds of each run. */
  private static final int BLOCK_BYTES = 128 * 1024;

  private static final int USUAL_BLOCK_ROWS = 1024;

  private final ScratchFile file;

  /** A block's place in the file, where its rows follow its index. */
  private record Stored(ScratchFile file, long offset, int indexBytes, int rowBytes)
      implements RunCursor.Block {
    @Override
    public byte[] index() throws IOException {
      return read(offset, indexBytes);
    }

    @Override
    public byte[] rows() throws IOException {
      return read(offset + indexBytes, rowBytes);
    }

    private byte[] read(long from, int length) throws IOException {
      byte[] bytes = new byte[length];
      file.read(from, ByteBuffer.wrap(bytes));
      return bytes;
    }
  }

  SortedRunFile(Path directory) throws IOException {
    file = new ScratchFile(directory);
  }

  RunCursor write(LoserTreeMerge merge) throws IOException {
    List<Stored> blocks = new ArrayList<>();
    ByteBuilder index = new ByteBuilder();
    ByteBuilder rows = new ByteBuilder();
    for (KeyedRow row = merge.next(); row != null; ) {
      row = fill(row, merge, index, rows);
      long offset = file.append(ByteBuffer.wrap(index.array(), 0, index.size()));
      file.append(ByteBuffer.wrap(rows.array(), 0, rows.size()));
      blocks.add(new Stored(file, offset, index.size(), rows.size()));
      index.clear();
      rows.clear();
    }
    return new RunCursor(blocks);
  }

  /** Copies one block's rows, and returns the row after them. */
  private static @Nullable KeyedRow fill(
      KeyedRow first, LoserTreeMerge merge, ByteBuilder index, ByteBuilder rows)
      throws IOException {
    PackedRows taken = new PackedRows(USUAL_BLOCK_ROWS);
    KeyedRow row = first;
    int size = 0;
    do {
      taken.add(row.rows, row.rowStart, row.rowEnd);
      int start = size;
      size += row.rowEnd - row.rowStart;
      int entry = SortedBlock.startEntry(start, size, index);
      index.write(row.keys, row.keyStart, row.keyEnd - row.keyStart);
      SortedBlock.endEntry(entry, index);
      row = merge.next();
    } while (row != null && row.rowEnd - row.rowStart < BLOCK_BYTES - index.size() - size);
    for (int i = 0; i < taken.count(); i++) {
      taken.copy(i, rows);
    }
    return row;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
