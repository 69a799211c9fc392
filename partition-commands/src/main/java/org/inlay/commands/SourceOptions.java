package org.inlay.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.inlay.core.dataset.Dataset;
import org.inlay.core.dataset.DatasetLocation;
import org.inlay.core.index.Lookup;
import org.inlay.core.remote.RemoteUri;
import org.inlay.tools.input.Inputs;
import org.inlay.tools.input.Layer;
import org.inlay.tools.input.ReadOptions;
import org.inlay.tools.input.Selection;
import org.inlay.tools.input.TableOptions;
import org.inlay.tools.input.postgres.PostgresAddress;
import org.inlay.tools.input.postgres.PostgresInput;
import org.inlay.tools.partition.source.PlainParquet;
import org.inlay.tools.partition.source.RowSource;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The options that choose the layers, rows and columns of {@code partition}'s inputs, and the
 * conversion of each input to Parquet under them.
 */
final class SourceOptions {
  @Option(
      names = "--where",
      paramLabel = "ECQL",
      description = "Take the rows that pass this filter. Repeatable: all must hold.")
  private List<String> where = new ArrayList<>();

  @Option(
      names = "--bbox",
      paramLabel = "W,S,E,N",
      description = "Take the rows that meet this box, in the input's CRS.")
  private @Nullable String box;

  @Option(
      names = "--select",
      paramLabel = "COLS",
      split = ",",
      hideParamSyntax = true,
      description = "Take these columns, separated by commas, and the geometry.")
  private List<String> columns = new ArrayList<>();

  @Option(names = "--sql", paramLabel = "QUERY", description = "Read a query of the database.")
  private @Nullable String query;

  @Option(
      names = "--all-layers",
      description = "Write each layer of a database or a GeoPackage to its own folder in DIR.")
  boolean allLayers;

  @Option(
      names = "--schema",
      paramLabel = "NAME",
      description = "The database's schema. Default: those on the search path.")
  private @Nullable String schema;

  /**
   * An input as Parquet.
   *
   * @param key the column of its primary key, if it has one
   */
  record Source(RowSource.Input rows, @Nullable String key, boolean converted) {
    /** Null unless it is of a type that a dataset's key can have. */
    @Nullable String usableKey() throws IOException {
      if (key == null) {
        return null;
      }
      try (Dataset table = JobRunner.readOnce(DatasetLocation.local(Path.of(rows.location())))) {
        return Lookup.usableColumns(table.snapshot().schema()).contains(key) ? key : null;
      }
    }
  }

  void check(List<String> inputs, ReadOptions format) {
    if ((query != null || schema != null) && !inputs.stream().allMatch(PostgresAddress::matches)) {
      throw new IllegalArgumentException("--sql and --schema are for a postgresql:// or PG: input");
    }
    if (query != null && schema != null) {
      throw new IllegalArgumentException("with --sql, name the schema in the query");
    }
    if ((query != null ? 1 : 0) + (format.layer() != null ? 1 : 0) + (allLayers ? 1 : 0) > 1) {
      throw new IllegalArgumentException("give only one of --layer, --sql and --all-layers");
    }
    if (allLayers && inputs.size() > 1) {
      throw new IllegalArgumentException("--all-layers takes one input");
    }
  }

  static boolean isLocal(String input) {
    return !PostgresAddress.matches(input) && !RemoteUri.isRemote(input);
  }

  /** Without any secret. */
  static String display(String input) throws IOException {
    return PostgresAddress.matches(input) ? address(input).toString() : RemoteUri.display(input);
  }

  private static PostgresAddress address(String input) {
    return PostgresAddress.parse(input, System.getenv());
  }

  List<Layer> layers(String input, ReadOptions format, Inputs converted) throws IOException {
    if (PostgresAddress.matches(input)) {
      return new PostgresInput(address(input), schema).layers();
    }
    return converted.layers(input, format);
  }

  Source asParquet(
      String input, ReadOptions format, Inputs converted, Map<String, String> parameters)
      throws IOException {
    Selection selection = new Selection(List.copyOf(where), box, List.copyOf(columns));
    TableOptions options = TableOptions.of(format);
    Inputs.Table table = null;
    if (PostgresAddress.matches(input)) {
      table =
          new PostgresInput(address(input), schema)
              .convert(format.layer(), query, options.selecting(selection), converted);
    } else if (isLocal(input)) {
      table = converted.asTable(Path.of(input), format);
    }
    if (table != null && table.converted()) {
      TableOptions rest = options.afterConversion().selecting(selection.keeping(table.key()));
      return new Source(new RowSource.Input(table.path().toString(), rest), table.key(), true);
    }
    var whole = new RowSource.Input(table == null ? input : table.path().toString(), options);
    return new Source(PlainParquet.selecting(converted, whole, selection, parameters), null, false);
  }
}
