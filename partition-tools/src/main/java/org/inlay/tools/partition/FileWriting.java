package org.inlay.tools.partition;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.function.LongConsumer;
import org.inlay.tools.write.EncodedRowGroup;
import org.inlay.tools.write.FileLayout;
import org.inlay.tools.write.RowGroupEncoder;

/** The last pass: one thread merges and writes, while the workers encode its row groups. */
final class FileWriting {
  private final FileLayout layout;
  private final Workers workers;
  private final LongConsumer progress;
  private final Queue<RowGroupEncoder> idleEncoders = new ConcurrentLinkedQueue<>();

  private record Pending(Slice slice, Future<EncodedRowGroup> encoded) {}

  FileWriting(FileLayout layout, Workers workers, LongConsumer progress) {
    this.layout = layout;
    this.workers = workers;
    this.progress = progress;
  }

  List<WrittenFile> run(Slicer slicer, FileCutter files, int maxInFlight) throws IOException {
    Deque<Pending> pending = new ArrayDeque<>();
    try {
      for (Slice slice = slicer.next(); slice != null; slice = slicer.next()) {
        Slice next = slice;
        pending.add(new Pending(slice, workers.submit(() -> encode(next))));
        if (pending.size() == maxInFlight) {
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

  private void write(Pending pending, FileCutter files) throws IOException {
    files.add(pending.slice, Workers.await(pending.encoded));
    progress.accept(pending.slice.rows().count());
  }

  private EncodedRowGroup encode(Slice slice) {
    RowGroupEncoder idle = idleEncoders.poll();
    RowGroupEncoder encoder = idle == null ? new RowGroupEncoder(layout) : idle;
    EncodedRowGroup encoded = encoder.encode(slice.rows());
    idleEncoders.add(encoder);
    return encoded;
  }
}
