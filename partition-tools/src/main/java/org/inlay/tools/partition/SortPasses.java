package org.inlay.tools.partition;

import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.inlay.tools.partition.key.RowOrder;
import org.inlay.tools.partition.key.Shape;
import org.inlay.tools.partition.sort.BlockPool;
import org.inlay.tools.partition.sort.Records;
import org.inlay.tools.partition.sort.Sorter;
import org.inlay.tools.partition.source.RowReader;
import org.inlay.tools.partition.source.RowSource;
import org.inlay.tools.partition.source.Split;
import org.inlay.tools.write.Bytes;
import org.locationtech.jts.geom.Envelope;

/**
 * Reads the input into a sorter.
 *
 * <p>Keys depend on the extent of all rows, so a survey comes first. It keeps whole rows for as
 * long as they fit in memory, and if they all do, the input is read only once. Otherwise it goes on
 * with the geometry alone, and the input is read a second time.
 */
final class SortPasses {
  private static final int ROWS_PER_STEP = 4096;

  private final RowSource source;
  private final BlockPool pool;
  private final Resources resources;
  private final Workers workers;
  private final Progress progress;
  private final Queue<Records> kept = new ConcurrentLinkedQueue<>();
  private volatile boolean keepsRows;

  private interface BatchSink {
    void accept(Records batch) throws IOException;
  }

  SortPasses(
      RowSource source, BlockPool pool, Resources resources, Workers workers, Progress progress) {
    this.source = source;
    this.pool = pool;
    this.resources = resources;
    this.workers = workers;
    this.progress = progress;
    this.keepsRows = source.uncompressedBytes() < resources.sortBytes();
  }

  void survey(Survey survey) throws IOException {
    progress.phase("Reading", source.rows());
    Queue<Split> splits = new ConcurrentLinkedQueue<>(source.splits());
    workers.onEach(
        () -> {
          Batcher batcher = new Batcher(this::keep);
          for (Split split = splits.poll(); split != null; split = splits.poll()) {
            RowReader rows = split.open();
            while (rows.remaining() > 0) {
              surveyStep(rows, survey, batcher);
            }
          }
          batcher.flush();
          return batcher;
        });
    if (!keepsRows) {
      discardKept();
    }
  }

  private void surveyStep(RowReader rows, Survey survey, Batcher batcher) throws IOException {
    Workers.checkCancelled();
    Shape shape = new Shape();
    Envelope extent = new Envelope();
    Bytes row = batcher.row;
    int count = Math.min(ROWS_PER_STEP, rows.remaining());
    for (int i = 0; i < count; i++) {
      long rowNumber = rows.rowNumber();
      row.clear();
      if (keepsRows) {
        rows.pack(row);
        batcher.add(rowNumber);
      } else {
        rows.packGeometry(row);
      }
      survey.observe(rows, rowNumber, row, shape, extent);
    }
    survey.include(extent);
    progress.advance(count);
  }

  private void keep(Records batch) {
    kept.add(batch);
    if (!keepsRows || pool.lentBytes() > resources.sortBytes()) {
      keepsRows = false;
      discardKept();
    }
  }

  private void discardKept() {
    for (Records batch = kept.poll(); batch != null; batch = kept.poll()) {
      batch.discard();
    }
  }

  /** Feeds every row to the sorter, and returns the groups that they fall into. */
  List<Group> sort(RowOrder order, Sorter sorter) throws IOException {
    progress.phase("Sorting", source.rows());
    if (!keepsRows) {
      sorter.expectOverflow();
    }
    Queue<Split> splits = new ConcurrentLinkedQueue<>(keepsRows ? List.of() : source.splits());
    return Groups.sum(
        workers.onEach(
            () -> {
              Groups groups = new Groups(order);
              Sorter.Feeder feeder = sorter.feeder(groups);
              feed(
                  splits,
                  batch -> {
                    Workers.checkCancelled();
                    feeder.add(batch);
                    progress.advance(batch.count());
                  });
              return groups;
            }));
  }

  private void feed(Queue<Split> splits, BatchSink sink) throws IOException {
    for (Records batch = kept.poll(); batch != null; batch = kept.poll()) {
      sink.accept(batch);
    }
    Batcher batcher = new Batcher(sink);
    for (Split split = splits.poll(); split != null; split = splits.poll()) {
      RowReader rows = split.open();
      while (rows.remaining() > 0) {
        long rowNumber = rows.rowNumber();
        batcher.row.clear();
        rows.pack(batcher.row);
        batcher.add(rowNumber);
      }
    }
    batcher.flush();
  }

  /** Gathers one thread's rows into batches. */
  private final class Batcher {
    final Bytes row = new Bytes();
    private final Bytes number = new Bytes();
    private final long batchBytes = resources.batchBytes();
    private final BatchSink sink;
    private Records batch = new Records(pool);

    Batcher(BatchSink sink) {
      this.sink = sink;
    }

    void add(long rowNumber) throws IOException {
      number.clear();
      number.writeLong(rowNumber);
      batch.add(number.array(), 0, Long.BYTES, row.array(), 0, row.size());
      if (batch.bytes() >= batchBytes) {
        flush();
      }
    }

    void flush() throws IOException {
      if (batch.count() > 0) {
        sink.accept(batch);
        batch = new Records(pool);
      }
    }
  }
}
