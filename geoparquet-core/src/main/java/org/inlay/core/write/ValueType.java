package org.inlay.core.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.inlay.core.parquet.Field;

/** Column types for plain Java values. Every such column may hold nulls. */
public enum ValueType {
  /** Any object, as its {@code toString()}. */
  STRING,
  /** JSON text, as its {@code toString()}. */
  JSON,
  /** A {@link Boolean}. */
  BOOLEAN,
  /** A {@link Number}. */
  INT,
  /** A {@link Number}. */
  LONG,
  /** A {@link Number}. */
  FLOAT,
  /** A {@link Number}. */
  DOUBLE,
  /** A {@link LocalDate}. */
  DATE,
  /** An {@link Instant}, kept to the microsecond. */
  TIMESTAMP,
  /** A {@link LocalDateTime}, kept to the microsecond. */
  LOCAL_TIMESTAMP,
  /** A {@code byte[]}. */
  BINARY;

  public Field field(String name) {
    SchemaElement element =
        switch (this) {
          case STRING ->
              optional(name, Type.BYTE_ARRAY)
                  .setLogicalType(LogicalType.STRING(new StringType()))
                  .setConverted_type(ConvertedType.UTF8);
          case JSON ->
              optional(name, Type.BYTE_ARRAY)
                  .setLogicalType(LogicalType.JSON(new JsonType()))
                  .setConverted_type(ConvertedType.JSON);
          case BOOLEAN -> optional(name, Type.BOOLEAN);
          case INT -> optional(name, Type.INT32);
          case LONG -> optional(name, Type.INT64);
          case FLOAT -> optional(name, Type.FLOAT);
          case DOUBLE -> optional(name, Type.DOUBLE);
          case DATE ->
              optional(name, Type.INT32)
                  .setLogicalType(LogicalType.DATE(new DateType()))
                  .setConverted_type(ConvertedType.DATE);
          case TIMESTAMP, LOCAL_TIMESTAMP ->
              optional(name, Type.INT64)
                  .setLogicalType(
                      LogicalType.TIMESTAMP(
                          new TimestampType(
                              this == TIMESTAMP, TimeUnit.MICROS(new MicroSeconds()))))
                  .setConverted_type(ConvertedType.TIMESTAMP_MICROS);
          case BINARY -> optional(name, Type.BYTE_ARRAY);
        };
    return Field.of(element);
  }

  static SchemaElement optional(String name, Type type) {
    return new SchemaElement(name).setType(type).setRepetition_type(FieldRepetitionType.OPTIONAL);
  }

  /** Writes a value in the form that a packed row holds it. */
  public void pack(Object value, ByteBuilder out) {
    switch (this) {
      case STRING, JSON -> BINARY.pack(value.toString().getBytes(UTF_8), out);
      case BOOLEAN -> out.write((Boolean) value ? 1 : 0);
      case INT -> out.writeInt(Math.toIntExact(((Number) value).longValue()));
      case LONG -> out.writeLong(((Number) value).longValue());
      case FLOAT -> out.writeInt(Float.floatToRawIntBits(((Number) value).floatValue()));
      case DOUBLE -> out.writeLong(Double.doubleToRawLongBits(((Number) value).doubleValue()));
      case DATE -> INT.pack(((LocalDate) value).toEpochDay(), out);
      case TIMESTAMP -> {
        Instant instant = (Instant) value;
        long micros = Math.multiplyExact(instant.getEpochSecond(), 1_000_000L);
        out.writeLong(micros + instant.getNano() / 1000);
      }
      case LOCAL_TIMESTAMP ->
          TIMESTAMP.pack(((LocalDateTime) value).toInstant(ZoneOffset.UTC), out);
      case BINARY -> {
        out.writeInt(((byte[]) value).length);
        out.write((byte[]) value);
      }
    }
  }
}
