package org.inlay.commands;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.inlay.output.text.SafeText;
import org.inlay.tools.input.DateOrder;
import org.inlay.tools.input.DecimalMark;
import org.inlay.tools.input.GeometryNames;
import org.inlay.tools.input.ReadOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of every command that reads formats other than Parquet. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class InputOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--crs",
      paramLabel = "CODE",
      description = "The CRS of input that declares none or a wrong one, or 'unknown'.")
  private @Nullable String crs;

  @Option(names = "--layer", paramLabel = "NAME", description = "The layer, if there are several.")
  private @Nullable String layer;

  @Option(names = "--boundary-crs", paramLabel = "CODE", description = "--crs, for the boundaries.")
  private @Nullable String boundaryCrs;

  @Option(
      names = "--boundary-layer",
      paramLabel = "NAME",
      description = "--layer, for the boundaries.")
  private @Nullable String boundaryLayer;

  @Option(names = "--x", paramLabel = "COL", description = "A table's longitude or easting.")
  private @Nullable String x;

  @Option(names = "--y", paramLabel = "COL", description = "A table's latitude or northing.")
  private @Nullable String y;

  @Option(names = "--wkt", paramLabel = "COL", description = "A table's geometry, as WKT.")
  private @Nullable String wkt;

  @Option(names = "--text", paramLabel = "COL", description = "Keep a column as text. Repeatable.")
  private List<String> textColumns = new ArrayList<>();

  @Option(names = "--decimal", paramLabel = "point|comma", description = "How to read 1,234.")
  private @Nullable DecimalMark decimalMark;

  @Option(names = "--date-order", paramLabel = "dmy|mdy", description = "How to read 01/02/2024.")
  private @Nullable DateOrder dateOrder;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The input's encoding, such as windows-1252. Default: UTF-8.")
  private @Nullable Charset encoding;

  @Option(
      names = "--boundary-encoding",
      paramLabel = "NAME",
      description = "--encoding, for the boundaries.")
  private @Nullable Charset boundaryEncoding;

  void note(String message) {
    command.commandLine().getErr().println(SafeText.forTerminal(message));
  }

  ReadOptions ofData() {
    if ((x == null) != (y == null) || (x != null && wkt != null)) {
      throw new IllegalArgumentException("give both --x and --y, or --wkt alone");
    }
    String first = wkt == null ? x : wkt;
    GeometryNames geometry = first == null ? null : new GeometryNames(first, y);
    return new ReadOptions(
        "--", crs, layer, encoding, geometry, decimalMark, dateOrder, textColumns, Map.of());
  }

  ReadOptions ofBoundaries() {
    return new ReadOptions(
        "--boundary-",
        boundaryCrs,
        boundaryLayer,
        boundaryEncoding,
        null,
        decimalMark,
        dateOrder,
        textColumns,
        Map.of());
  }
}
