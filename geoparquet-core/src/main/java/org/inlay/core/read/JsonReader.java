package org.inlay.core.read;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import org.inlay.core.Json;
import org.inlay.core.parquet.ColumnChunk;
import org.inlay.core.parquet.Field;
import org.inlay.core.schema.AttributeType;
import org.jspecify.annotations.Nullable;

/** Reads a list, a map or a Variant as JSON text. */
final class JsonReader implements ColumnReader {
  private final Field top;
  private final NestedRow nested;

  JsonReader(ColumnChunk.Source source, int rowGroup, Field top) throws IOException {
    this.top = top;
    this.nested = new NestedRow(source, rowGroup, top);
  }

  @Override
  public @Nullable Object get(int row) throws IOException {
    nested.moveTo(row);
    if (nested.isNull(top)) {
      return null;
    }
    try {
      return render(json -> member(top, json));
    } catch (RuntimeException e) {
      throw nested
          .firstChunk()
          .parquet()
          .file()
          .fault("column " + top.path() + " holds a malformed value", e);
    }
  }

  @FunctionalInterface
  private interface Part {
    void write(JsonGenerator json) throws IOException;
  }

  private static String render(Part part) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = Json.MAPPER.getFactory().createGenerator(text)) {
      part.write(json);
    }
    return text.toString();
  }

  /** A field that repeats with no list around it is an array all the same. */
  private void member(Field field, JsonGenerator json) throws IOException {
    if (field.isRepeated()) {
      array(field, field, json);
    } else {
      value(field, json);
    }
  }

  private void value(Field field, JsonGenerator json) throws IOException {
    if (field.leaves().isEmpty() || nested.skipIfAbsent(field)) {
      json.writeNull();
    } else if (field.isLeaf()) {
      scalar(nested.takeValue(field), json);
    } else if (field.isVariant()) {
      VariantJson.write(nested, field, json);
    } else if (field.isMap()) {
      map(field.children().get(0), json);
    } else if (field.isList()) {
      array(field.children().get(0), field.listElement(), json);
    } else {
      json.writeStartObject();
      for (Field child : field.children()) {
        json.writeFieldName(child.name());
        member(child, json);
      }
      json.writeEndObject();
    }
  }

  private void array(Field repeated, Field element, JsonGenerator json) throws IOException {
    json.writeStartArray();
    for (boolean more = !nested.skipIfAbsent(repeated); more; more = nested.continues(repeated)) {
      value(element, json);
    }
    json.writeEndArray();
  }

  private void map(Field entries, JsonGenerator json) throws IOException {
    Field key = entries.children().get(0);
    json.writeStartObject();
    for (boolean more = !nested.skipIfAbsent(entries); more; more = nested.continues(entries)) {
      Object name = key.isLeaf() ? nested.takeValue(key) : render(keyJson -> value(key, keyJson));
      json.writeFieldName(name == null ? "null" : AttributeType.format(name));
      if (entries.children().size() > 1) {
        member(entries.children().get(1), json);
      } else {
        json.writeNull();
      }
    }
    json.writeEndObject();
  }

  /** JSON has no NaN or infinity, so they become null. */
  static void scalar(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value instanceof Boolean flag) {
      json.writeBoolean(flag);
    } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      json.writeNumber(AttributeType.format(number));
    } else if (value == null || value instanceof Number) {
      json.writeNull();
    } else {
      json.writeString(AttributeType.format(value));
    }
  }
}
