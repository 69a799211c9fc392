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
    @Nullable String x,
    @Nullable String y,
    @Nullable String wkt,
    List<String> textColumns,
    String encoding,
    Selection selection,
    List<SchemaElement> casts)
    implements Serializable {
  public static final TableOptions NONE =
      new TableOptions(
          null, "--crs", null, null, null, List.of(), "UTF-8", Selection.ALL, List.of());

  public static TableOptions of(ReadOptions given) {
    Charset encoding = given.encoding();
    return new TableOptions(
        given.crs() == null ? null : ConvertedTable.crsNamed(given.crs()),
        given.crsOption(),
        given.x(),
        given.y(),
        given.wkt(),
        List.copyOf(given.textColumns()),
        encoding == null ? NONE.encoding : encoding.name(),
        Selection.ALL,
        List.of());
  }

  /** What still applies to an input that has been converted with these options. */
  public TableOptions afterConversion() {
    return new TableOptions(
        crs, crsOption, null, null, null, List.of(), NONE.encoding, selection, casts);
  }

  public TableOptions selecting(Selection wanted) {
    return new TableOptions(crs, crsOption, x, y, wkt, textColumns, encoding, wanted, casts);
  }

  public TableOptions casting(List<SchemaElement> types) {
    return new TableOptions(crs, crsOption, x, y, wkt, textColumns, encoding, selection, types);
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
    return x != null || wkt != null;
  }

  public boolean isText(String column) {
    return textColumns.stream().anyMatch(column::equalsIgnoreCase);
  }
}
