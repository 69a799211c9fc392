package org.inlay.tools.partition;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.inlay.core.write.OutputLayout;
import org.inlay.tools.partition.key.KeyColumn;
import org.inlay.tools.partition.key.RowOrder;
import org.inlay.tools.partition.output.BoxLog;
import org.inlay.tools.partition.output.Destination;
import org.inlay.tools.partition.sort.ExternalSorter;
import org.inlay.tools.partition.source.RowSource;

/** One run of {@code inlay partition}: summarise the input, sort, write, check and commit. */
public final class Partitioner {
  private final RowSource source;
  private final PartitionOptions options;
  private final Resources resources;
  private final Progress progress;
  private final OrderPlanner planner;

  /** Checks the options against the input's schema, before any row is read. */
  public Partitioner(
      RowSource source, PartitionOptions options, Resources resources, Progress progress)
      throws IOException {
    resources.check(options.preset());
    this.source = source;
    this.options = options;
    this.resources = resources;
    this.progress = progress;
    this.planner = new OrderPlanner(source, options);
  }

  /** Says that the files will follow others whose smaller features theirs may cover. */
  public Partitioner outOfDrawingOrder() {
    planner.loseDrawingOrder();
    return this;
  }

  public List<WrittenFile> writeTo(Destination destination) throws IOException {
    KeyColumn.checkKey(source.schema(), destination.key());
    Path given = resources.tempDirectory();
    Path scratch = given == null ? destination.scratchDirectory() : given;
    try (BoxLog boxes = new BoxLog(scratch)) {
      List<WrittenFile> files = sortAndWrite(destination, boxes, scratch);
      checkComplete(files, source);
      progress.phase("Indexing", 0);
      destination.commit(boxes, options.lookups(), progress::warn);
      return files;
    }
  }

  public static void checkComplete(List<WrittenFile> files, RowSource source) {
    long rows = files.stream().mapToLong(WrittenFile::rows).sum();
    if (rows != source.rows()) {
      throw new IllegalStateException(
          rows + " rows were written of " + source.rows() + "; nothing was committed");
    }
  }

  private List<WrittenFile> sortAndWrite(Destination destination, BoxLog boxes, Path scratch)
      throws IOException {
    try (ExternalSorter sorter =
            new ExternalSorter(resources.sortBytes(), resources.threads(), scratch);
        JobThreads workers = new JobThreads(resources.threads())) {
      SortPasses passes = new SortPasses(source, sorter, resources.sortBytes(), workers, progress);
      InputSummary summary = planner.newSummary();
      passes.summarise(summary);
      RowOrder order = planner.plan(summary);
      List<GroupSize> groups = passes.sort(order);
      report(summary, groups, options, progress);
      if (sorter.spilledRuns() > 0) {
        progress.note("Sorted on disk, in " + sorter.spilledRuns() + " run(s).");
      }

      progress.phase("Writing", source.rows());
      OutputLayout layout =
          planner.layout(OrderPlanner.keptInPaths(order, groups, destination.keptFileNames()));
      WritePass.Listener listener =
          (file, rows) -> {
            boxes.add(file, rows.boxes());
            progress.advance(rows.rows());
          };
      int inFlight = resources.rowGroupsInFlight(options.preset());
      return new WritePass(options, layout, workers, listener)
          .run(sorter.merge()::next, groups, destination, inFlight);
    }
  }

  public static void report(
      InputSummary summary, List<GroupSize> groups, PartitionOptions options, Progress progress) {
    if (summary.crossingFeatures() > 0) {
      progress.warn(
          summary.crossingFeatures()
              + " feature(s) have an edge across the antimeridian, which makes them span the world."
              + " Split them at 180 degrees to have them drawn and found where they belong.");
    }
    if (options.by().hasCells() && !groups.isEmpty()) {
      long[] rows = groups.stream().mapToLong(group -> group.rows).sorted().toArray();
      progress.note(
          String.format(
              Locale.ROOT,
              "Cells: %,d. Rows in a cell: least %,d, median %,d, most %,d.",
              rows.length,
              rows[0],
              rows[rows.length / 2],
              rows[rows.length - 1]));
    }
  }
}
