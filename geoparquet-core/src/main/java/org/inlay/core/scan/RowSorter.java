package org.inlay.core.scan;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.inlay.core.storage.ScratchFile;
import org.jspecify.annotations.Nullable;

/** Sorts rows in bounded memory: sorted runs go to one temporary file and are merged as read. */
final class RowSorter implements AutoCloseable {
  /** Small enough for many sorts at once. */
  private static final long RUN_BYTES = Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 64);

  private static final int BLOCK_BYTES = 16 << 10;

  private final Comparator<HeldRow> order;
  private final Queue<Run> runs;
  private final List<HeldRow> buffer = new ArrayList<>();
  private long buffered;
  private @Nullable ScratchFile scratch;

  private record Block(ScratchFile file, long offset, int length) {}

  /** The rows of a run that are in memory, and the blocks that hold the rest. */
  private record Run(Queue<HeldRow> rows, Queue<Block> blocks) {}

  RowSorter(Comparator<HeldRow> order) {
    this.order = order;
    this.runs = new PriorityQueue<>(Comparator.comparing(run -> run.rows.element(), order));
  }

  void add(HeldRow row) throws IOException {
    buffer.add(row);
    buffered += row.bytes();
    if (buffered > RUN_BYTES) {
      spill();
    }
  }

  /** The next row in order, once all have been added. */
  @Nullable HeldRow poll() throws IOException {
    if (!buffer.isEmpty()) {
      buffer.sort(order);
      runs.add(new Run(new ArrayDeque<>(buffer), new ArrayDeque<>()));
      buffer.clear();
    }
    Run run = runs.poll();
    if (run == null) {
      return null;
    }
    HeldRow row = run.rows.remove();
    resume(run);
    return row;
  }

  private void spill() throws IOException {
    if (scratch == null) {
      scratch = new ScratchFile();
    }
    buffer.sort(order);
    Run run = new Run(new ArrayDeque<>(), new ArrayDeque<>());
    ByteArrayOutputStream block = new ByteArrayOutputStream(2 * BLOCK_BYTES);
    DataOutputStream out = new DataOutputStream(block);
    for (int i = 0; i < buffer.size(); i++) {
      buffer.get(i).write(out);
      if (block.size() >= BLOCK_BYTES || i == buffer.size() - 1) {
        long offset = scratch.append(ByteBuffer.wrap(block.toByteArray()));
        run.blocks.add(new Block(scratch, offset, block.size()));
        block.reset();
      }
    }
    buffer.clear();
    buffered = 0;
    resume(run);
  }

  /** Puts a run back among those being merged, unless it is used up. */
  private void resume(Run run) throws IOException {
    Block block = run.rows.isEmpty() ? run.blocks.poll() : null;
    if (block != null) {
      byte[] bytes = new byte[block.length];
      block.file.read(block.offset, ByteBuffer.wrap(bytes));
      DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
      while (in.available() > 0) {
        run.rows.add(HeldRow.read(in));
      }
    }
    if (!run.rows.isEmpty()) {
      runs.add(run);
    }
  }

  @Override
  public void close() throws IOException {
    if (scratch != null) {
      scratch.close();
    }
  }
}
