package org.inlay.tools.inspect;

import static org.inlay.tools.inspect.ReportTables.count;

import java.util.ArrayList;
import java.util.List;
import org.inlay.core.dataset.DatasetLayout;

/** What would make a dataset serve better. */
final class Recommendations {
  /** A prepared dataset searches a few pages of 256 rows for a small tile. */
  private static final long MANY_ROWS = 20_000;

  private static final long MANY_FILES_FOR_A_TILE = 16;
  private static final long TINY_FILE_BYTES = 100_000;
  private static final int MANY_FILES = 100;
  private static final long LARGE_FILE_BYTES = 10_000_000;
  private static final double HIGH_SKEW = 10;

  /** The files of one commit are sorted among themselves, so a tile may open one of each commit. */
  private static final int MANY_COMMITS = 10;

  private Recommendations() {}

  static List<String> orNone(Report report) {
    return report.advice().isEmpty() ? List.of("Nothing to change.") : report.advice();
  }

  static List<String> of(Report report) {
    List<String> advice = new ArrayList<>();
    long commits =
        report.files().stream()
            .map(file -> DatasetLayout.generationOf(file.name()))
            .distinct()
            .count();
    if (commits >= MANY_COMMITS) {
      advice.add(
          "Compaction is due: the files come from "
              + commits
              + " separate writes. Run `inlay compact`.");
    }
    if (report.crs() == null) {
      advice.add("The data declares no CRS. Name it in the store's crs parameter.");
    }
    if (report.antimeridianCrossings() > 0) {
      advice.add(
          count(report.antimeridianCrossings())
              + " feature(s) cross the antimeridian. Edges are straight in x and y, so these are"
              + " drawn and found the long way round, or on one side only. Cut them at 180 degrees,"
              + " as ogr2ogr -wrapdateline does.");
    }
    List<Report.Tile> tiles = report.tiles();
    Report.Tile closest = tiles.isEmpty() ? null : tiles.get(tiles.size() - 1);
    if (closest != null && closest.rows() > MANY_ROWS) {
      advice.add(
          "A tile at zoom %d searches %s rows. `inlay partition` sorts them in space, in small pages."
              .formatted(closest.zoom(), count(closest.rows())));
    } else if (closest != null && closest.files() > MANY_FILES_FOR_A_TILE) {
      advice.add(
          "A tile at zoom %d opens %s files. That suits requests that filter on the partition key; for others, partition in space alone."
              .formatted(closest.zoom(), count(closest.files())));
    }
    int files = report.files().size();
    Report.Sizes sizes = report.sizes();
    if (!report.indexed() && files > 1) {
      advice.add("There is no index, so opening reads every footer. Run `inlay index`.");
    }
    if (files > MANY_FILES && sizes.median() < TINY_FILE_BYTES) {
      advice.add("Most files are tiny. `inlay partition` with coarser keys makes fewer.");
    }
    if (sizes.skew() > HIGH_SKEW && sizes.max() > LARGE_FILE_BYTES) {
      advice.add("File sizes are uneven. `inlay partition --by hilbert` balances them.");
    }
    return advice;
  }
}
