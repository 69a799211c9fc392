package org.inlay.tools.partition.source;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.inlay.core.remote.RemoteUri;
import org.inlay.core.write.ByteBuilder;
import org.inlay.core.write.PackedGeometry;
import org.inlay.core.write.PackedRowWriter;
import org.inlay.core.write.RowSpan;
import org.inlay.tools.input.Inputs;
import org.inlay.tools.input.ReadOptions;
import org.inlay.tools.input.Selection;
import org.inlay.tools.input.TableOptions;

/**
 * Rewrites a Parquet input as temporary GeoParquet where the input options change it, for commands
 * that read it as the store does.
 */
public final class PlainParquet {
  private static final int ROW_GROUP_BYTES = 8 << 20;

  private PlainParquet() {}

  /** Any input as GeoParquet. Parquet is rewritten only if it is not usable as it is. */
  public static Path asGeoParquet(Inputs inputs, Path input, ReadOptions given) throws IOException {
    Inputs.Table table = inputs.asTable(input, given);
    if (table.converted()) {
      return table.path();
    }
    var only = new RowSource.Input(table.path().toString(), TableOptions.of(given));
    if (!RowSource.changesColumns(only)) {
      return table.path();
    }
    return rewrite(only, Map.of(), inputs.newFile(input, ".parquet"));
  }

  /**
   * A Parquet input with a selection. Filters test stored columns, so it is rewritten first if they
   * refer to one that the options make.
   */
  public static RowSource.Input selecting(
      Inputs inputs, RowSource.Input whole, Selection selection, Map<String, ?> parameters)
      throws IOException {
    TableOptions options = whole.options();
    // Opening a remote input fetches every footer, so there the options must show the need.
    boolean mayChange =
        !RemoteUri.isRemote(whole.location())
            || options.namesGeometry()
            || !options.textColumns().isEmpty();
    if (selection.filtersRows()
        && mayChange
        && RowSource.filtersChangedColumns(whole, selection, parameters)) {
      Path copy = rewrite(whole, parameters, inputs.newFile(Path.of("input"), ".parquet"));
      return new RowSource.Input(copy.toString(), options.afterConversion().selecting(selection));
    }
    return new RowSource.Input(whole.location(), options.selecting(selection));
  }

  private static Path rewrite(RowSource.Input input, Map<String, ?> parameters, Path output)
      throws IOException {
    try (RowSource source = RowSource.open(List.of(input), parameters);
        OutputStream out = new BufferedOutputStream(Files.newOutputStream(output))) {
      copy(source, out);
    }
    return output;
  }

  private static void copy(RowSource source, OutputStream out) throws IOException {
    ByteBuilder buffer = new ByteBuilder();
    PackedGeometry shape = new PackedGeometry();
    try (PackedRowWriter file = new PackedRowWriter(out, source.schema(), ROW_GROUP_BYTES)) {
      for (Split split : source.splits()) {
        for (RowReader reader = split.open(); reader.hasNext(); ) {
          RowSpan rows = reader.next(buffer);
          for (int row = 0; row < rows.count(); row++) {
            reader.measure(rows, row, shape);
            reader.checkDegrees(rows.firstNumber() + row, shape.box());
            ByteBuilder copy = file.startRows();
            copy.write(rows.bytes(), rows.start(row), rows.end(row) - rows.start(row));
            file.endRow(copy.size());
          }
        }
      }
      file.finish();
    }
  }
}
