package org.inlay.core.read;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.CharArrayWriter;
import java.io.IOException;
import org.inlay.core.Json;
import org.inlay.core.parquet.Field;
import org.inlay.core.schema.AttributeType;
import org.jspecify.annotations.Nullable;

/** Writes the rows of a list, a map or a Variant as JSON text. For one thread. */
final class NestedJson {
  private final Field top;
  private final NestedRow nested;
  private final CharArrayWriter text = new CharArrayWriter();
  private final JsonGenerator json = Json.MAPPER.getFactory().createGenerator(text);

  NestedJson(Field top, NestedRow nested) throws IOException {
    this.top = top;
    this.nested = nested;
    json.setRootValueSeparator(null);
  }

  @Nullable String of(int row) throws IOException {
    nested.moveTo(row);
    if (nested.isNull(top)) {
      return null;
    }
    try {
      text.reset();
      member(top);
      json.flush();
      return text.toString();
    } catch (RuntimeException e) {
      throw nested.file().fault("column " + top.path() + " holds a malformed value", e);
    }
  }

  /** A field that repeats with no list around it is an array all the same. */
  private void member(Field field) throws IOException {
    if (field.isRepeated()) {
      array(field, field);
    } else {
      value(field);
    }
  }

  private void value(Field field) throws IOException {
    if (field.leaves().isEmpty() || nested.skipIfAbsent(field)) {
      json.writeNull();
    } else if (field.isLeaf()) {
      scalar(nested.takeValue(field), json);
    } else if (field.isVariant()) {
      VariantJson.write(nested, field, json);
    } else if (field.isMap()) {
      map(field.children().get(0));
    } else if (field.isList()) {
      array(field.children().get(0), field.listElement());
    } else {
      json.writeStartObject();
      for (Field child : field.children()) {
        json.writeFieldName(child.name());
        member(child);
      }
      json.writeEndObject();
    }
  }

  private void array(Field repeated, Field element) throws IOException {
    json.writeStartArray();
    for (boolean more = !nested.skipIfAbsent(repeated); more; more = nested.continues(repeated)) {
      value(element);
    }
    json.writeEndArray();
  }

  private void map(Field entries) throws IOException {
    Field key = entries.children().get(0);
    json.writeStartObject();
    for (boolean more = !nested.skipIfAbsent(entries); more; more = nested.continues(entries)) {
      Object name = key.isLeaf() ? nested.takeValue(key) : new NestedJson(key, nested).keyText();
      json.writeFieldName(name == null ? "null" : AttributeType.format(name));
      if (entries.children().size() > 1) {
        member(entries.children().get(1));
      } else {
        json.writeNull();
      }
    }
    json.writeEndObject();
  }

  /** A key that is itself nested is named by its JSON. */
  private String keyText() throws IOException {
    value(top);
    json.close();
    return text.toString();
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
