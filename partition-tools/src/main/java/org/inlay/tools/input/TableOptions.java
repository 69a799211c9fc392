package org.inlay.tools.input;

import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.parquet.format.SchemaElement;
import org.inlay.core.parquet.Field;
import org.inlay.core.schema.Crs;
import org.jspecify.annotations.Nullable;

/**
 * The {@link ReadOptions} that apply to Parquet, in a form that can be sent to a cluster.
 *
 * @param crsOption the name of the option that gives the CRS, for messages
 * @param encoding of binary columns that are read as text
 * @param casts the types that some columns take in place of their own
 */
public record TableOptions(
    @Nullable Crs crs,
    String crsOption,
    @Nullable GeometryNames geometry,
    List<String> textColumns,
    String encoding,
    Selection selection,
    List<SchemaElement> casts)
    implements Serializable {
  public static final TableOptions NONE =
      new TableOptions(null, "--crs", null, List.of(), "UTF-8", Selection.ALL, List.of());

  public static TableOptions of(ReadOptions given) {
    Charset encoding = given.encoding();
    return new TableOptions(
        given.crs() == null ? null : ConvertedTableWriter.crsNamed(given.crs()),
        given.crsOption(),
        given.geometry(),
        List.copyOf(given.textColumns()),
        encoding == null ? NONE.encoding : encoding.name(),
        Selection.ALL,
        List.of());
  }

  /** What still applies to an input that has been converted with these options. */
  public TableOptions afterConversion() {
    return new TableOptions(crs, crsOption, null, List.of(), NONE.encoding, selection, casts);
  }

  public TableOptions selecting(Selection wanted) {
    return new TableOptions(crs, crsOption, geometry, textColumns, encoding, wanted, casts);
  }

  public TableOptions casting(List<SchemaElement> types) {
    return new TableOptions(crs, crsOption, geometry, textColumns, encoding, selection, types);
  }

  /** Null if the column keeps its own type. */
  public @Nullable Field castOf(String column) {
    return casts.stream()
        .filter(type -> type.name.equals(column))
        .findFirst()
        .map(Field::of)
        .orElse(null);
  }

  public boolean namesGeometry() {
    return geometry != null;
  }

  public boolean isText(String column) {
    return textColumns.stream().anyMatch(column::equalsIgnoreCase);
  }
}
