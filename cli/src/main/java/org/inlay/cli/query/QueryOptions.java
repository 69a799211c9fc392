package org.inlay.cli.query;

import java.util.ArrayList;
import java.util.List;
import org.inlay.output.filter.BoxOption;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code inlay query}, as they were typed. */
public final class QueryOptions {
  enum Format {
    TABLE,
    CSV,
    GEOJSON,
    GEOPARQUET
  }

  @Option(names = "--layer", paramLabel = "NAME", description = "The layer, if there are several.")
  @Nullable String layer;

  @Option(
      names = "--bbox",
      paramLabel = "W,S,E,N",
      description = "Rows that meet this box, in the data's CRS. W > E crosses the dateline.")
  @Nullable String box;

  @Option(
      names = "--h3",
      paramLabel = "CELL",
      arity = "1..*",
      split = ",",
      hideParamSyntax = true,
      description = "Rows whose centroid is in one of these H3 cells, of any resolution.")
  List<String> cells = new ArrayList<>();

  @Option(
      names = "--where",
      paramLabel = "ECQL",
      description = "Rows that pass this filter. Repeatable: all must hold.")
  List<String> filters = new ArrayList<>();

  @Option(
      names = "--select",
      paramLabel = "COLS",
      split = ",",
      hideParamSyntax = true,
      description = "The columns to print, separated by commas. Default: all.")
  List<String> select = new ArrayList<>();

  @Option(
      names = "--sort",
      paramLabel = "COL[:desc]",
      split = ",",
      hideParamSyntax = true,
      description = "The order of the rows. Repeatable.")
  List<String> sort = new ArrayList<>();

  @Option(names = "--limit", paramLabel = "N", description = "Print at most this many rows.")
  int limit = Integer.MAX_VALUE;

  @Option(names = "--count", description = "Print only the number of rows.")
  boolean count;

  @Option(
      names = "--group-by",
      paramLabel = "COL",
      split = ",",
      hideParamSyntax = true,
      description = "Print a row for each value of this column. Repeatable.")
  List<String> groupBy = new ArrayList<>();

  @Option(
      names = "--agg",
      paramLabel = "EXPR",
      split = ",",
      hideParamSyntax = true,
      description = "count (the default), or count, min, max, sum, avg or stddev(COL). Repeatable.")
  List<String> aggregates = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (default), csv, geojson or geoparquet.")
  Format format = Format.TABLE;

  @Option(
      names = "--explain",
      description = "Also print what was read and skipped, to standard error.")
  boolean explain;

  /** Whether the answer depends on what the dataset's CRS is, beyond its code. */
  public boolean needsCrs() {
    return format == Format.GEOPARQUET
        || (box != null && BoxOption.crossesDateline(box))
        || filters.stream().anyMatch(filter -> filter.matches("(?is).*(DWITHIN|BEYOND).*"));
  }

  boolean isGrouped() {
    return !groupBy.isEmpty() || !aggregates.isEmpty();
  }

  /** With groups, {@code --count} counts the rows of each. */
  List<String> figures() {
    List<String> figures = new ArrayList<>(aggregates);
    if (count || figures.isEmpty()) {
      figures.add(0, "count");
    }
    return figures;
  }

  void check() {
    if (limit < 0) {
      throw new IllegalArgumentException("--limit must be 0 or more, and not " + limit);
    }
    if (isGrouped() && !select.isEmpty()) {
      throw new IllegalArgumentException("--select is for rows; --group-by and --agg name columns");
    }
    if (isGrouped() && format != Format.TABLE && format != Format.CSV) {
      throw new IllegalArgumentException("groups have no geometry; use --format table or csv");
    }
  }
}
