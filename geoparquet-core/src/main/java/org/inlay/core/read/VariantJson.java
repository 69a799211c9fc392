package org.inlay.core.read;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.function.Predicate;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.variant.Variant;
import org.inlay.core.parquet.Field;
import org.inlay.core.parquet.PhysicalValues;
import org.inlay.core.schema.Days;
import org.inlay.core.schema.Scalar;
import org.jspecify.annotations.Nullable;

/**
 * Writes one Variant as JSON. At each level a value is either encoded in {@code value} or shredded
 * into {@code typed_value}; an object may have members in both.
 */
final class VariantJson {
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  private final NestedRow nested;
  private final JsonGenerator json;
  private final @Nullable ByteBuffer metadata;

  private VariantJson(NestedRow nested, Field variant, JsonGenerator json) {
    this.nested = nested;
    this.json = json;
    this.metadata = takeBytes(nested, variant.child("metadata"));
  }

  static void write(NestedRow nested, Field variant, JsonGenerator json) throws IOException {
    new VariantJson(nested, variant, json).group(variant, null);
  }

  /** A group with a name is a member of an object, and left out if it holds neither kind. */
  private void group(Field group, @Nullable String name) throws IOException {
    ByteBuffer encoded = takeBytes(nested, group.child("value"));
    Variant value = encoded == null ? null : new Variant(encoded, metadata);
    Field typed = group.child("typed_value");
    boolean shredded = typed != null && !nested.skipIfAbsent(typed);
    if (name != null && (shredded || value != null)) {
      json.writeFieldName(name);
    }
    if (typed != null && shredded) {
      shredded(typed, value);
    } else if (value != null) {
      encoded(value);
    } else if (name == null) {
      json.writeNull();
    }
  }

  private void shredded(Field typed, @Nullable Variant rest) throws IOException {
    if (typed.isLeaf()) {
      NestedJson.scalar(nested.takeValue(typed), json);
    } else if (typed.isList()) {
      Field repeated = typed.children().get(0);
      json.writeStartArray();
      for (boolean more = !nested.skipIfAbsent(repeated); more; more = nested.continues(repeated)) {
        group(typed.listElement(), null);
      }
      json.writeEndArray();
    } else {
      json.writeStartObject();
      for (Field member : typed.children()) {
        group(member, member.name());
      }
      if (rest != null) {
        members(rest, name -> typed.child(name) == null);
      }
      json.writeEndObject();
    }
  }

  private void encoded(Variant value) throws IOException {
    if (value.getType() == Variant.Type.OBJECT) {
      json.writeStartObject();
      members(value, name -> true);
      json.writeEndObject();
    } else if (value.getType() == Variant.Type.ARRAY) {
      json.writeStartArray();
      for (int i = 0; i < value.numArrayElements(); i++) {
        encoded(value.getElementAtIndex(i));
      }
      json.writeEndArray();
    } else {
      NestedJson.scalar(primitive(value), json);
    }
  }

  private void members(Variant object, Predicate<String> wanted) throws IOException {
    for (int i = 0; i < object.numObjectElements(); i++) {
      Variant.ObjectField member = object.getFieldAtIndex(i);
      if (wanted.test(member.key)) {
        json.writeFieldName(member.key);
        encoded(member.value);
      }
    }
  }

  /** The value as a column of its type would give it. */
  private static @Nullable Object primitive(Variant value) {
    return switch (value.getType()) {
      case NULL, OBJECT, ARRAY -> null;
      case BOOLEAN -> value.getBoolean();
      case BYTE, SHORT, INT, LONG -> value.getLong();
      case FLOAT -> value.getFloat();
      case DOUBLE -> value.getDouble();
      case DECIMAL4, DECIMAL8, DECIMAL16 -> value.getDecimal();
      case STRING -> value.getString();
      case UUID -> value.getUUID();
      case BINARY ->
          HexFormat.of().formatHex(Binary.fromConstantByteBuffer(value.getBinary()).getBytes());
      case DATE -> Days.toDate(value.getInt());
      case TIME -> Scalar.timeOfDay(value.getLong(), MICROS_PER_SECOND);
      case TIMESTAMP_TZ, TIMESTAMP_NTZ -> Scalar.timestamp(value.getLong(), MICROS_PER_SECOND);
      case TIMESTAMP_NANOS_TZ, TIMESTAMP_NANOS_NTZ ->
          Scalar.timestamp(value.getLong(), NANOS_PER_SECOND);
    };
  }

  private static @Nullable ByteBuffer takeBytes(NestedRow nested, @Nullable Field leaf) {
    int index = leaf == null ? -1 : nested.take(leaf);
    if (leaf == null || index < 0) {
      return null;
    }
    PhysicalValues values = nested.values(leaf);
    return ByteBuffer.wrap(values.data(), values.starts()[index], values.length(index)).slice();
  }
}
