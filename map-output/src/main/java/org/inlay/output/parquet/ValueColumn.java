package org.inlay.output.parquet;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.inlay.core.pack.Casts;
import org.inlay.core.pack.Widening;
import org.inlay.core.parquet.Field;
import org.inlay.core.schema.Days;
import org.inlay.core.write.ByteBuilder;
import org.inlay.core.write.PackedColumn;
import org.inlay.core.write.ValueType;
import org.jspecify.annotations.Nullable;

/** The Parquet column for an attribute of any store, and how a value that is not null is packed. */
record ValueColumn(Field field, BiConsumer<Object, ByteBuilder> values) {
  private static final Map<Class<?>, ValueType> TYPES =
      Map.ofEntries(
          Map.entry(Boolean.class, ValueType.BOOLEAN),
          Map.entry(Byte.class, ValueType.INT),
          Map.entry(Short.class, ValueType.INT),
          Map.entry(Integer.class, ValueType.INT),
          Map.entry(Long.class, ValueType.LONG),
          Map.entry(Float.class, ValueType.FLOAT),
          Map.entry(Double.class, ValueType.DOUBLE),
          Map.entry(java.sql.Date.class, ValueType.DATE),
          Map.entry(LocalDate.class, ValueType.DATE),
          Map.entry(Timestamp.class, ValueType.TIMESTAMP),
          Map.entry(Date.class, ValueType.TIMESTAMP),
          Map.entry(Instant.class, ValueType.TIMESTAMP),
          Map.entry(LocalDateTime.class, ValueType.LOCAL_TIMESTAMP),
          Map.entry(byte[].class, ValueType.BINARY));

  /** The definition levels in a list: it is null, empty, or has a null or a value here. */
  private static final int EMPTY_LIST = 1;

  private static final int NULL_ELEMENT = 2;
  private static final int ELEMENT = 3;

  /** An array becomes a list, and a class that Parquet has no type for becomes text. */
  static ValueColumn of(String name, Class<?> binding) {
    if (binding.isArray() && binding != byte[].class) {
      return listOf(name, ofScalar("element", binding.getComponentType()));
    }
    return ofScalar(name, binding);
  }

  static ValueColumn ofJson(String name) {
    return new ValueColumn(ValueType.JSON.field(name), ValueType.JSON::pack);
  }

  static ValueColumn ofDecimal(String name, int scale) {
    Field field = Widening.decimal(name, scale);
    BiConsumer<Object, ByteBuilder> writer = Casts.writer(field);
    return new ValueColumn(field, (value, out) -> writer.accept(decimal(value), out));
  }

  static BigDecimal decimal(Object number) {
    return number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString());
  }

  private static ValueColumn ofScalar(String name, Class<?> binding) {
    ValueType type = TYPES.getOrDefault(binding, ValueType.STRING);
    return new ValueColumn(type.field(name), (value, out) -> type.pack(modern(value, type), out));
  }

  @SuppressWarnings("JavaUtilDate") // GeoTools' attributes are of this class.
  private static Object modern(Object value, ValueType type) {
    if (!(value instanceof Date date) || type == ValueType.STRING) {
      return value;
    } else if (type == ValueType.DATE) {
      return new java.sql.Date(date.getTime()).toLocalDate();
    }
    return Days.toInstant(
        date instanceof Timestamp precise ? precise : new Timestamp(date.getTime()));
  }

  private static ValueColumn listOf(String name, ValueColumn element) {
    SchemaElement entries =
        new SchemaElement("list").setRepetition_type(FieldRepetitionType.REPEATED);
    SchemaElement list =
        new SchemaElement(name)
            .setRepetition_type(FieldRepetitionType.OPTIONAL)
            .setConverted_type(ConvertedType.LIST)
            .setLogicalType(LogicalType.LIST(new ListType()));
    Field field = Field.of(list, List.of(Field.of(entries, List.of(element.field))));
    return new ValueColumn(field, element.values);
  }

  /** Appends a value's cell to a packed row. */
  void pack(@Nullable Object value, ByteBuilder out) {
    if (field.isLeaf()) {
      out.write(value == null ? 0 : 1);
      if (value != null) {
        values.accept(value, out);
      }
      return;
    }
    int length = value == null ? 0 : Array.getLength(value);
    if (length == 0) {
      out.write(0);
      out.write(value == null ? 0 : EMPTY_LIST);
    }
    for (int i = 0; i < length; i++) {
      Object element = Array.get(value, i);
      out.write(i == 0 ? 0 : 1);
      out.write(element == null ? NULL_ELEMENT : ELEMENT);
      if (element != null) {
        values.accept(element, out);
      }
    }
    out.write(PackedColumn.END_OF_CELL);
  }
}
