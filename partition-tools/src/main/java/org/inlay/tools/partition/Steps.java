package org.inlay.tools.partition;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.inlay.tools.partition.key.RowOrder;
import org.inlay.tools.partition.key.Shape;
import org.inlay.tools.partition.output.FileSink;
import org.inlay.tools.partition.sort.BlockPool;
import org.inlay.tools.partition.sort.Cursor;
import org.inlay.tools.partition.sort.Records;
import org.inlay.tools.partition.source.RowReader;
import org.inlay.tools.partition.source.RowSource;
import org.inlay.tools.partition.source.Split;
import org.inlay.tools.write.Bytes;
import org.inlay.tools.write.FileLayout;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * The steps of a {@link Partitioner}, for a caller that shares out the work and sorts the rows
 * itself. Processes that have the same input, options and survey arrive at the same keys.
 */
public final class Steps {
  private static final int BATCH_BYTES = 1 << 20;

  private final RowSource source;
  private final PartitionOptions options;
  private final OrderPlanner planner;
  private @Nullable RowOrder order;

  /** Checks the options against the input's schema. */
  public Steps(RowSource source, PartitionOptions options) throws IOException {
    this.source = source;
    this.options = options;
    this.planner = new OrderPlanner(source, options);
  }

  public RowSource source() {
    return source;
  }

  public Survey survey(List<Split> splits) throws IOException {
    Survey survey = planner.newSurvey();
    Bytes row = new Bytes();
    Shape shape = new Shape();
    Envelope extent = new Envelope();
    for (Split split : splits) {
      for (RowReader rows = split.open(); rows.remaining() > 0; ) {
        long rowNumber = rows.rowNumber();
        row.clear();
        rows.packGeometry(row);
        survey.observe(rows, rowNumber, row, shape, extent);
      }
    }
    survey.include(extent);
    return survey;
  }

  /** One thread's maker of keys, given the survey of all rows. */
  public Groups keys(Survey whole) throws IOException {
    return new Groups(order(whole));
  }

  /** The hive columns that the files leave out, given the groups of all rows. */
  public Set<String> keptInPaths(Survey whole, List<Group> groups) throws IOException {
    return Partitioner.keptInPaths(order(whole), groups);
  }

  private synchronized RowOrder order(Survey whole) throws IOException {
    if (order == null) {
      order = planner.plan(whole);
    }
    return order;
  }

  /**
   * Writes a stretch of the sorted rows.
   *
   * @param rows keys and packed rows
   * @param groups the exact counts of these rows
   * @param partitions the stretch's share of {@code --partitions}
   */
  public List<WrittenFile> write(
      Iterator<Map.Entry<byte[], byte[]>> rows,
      List<Group> groups,
      Set<String> keptInPaths,
      @Nullable Integer partitions,
      FileSink sink)
      throws IOException {
    Preset preset = options.preset();
    FileLayout layout =
        new FileLayout(source.schema(), options.version(), preset.pages, keptInPaths);
    BlockPool pool = new BlockPool();
    try (Workers encoder = new Workers(1);
        FileCutter files = new FileCutter(sink, layout, preset)) {
      Slicer slicer =
          new Slicer(
              new Batches(rows, pool), groups, pool, options.with(partitions, options.regions()));
      return new FileWriting(layout, encoder, done -> {}).run(slicer, files, 1);
    }
  }

  private static final class Batches implements Slicer.Rows {
    private final Iterator<Map.Entry<byte[], byte[]>> rows;
    private final BlockPool pool;
    private Cursor cursor;

    Batches(Iterator<Map.Entry<byte[], byte[]>> rows, BlockPool pool) {
      this.rows = rows;
      this.pool = pool;
      this.cursor = new Records(pool).drain();
    }

    @Override
    public @Nullable Cursor next() throws IOException {
      if (cursor.next()) {
        return cursor;
      }
      Records batch = new Records(pool);
      while (batch.bytes() < BATCH_BYTES && rows.hasNext()) {
        Map.Entry<byte[], byte[]> row = rows.next();
        batch.add(row.getKey(), 0, row.getKey().length, row.getValue(), 0, row.getValue().length);
      }
      cursor = batch.drain();
      return cursor.next() ? cursor : null;
    }
  }
}
