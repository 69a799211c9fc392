package org.inlay.tools.partition;

import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.inlay.core.storage.IoThreads;
import org.inlay.core.write.ByteBuilder;
import org.inlay.core.write.RowSpan;
import org.inlay.tools.partition.key.RowOrder;
import org.inlay.tools.partition.sort.ExternalSorter;
import org.inlay.tools.partition.sort.SortBatch;
import org.inlay.tools.partition.source.RowReader;
import org.inlay.tools.partition.source.RowSource;
import org.inlay.tools.partition.source.Split;
import org.jspecify.annotations.Nullable;

/**
 * Reads the input of {@code partition} into the external sorter, in one pass or two.
 *
 * <p>Keys depend on the extent of all rows, so a pass that summarises them comes first. It keeps
 * whole rows for as long as they fit in memory, and if they all do, the input is read only once.
 * Otherwise it goes on with the geometry alone, and the input is read a second time. Of a dataset
 * that is being changed, the index gives the extent, and the first pass reads only a sample.
 */
final class SortPasses {
  private final RowSource source;
  private final ExternalSorter sorter;
  private final long budget;
  private final JobThreads workers;
  private final Progress progress;
  private final Queue<SortBatch> kept = new ConcurrentLinkedQueue<>();
  private long keptBytes;
  private volatile boolean keepsRows;

  private interface BatchSink {
    void accept(SortBatch batch) throws IOException;
  }

  SortPasses(
      RowSource source, ExternalSorter sorter, long budget, JobThreads workers, Progress progress) {
    this.source = source;
    this.sorter = sorter;
    this.budget = budget;
    this.workers = workers;
    this.progress = progress;
    this.keepsRows = source.uncompressedBytes() < budget;
  }

  void summarise(InputSummary summary) throws IOException {
    progress.phase("Reading", source.rows());
    Queue<Split> splits = new ConcurrentLinkedQueue<>(source.splits());
    workers.onEach(
        () -> {
          Batcher batcher = new Batcher(this::keep);
          ByteBuilder geometries = new ByteBuilder();
          for (Split split = splits.poll(); split != null; split = splits.poll()) {
            RowReader reader = split.open();
            boolean isTrusted = summary.trust(source.knownExtent(split));
            if (isTrusted && !keepsRows) {
              long first = reader.nextNumber();
              summary.sampleFrom(reader, geometries);
              progress.advance(reader.nextNumber() - first);
            }
            while (reader.hasNext()) {
              IoThreads.checkInterrupted();
              RowSpan rows = keepsRows ? batcher.read(reader) : reader.nextGeometries(geometries);
              summary.observe(rows, reader, isTrusted);
              progress.advance(rows.count());
            }
          }
          batcher.flush();
          return batcher;
        });
  }

  private synchronized void keep(SortBatch batch) {
    kept.add(batch);
    keptBytes += batch.bytes();
    if (keptBytes > budget) {
      keepsRows = false;
      kept.clear();
    }
  }

  /** Feeds every row to the sorter, and returns the groups that they fall into. */
  List<GroupSize> sort(RowOrder order) throws IOException {
    progress.phase("Sorting", source.rows());
    if (!keepsRows) {
      sorter.expectOverflow();
    }
    Queue<Split> splits = new ConcurrentLinkedQueue<>(keepsRows ? List.of() : source.splits());
    List<List<GroupSize>> ofThreads =
        workers.onEach(
            () -> {
              GroupCounter groups = new GroupCounter(order);
              ExternalSorter.Feeder feeder = sorter.feeder(groups);
              feed(
                  splits,
                  batch -> {
                    IoThreads.checkInterrupted();
                    feeder.add(batch);
                    progress.advance(batch.count());
                  });
              return groups.seen();
            });
    return GroupCounter.merge(ofThreads.stream().flatMap(List::stream).toList());
  }

  private void feed(Queue<Split> splits, BatchSink sink) throws IOException {
    for (SortBatch batch = kept.poll(); batch != null; batch = kept.poll()) {
      sink.accept(batch);
    }
    Batcher batcher = new Batcher(sink);
    for (Split split = splits.poll(); split != null; split = splits.poll()) {
      for (RowReader reader = split.open(); reader.hasNext(); ) {
        batcher.read(reader);
      }
    }
    batcher.flush();
  }

  /** Gathers one thread's rows into batches. */
  private final class Batcher {
    private final BatchSink sink;
    private @Nullable SortBatch batch;

    Batcher(BatchSink sink) {
      this.sink = sink;
    }

    RowSpan read(RowReader reader) throws IOException {
      if (batch == null) {
        batch = sorter.newBatch();
      }
      RowSpan rows = reader.append(batch.rows(), batch.capacity());
      if (!batch.add(rows)) {
        flush();
      }
      return rows;
    }

    void flush() throws IOException {
      if (batch != null) {
        sink.accept(batch);
        batch = null;
      }
    }
  }
}
