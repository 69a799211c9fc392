package org.inlay.core.pack;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.JulianFields;
import java.util.HexFormat;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.Type;
import org.inlay.core.Json;
import org.inlay.core.parquet.Field;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Days;
import org.inlay.core.schema.Scalar;
import org.inlay.core.write.ByteBuilder;
import org.inlay.core.write.ValueType;

/**
 * Writes the store's values to a column of any type that holds them, as a database's INSERT would.
 * Only a 32-bit float rounds. Any other value that would change is an {@link ArithmeticException},
 * and one of the wrong kind an {@link IllegalArgumentException}.
 */
public final class Casts {
  private static final ObjectReader JSON =
      Json.MAPPER.reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  /** Rounding a number with a larger exponent would take unbounded time. */
  private static final int MAX_SCALE = 1000;

  private Casts() {}

  /** Each value is written in the form that a packed row holds it. */
  public static BiConsumer<Object, ByteBuilder> writer(Field column) {
    LogicalType logical = column.logicalType();
    if (logical.isSetUUID()) {
      return (text, out) -> writeUuid(as(String.class, text), out);
    }
    if (logical.isSetJSON()) {
      return (text, out) -> ValueType.STRING.pack(requireJson(text.toString()), out);
    }
    if (logical.isSetTIME()) {
      return (text, out) -> writeTicks(timeOfDay(text), column, out);
    }
    if (isBinary(column)) {
      // PostgreSQL prints bytes as hexadecimal digits after \x.
      return (text, out) ->
          ValueType.BINARY.pack(
              HexFormat.of().parseHex(as(String.class, text).replaceFirst("^\\\\x", "")), out);
    }
    return switch (Scalar.of(column).type()) {
      case BOOLEAN -> (value, out) -> ValueType.BOOLEAN.pack(as(Boolean.class, value), out);
      case INTEGER, LONG, DECIMAL ->
          column.isDecimal()
              ? (value, out) -> writeDecimal(decimal(value), column, out)
              : (value, out) -> writeInteger(value, column, out);
      case FLOAT -> (value, out) -> ValueType.FLOAT.pack(toFloat(as(Number.class, value)), out);
      case DOUBLE -> (value, out) -> ValueType.DOUBLE.pack(toDouble(as(Number.class, value)), out);
      case DATE -> (value, out) -> ValueType.INT.pack(epochDay(value), out);
      case TIMESTAMP -> (value, out) -> writeTimestamp(instant(value), column, out);
      default -> ValueType.STRING::pack;
    };
  }

  /** Whether the store shows a column as text that has a syntax: a UUID, JSON, a time or bytes. */
  public static boolean parsesText(Field column) {
    LogicalType logical = column.logicalType();
    return logical.isSetUUID() || logical.isSetJSON() || logical.isSetTIME() || isBinary(column);
  }

  private static boolean isBinary(Field column) {
    return column.type() == Type.BYTE_ARRAY
        && !column.element().isSetLogicalType()
        && !column.element().isSetConverted_type();
  }

  /** A number, or its text, with the digits that it is printed with. */
  public static BigDecimal decimal(Object value) {
    BigDecimal number =
        value instanceof BigDecimal exact ? exact : new BigDecimal(value.toString());
    require(Math.abs((long) number.scale()) <= MAX_SCALE, value);
    return number;
  }

  private static <T> T as(Class<T> kind, Object value) {
    if (!kind.isInstance(value)) {
      throw new IllegalArgumentException("it is of another type");
    }
    return kind.cast(value);
  }

  private static void require(boolean fits, Object value) {
    if (!fits) {
      throw new ArithmeticException("its type does not hold " + value);
    }
  }

  private static void writeInteger(Object value, Field column, ByteBuilder out) {
    long number =
        value instanceof Integer || value instanceof Long
            ? ((Number) value).longValue()
            : decimal(value).longValueExact();
    int bits = column.type() == Type.INT64 ? Long.SIZE : Integer.SIZE;
    if (column.is(ConvertedType.INT_8, ConvertedType.UINT_8)) {
      bits = Byte.SIZE;
    } else if (column.is(ConvertedType.INT_16, ConvertedType.UINT_16)) {
      bits = Short.SIZE;
    }
    long excess = number >> (bits - 1);
    require(excess == 0 || excess == (column.order().isUnsignedInteger() ? 1 : -1), value);
    writeNumber(number, column, out);
  }

  private static void writeNumber(long number, Field column, ByteBuilder out) {
    if (column.type() == Type.INT32) {
      out.writeInt((int) number);
    } else {
      out.writeLong(number);
    }
  }

  private static void writeDecimal(BigDecimal given, Field column, ByteBuilder out) {
    BigDecimal value = given.setScale(column.scale());
    LogicalType logical = column.logicalType();
    int most = logical.isSetDECIMAL() ? logical.getDECIMAL().precision : column.element().precision;
    if (value.precision() > most) {
      throw new ArithmeticException(value + " has more than " + most + " digits");
    }
    byte[] digits = value.unscaledValue().toByteArray();
    switch (column.type()) {
      case BYTE_ARRAY -> ValueType.BINARY.pack(digits, out);
      case FIXED_LEN_BYTE_ARRAY -> {
        for (int i = digits.length; i < column.width(); i++) {
          out.write(value.signum() < 0 ? -1 : 0);
        }
        out.write(digits);
      }
      default -> writeNumber(value.unscaledValue().longValue(), column, out);
    }
  }

  private static float toFloat(Number number) {
    float rounded = number.floatValue();
    double exact = number.doubleValue();
    require(Float.isInfinite(rounded) == Double.isInfinite(exact), number);
    require(rounded != 0 || exact == 0, number);
    return rounded;
  }

  private static double toDouble(Number number) {
    boolean exact =
        number instanceof BigDecimal decimal
            ? decimal.compareTo(BigDecimal.valueOf(decimal.doubleValue())) == 0
            : !(number instanceof Long whole) || AttributeType.isExactAsDouble(whole);
    if (!exact) {
      throw new ArithmeticException("a double would round " + number);
    }
    return number.doubleValue();
  }

  private static long epochDay(Object value) {
    LocalDateTime time = LocalDateTime.ofInstant(instant(value), ZoneOffset.UTC);
    require(time.toLocalTime().equals(LocalTime.MIDNIGHT), time);
    return time.toLocalDate().toEpochDay();
  }

  private static Instant instant(Object value) {
    return value instanceof Date date
        ? Instant.EPOCH.plus(Duration.ofDays(Days.toEpochDay(date)))
        : Days.toInstant(as(Timestamp.class, value));
  }

  private static void writeTimestamp(Instant instant, Field column, ByteBuilder out) {
    if (column.type() == Type.INT96) {
      LocalDateTime time = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
      out.writeLong(time.toLocalTime().toNanoOfDay());
      out.writeInt(Math.toIntExact(time.getLong(JulianFields.JULIAN_DAY)));
    } else {
      writeTicks(Duration.ofSeconds(instant.getEpochSecond(), instant.getNano()), column, out);
    }
  }

  private static Duration timeOfDay(Object text) {
    try {
      return text.equals("24:00:00")
          ? Duration.ofDays(1)
          : Duration.ofNanos(LocalTime.parse(as(String.class, text)).toNanoOfDay());
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException("it is not a time such as 09:30:00", e);
    }
  }

  private static void writeTicks(Duration time, Field column, ByteBuilder out) {
    long perSecond = Scalar.ticksPerSecond(column);
    long nanosPerTick = Duration.ofSeconds(1).toNanos() / perSecond;
    require(time.getNano() % nanosPerTick == 0, time);
    long ticks = Math.multiplyExact(time.getSeconds(), perSecond);
    writeNumber(Math.addExact(ticks, time.getNano() / nanosPerTick), column, out);
  }

  private static void writeUuid(String text, ByteBuilder out) {
    UUID uuid = UUID.fromString(text);
    // Java also takes groups that are too short.
    if (!uuid.toString().equalsIgnoreCase(text)) {
      throw new IllegalArgumentException(text + " is not a UUID");
    }
    out.writeLong(Long.reverseBytes(uuid.getMostSignificantBits()));
    out.writeLong(Long.reverseBytes(uuid.getLeastSignificantBits()));
  }

  private static String requireJson(String text) {
    try {
      JSON.readTree(text);
      return text;
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("it is not JSON: " + e.getOriginalMessage(), e);
    }
  }
}
