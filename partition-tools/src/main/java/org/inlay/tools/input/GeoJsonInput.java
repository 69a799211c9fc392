package org.inlay.tools.input;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Crs;
import org.inlay.core.write.TableWriter;
import org.inlay.tools.input.GeoJsonFeatures.Feature;
import org.inlay.tools.input.GeoJsonFeatures.Value;
import org.jspecify.annotations.Nullable;

/** Converts GeoJSON. One pass finds the properties and their types, and one writes. */
final class GeoJsonInput {
  private final InputFile file;
  private final Map<String, CommonType> properties = new LinkedHashMap<>();
  private final CommonType ids;
  private boolean idsAreAProperty = true;

  private GeoJsonInput(InputFile file) {
    this.file = file;
    this.ids = newColumn("id");
  }

  static void convert(InputFile file, Path output) throws IOException {
    GeoJsonInput input = new GeoJsonInput(file);
    input.write(GeoJsonFeatures.read(file, input::inferTypes), output);
  }

  private void inferTypes(Feature feature) {
    if (feature.id() != null) {
      see(ids, feature.id());
      idsAreAProperty &= feature.id().equals(feature.properties().get("id"));
    }
    feature
        .properties()
        .forEach((name, value) -> see(properties.computeIfAbsent(name, this::newColumn), value));
  }

  private CommonType newColumn(String name) {
    if (properties.size() == ConvertedTableWriter.MAX_COLUMNS) {
      throw new IllegalArgumentException(
          "the features have more than "
              + ConvertedTableWriter.MAX_COLUMNS
              + " different properties");
    }
    CommonType column = new CommonType();
    if (file.options().storedType(name) == AttributeType.STRING) {
      column.see("");
    }
    return column;
  }

  private static void see(CommonType column, @Nullable Value value) {
    if (value != null && !column.isText()) {
      column.see(typed(value));
    }
  }

  private static Object typed(Value value) {
    String text = value.text();
    Object typed =
        switch (value.token()) {
          case VALUE_TRUE, VALUE_FALSE -> Boolean.valueOf(text);
          case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
              Character.isLetter(text.charAt(text.length() - 1))
                  ? Double.valueOf(text.replace("INF", "Infinity"))
                  : DecimalMark.exactly(text);
          case VALUE_STRING -> DateOrder.parseIso(text);
          default -> new CommonType.JsonText(text);
        };
    return typed == null ? text : typed;
  }

  private static @Nullable Object convert(CommonType column, @Nullable Value value) {
    return value == null ? null : column.isText() ? value.text() : column.widen(typed(value));
  }

  private void write(@Nullable Crs crs, Path output) throws IOException {
    List<TableWriter.Column> schema = new ArrayList<>();
    if (!idsAreAProperty) {
      boolean taken = properties.keySet().stream().anyMatch("id"::equalsIgnoreCase);
      schema.add(new TableWriter.Column(taken ? "feature_id" : "id", ids.type()));
    }
    properties.forEach((name, column) -> schema.add(new TableWriter.Column(name, column.type())));
    @Nullable Object[] values = new Object[schema.size()];
    try (ConvertedTableWriter table = new ConvertedTableWriter(file, crs, schema, output)) {
      GeoJsonFeatures.read(
          file,
          feature -> {
            int at = 0;
            if (!idsAreAProperty) {
              values[at++] = convert(ids, feature.id());
            }
            for (Map.Entry<String, CommonType> column : properties.entrySet()) {
              values[at++] = convert(column.getValue(), feature.properties().get(column.getKey()));
            }
            table.add(feature.geometry() == null ? null : feature.geometry().toWkb(), values);
          });
      table.report();
    }
  }
}
