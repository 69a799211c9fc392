package org.inlay.tools.partition;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.inlay.tools.partition.key.HiveKey;
import org.inlay.tools.partition.key.RowOrder;
import org.inlay.tools.partition.output.BoxLog;
import org.inlay.tools.partition.output.Destination;
import org.inlay.tools.partition.output.FileSink;
import org.inlay.tools.partition.sort.Sorter;
import org.inlay.tools.partition.source.RowSource;
import org.inlay.tools.write.FileLayout;

/** One run of {@code inlay partition}: survey, sort, write, check and commit. */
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

  public List<WrittenFile> writeTo(Destination destination) throws IOException {
    Path given = resources.tempDirectory();
    Path scratch = given == null ? destination.scratchDirectory() : given;
    try (BoxLog boxes = new BoxLog(scratch)) {
      List<WrittenFile> files = sortAndWrite(destination, boxes, scratch);
      checkComplete(files, source);
      progress.phase("Indexing", 0);
      destination.commit(boxes, options.lookups());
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

  private List<WrittenFile> sortAndWrite(FileSink destination, BoxLog boxes, Path scratch)
      throws IOException {
    try (Sorter sorter = new Sorter(resources.sortBytes(), resources.threads(), scratch);
        Workers workers = new Workers(resources.threads())) {
      SortPasses passes = new SortPasses(source, sorter, resources.sortBytes(), workers, progress);
      Survey survey = planner.newSurvey();
      passes.survey(survey);
      RowOrder order = planner.plan(survey);
      List<Group> groups = passes.sort(order);
      report(survey, groups, options, progress);
      if (sorter.spilledRuns() > 0) {
        progress.note("Sorted on disk, in " + sorter.spilledRuns() + " runs.");
      }

      progress.phase("Writing", source.rows());
      Preset preset = options.preset();
      FileLayout layout =
          new FileLayout(
              source.schema(), options.version(), preset.pages, keptInPaths(order, groups));
      try (FileCutter files = new FileCutter(destination, boxes, layout, preset)) {
        Slicer slicer = new Slicer(sorter.merge()::next, groups, options);
        return new FileWriting(layout, workers, progress::advance)
            .run(slicer, files, resources.rowGroupsInFlight(preset));
      }
    }
  }

  static Set<String> keptInPaths(RowOrder order, List<Group> groups) {
    Set<String> columns = new HashSet<>();
    for (int level = 0; level < order.hive().size(); level++) {
      Set<String> directories = new HashSet<>();
      for (Group group : groups) {
        directories.add(group.path().split("/", -1)[level]);
      }
      HiveKey key = order.hive().get(level);
      key.redundantColumn(directories).ifPresent(columns::add);
    }
    return columns;
  }

  public static void report(
      Survey survey, List<Group> groups, PartitionOptions options, Progress progress) {
    if (survey.crossingFeatures() > 0) {
      progress.warn(
          survey.crossingFeatures()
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
