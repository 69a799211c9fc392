package org.inlay.tools.partition;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.inlay.core.write.ByteBuilder;
import org.inlay.tools.partition.key.RowOrder;
import org.inlay.tools.partition.output.FileSink;
import org.inlay.tools.partition.sort.KeyedRow;
import org.inlay.tools.partition.source.RowReader;
import org.inlay.tools.partition.source.RowSource;
import org.inlay.tools.partition.source.Split;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a {@link Partitioner}, for a caller that shares out the work and sorts the rows
 * itself. Processes that have the same input, options and summary arrive at the same keys.
 */
public final class PartitionSteps {
  private final RowSource source;
  private final PartitionOptions options;
  private final OrderPlanner planner;
  private @Nullable RowOrder order;

  /** Checks the options against the input's schema. */
  public PartitionSteps(RowSource source, PartitionOptions options) throws IOException {
    this.source = source;
    this.options = options;
    this.planner = new OrderPlanner(source, options);
  }

  public RowSource source() {
    return source;
  }

  public InputSummary summarise(List<Split> splits) throws IOException {
    InputSummary summary = planner.newSummary();
    ByteBuilder buffer = new ByteBuilder();
    for (Split split : splits) {
      for (RowReader reader = split.open(); reader.hasNext(); ) {
        summary.observe(reader.nextGeometries(buffer), reader);
      }
    }
    return summary;
  }

  /** One thread's maker of keys, given the summary of all rows. */
  public GroupCounter keys(InputSummary whole) throws IOException {
    return new GroupCounter(order(whole));
  }

  /** The hive columns that the files leave out, given the groups of all rows. */
  public Set<String> keptInPaths(
      InputSummary whole, List<GroupSize> groups, List<String> otherFiles) throws IOException {
    return OrderPlanner.keptInPaths(order(whole), groups, otherFiles);
  }

  private synchronized RowOrder order(InputSummary whole) throws IOException {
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
      List<GroupSize> groups,
      Set<String> keptInPaths,
      @Nullable Integer partitions,
      FileSink sink)
      throws IOException {
    RowGroupCutter.Rows sorted =
        () -> {
          Map.Entry<byte[], byte[]> row = rows.hasNext() ? rows.next() : null;
          return row == null ? null : new KeyedRow(row.getKey(), row.getValue());
        };
    PartitionOptions share = options.with(partitions, options.regions());
    try (JobThreads encoder = new JobThreads(1)) {
      return new WritePass(share, planner.layout(keptInPaths), encoder, (file, written) -> {})
          .run(sorted, groups, sink, 1);
    }
  }
}
