package org.inlay.tools.input;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The user's options for reading an input, such as its CRS, layer and encoding. Whatever is null is
 * found from the input itself.
 *
 * @param prefix how the options for the CRS, the layer and the encoding start, for messages
 * @param crs an authority code, or {@code unknown}
 * @param textColumns those to keep as text, whatever they look like
 * @param storedTypes by folded name, those of the dataset that the rows are for; see {@link
 *     #storedType}
 */
public record ReadOptions(
    String prefix,
    @Nullable String crs,
    @Nullable String layer,
    @Nullable Charset encoding,
    @Nullable GeometryNames geometry,
    @Nullable DecimalMark decimalMark,
    @Nullable DateOrder dateOrder,
    List<String> textColumns,
    Map<String, AttributeType> storedTypes) {

  /** For an input of which the user says no more than this. */
  public static ReadOptions of(
      @Nullable String crs, @Nullable Charset encoding, @Nullable DecimalMark mark) {
    return new ReadOptions("--", crs, null, encoding, null, mark, null, List.of(), Map.of());
  }

  public ReadOptions withLayer(String name) {
    return new ReadOptions(
        prefix, crs, name, encoding, geometry, decimalMark, dateOrder, textColumns, storedTypes);
  }

  public ReadOptions withStoredTypes(Map<String, AttributeType> types) {
    return new ReadOptions(
        prefix, crs, layer, encoding, geometry, decimalMark, dateOrder, textColumns, types);
  }

  /** What a column's text is to be read as; null to infer it. JSON is any text with a syntax. */
  @Nullable AttributeType storedType(String column) {
    return textColumns.stream().anyMatch(column::equalsIgnoreCase)
        ? AttributeType.STRING
        : storedTypes.get(Schema.folded(column));
  }

  String crsOption() {
    return prefix + "crs";
  }

  String layerOption() {
    return prefix + "layer";
  }

  String encodingAdvice() {
    return "the text is not UTF-8; name its encoding, as in " + prefix + "encoding windows-1252";
  }
}
