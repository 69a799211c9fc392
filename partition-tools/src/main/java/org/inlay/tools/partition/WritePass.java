package org.inlay.tools.partition;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import org.inlay.core.write.EncodedRowGroup;
import org.inlay.core.write.OutputLayout;
import org.inlay.core.write.PackedRows;
import org.inlay.core.write.RowGroupEncoder;
import org.inlay.tools.partition.RowGroupCutter.Cut;
import org.inlay.tools.partition.output.FileSink;

/**
 * Writes the sorted rows of {@code partition} to files: one thread merges and writes, while the
 * workers encode its row groups.
 */
final class WritePass {
  private final PartitionOptions options;
  private final OutputLayout layout;
  private final JobThreads workers;
  private final Listener listener;
  private final Queue<RowGroupEncoder> idleEncoders = new ConcurrentLinkedQueue<>();

  /** Hears of each row group, in order. */
  interface Listener {
    void written(String file, EncodedRowGroup rows) throws IOException;
  }

  private record Pending(Cut cut, Future<EncodedRowGroup> encoded) {}

  WritePass(PartitionOptions options, OutputLayout layout, JobThreads workers, Listener listener) {
    this.options = options;
    this.layout = layout;
    this.workers = workers;
    this.listener = listener;
  }

  List<WrittenFile> run(
      RowGroupCutter.Rows sorted, List<GroupSize> groups, FileSink sink, int maxInFlight)
      throws IOException {
    RowGroupCutter cutter = new RowGroupCutter(sorted, groups, options);
    Deque<Pending> pending = new ArrayDeque<>();
    try (FileCutter files = new FileCutter(sink, layout, options.preset())) {
      for (Cut cut = cutter.next(); cut != null; cut = cutter.next()) {
        PackedRows rows = cut.rows();
        pending.add(new Pending(cut, workers.submit(() -> encode(rows))));
        while (load(pending) >= maxInFlight) {
          write(pending.remove(), files);
        }
      }
      while (!pending.isEmpty()) {
        write(pending.remove(), files);
      }
      return files.finish();
    } finally {
      for (var idle = idleEncoders.poll(); idle != null; idle = idleEncoders.poll()) {
        idle.close();
      }
    }
  }

  /** In row groups of the preset's size; one that holds a huge row counts as several. */
  private long load(Deque<Pending> pending) {
    long load = 0;
    for (Pending each : pending) {
      load += Math.max(1, each.cut.rows().weight() / options.preset().rowGroupBytes);
    }
    return load;
  }

  private void write(Pending pending, FileCutter files) throws IOException {
    EncodedRowGroup rows = JobThreads.await(pending.encoded);
    listener.written(files.add(pending.cut, rows), rows);
  }

  private EncodedRowGroup encode(PackedRows rows) {
    RowGroupEncoder idle = idleEncoders.poll();
    RowGroupEncoder encoder = idle == null ? new RowGroupEncoder(layout) : idle;
    EncodedRowGroup encoded = encoder.encode(rows);
    if (rows.count() == 1) {
      encoder.close(); // Its buffers may have grown to the size of a huge row.
    } else {
      idleEncoders.add(encoder);
    }
    return encoded;
  }
}
