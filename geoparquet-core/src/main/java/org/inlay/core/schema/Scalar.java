package org.inlay.core.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.Period;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.inlay.core.parquet.Field;
import org.inlay.core.parquet.PhysicalValues;

/**
 * How the physical values of one leaf column become attribute values.
 *
 * @param keepsOrder whether attribute values sort in the column's {@link Field#order}, so that its
 *     bounds are theirs
 * @param unit what a stored 1 stands for: a power of ten for a decimal, or a time's milliseconds
 */
public record Scalar(AttributeType type, boolean keepsOrder, double unit, Decoder decoder) {
  private static final long NANOS_PER_SECOND = 1_000_000_000L;
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

  @FunctionalInterface
  public interface Decoder {
    Object decode(PhysicalValues values, int index);
  }

  public static Scalar of(Field leaf) {
    LogicalType logical = leaf.logicalType();
    if (logical.isSetUNKNOWN()) {
      return new Scalar(AttributeType.NULL, false, 1, (values, i) -> "");
    }
    if (leaf.isDecimal()) {
      return decimal(leaf, leaf.scale());
    }
    return switch (leaf.type()) {
      case BOOLEAN -> ordered(AttributeType.BOOLEAN, (values, i) -> values.numbers()[i] != 0);
      case INT32, INT64 -> integer(leaf, logical);
      case FLOAT -> ordered(AttributeType.FLOAT, (values, i) -> (float) values.asDouble(i));
      case DOUBLE -> ordered(AttributeType.DOUBLE, PhysicalValues::asDouble);
      case INT96 -> new Scalar(AttributeType.TIMESTAMP, false, 1, Scalar::int96);
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> binary(leaf, logical);
    };
  }

  private static Scalar integer(Field leaf, LogicalType logical) {
    if (logical.isSetDATE() || leaf.is(ConvertedType.DATE)) {
      return new Scalar(
          AttributeType.DATE, true, Days.MILLIS, (values, i) -> Days.toDate(values.numbers()[i]));
    }
    if (logical.isSetTIMESTAMP()
        || leaf.is(ConvertedType.TIMESTAMP_MILLIS, ConvertedType.TIMESTAMP_MICROS)) {
      long ticks = ticksPerSecond(leaf);
      return new Scalar(
          AttributeType.TIMESTAMP,
          true,
          1000.0 / (double) ticks,
          (values, i) -> timestamp(values.numbers()[i], ticks));
    }
    if (logical.isSetTIME() || leaf.is(ConvertedType.TIME_MILLIS, ConvertedType.TIME_MICROS)) {
      long ticks = ticksPerSecond(leaf);
      return text((values, i) -> timeOfDay(values.numbers()[i], ticks));
    }
    boolean wide = leaf.type() == Type.INT64;
    if (!leaf.order().isUnsignedInteger()) {
      return wide
          ? ordered(AttributeType.LONG, (values, i) -> values.numbers()[i])
          : ordered(AttributeType.INTEGER, (values, i) -> (int) values.numbers()[i]);
    }
    return wide
        ? ordered(
            AttributeType.DECIMAL,
            (values, i) -> new BigDecimal(Long.toUnsignedString(values.numbers()[i])))
        : ordered(
            AttributeType.LONG, (values, i) -> Integer.toUnsignedLong((int) values.numbers()[i]));
  }

  private static Scalar decimal(Field leaf, int scale) {
    return PhysicalValues.isNumeric(leaf.type())
        ? new Scalar(
            AttributeType.DECIMAL,
            true,
            Math.pow(10, -scale),
            (values, i) -> BigDecimal.valueOf(values.numbers()[i], scale))
        : ordered(
            AttributeType.DECIMAL,
            (values, i) ->
                new BigDecimal(
                    new BigInteger(values.data(), values.starts()[i], values.length(i)), scale));
  }

  private static Scalar binary(Field leaf, LogicalType logical) {
    if (logical.isSetSTRING()
        || logical.isSetENUM()
        || logical.isSetJSON()
        || leaf.is(ConvertedType.UTF8, ConvertedType.ENUM, ConvertedType.JSON)) {
      return ordered(
          AttributeType.STRING,
          (values, i) -> new String(values.data(), values.starts()[i], values.length(i), UTF_8));
    }
    if (logical.isSetUUID()) {
      return text(Scalar::uuid);
    }
    if (logical.isSetFLOAT16()) {
      return ordered(AttributeType.FLOAT, Scalar::float16);
    }
    if (leaf.is(ConvertedType.INTERVAL)) {
      return text(Scalar::interval);
    }
    return text(
        (values, i) ->
            HexFormat.of().formatHex(values.data(), values.starts()[i], values.ends()[i]));
  }

  /** Reads binary values as text, and refuses those that are not. For one thread. */
  public static Decoder textIn(Charset encoding) {
    CharsetDecoder strict = encoding.newDecoder();
    return (values, i) -> {
      try {
        return strict
            .decode(ByteBuffer.wrap(values.data(), values.starts()[i], values.length(i)))
            .toString();
      } catch (CharacterCodingException e) {
        throw new IllegalArgumentException("it is not " + encoding + " text; see --encoding", e);
      }
    };
  }

  public static Timestamp timestamp(long value, long ticksPerSecond) {
    long nanos = Math.floorMod(value, ticksPerSecond) * (NANOS_PER_SECOND / ticksPerSecond);
    return Days.toTimestamp(Instant.ofEpochSecond(Math.floorDiv(value, ticksPerSecond), nanos));
  }

  /**
   * Spark lets its count of microseconds overflow for far dates, and overflowing again undoes it.
   */
  private static Timestamp int96(PhysicalValues values, int index) {
    int at = values.starts()[index];
    long nanos = PhysicalValues.longAt(values.data(), at);
    long day = PhysicalValues.intAt(values.data(), at + 8) - JULIAN_DAY_OF_EPOCH;
    Timestamp timestamp =
        timestamp(day * Days.MILLIS * 1000 + Math.floorDiv(nanos, 1000), 1_000_000);
    timestamp.setNanos(timestamp.getNanos() + Math.floorMod(nanos, 1000));
    return timestamp;
  }

  public static String timeOfDay(long value, long ticksPerSecond) {
    long nanos = value * (NANOS_PER_SECOND / ticksPerSecond);
    return nanos == Duration.ofDays(1).toNanos()
        ? "24:00:00"
        : DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plusNanos(nanos));
  }

  private static String uuid(PhysicalValues values, int index) {
    ByteBuffer bytes = ByteBuffer.wrap(values.data(), values.starts()[index], values.length(index));
    return new UUID(bytes.getLong(), bytes.getLong()).toString();
  }

  private static String interval(PhysicalValues values, int index) {
    int at = values.starts()[index];
    Period period =
        Period.of(
            0,
            PhysicalValues.intAt(values.data(), at),
            PhysicalValues.intAt(values.data(), at + 4));
    Duration time =
        Duration.ofMillis(Integer.toUnsignedLong(PhysicalValues.intAt(values.data(), at + 8)));
    return period + (time.isZero() ? "" : time.toString().substring(1));
  }

  private static Float float16(PhysicalValues values, int index) {
    int at = values.starts()[index];
    int bits = (values.data()[at] & 0xff) | (values.data()[at + 1] << 8);
    int exponent = (bits >> 10) & 0x1f;
    int fraction = bits & 0x3ff;
    float magnitude;
    if (exponent == 0x1f) {
      magnitude = fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
    } else {
      int significand = exponent == 0 ? fraction : fraction | 0x400;
      magnitude = Math.scalb((float) significand, Math.max(1, exponent) - 25);
    }
    return bits < 0 ? -magnitude : magnitude;
  }

  /** Of a column of times or timestamps. */
  public static long ticksPerSecond(Field leaf) {
    LogicalType logical = leaf.logicalType();
    if (!logical.isSetTIMESTAMP() && !logical.isSetTIME()) {
      return leaf.is(ConvertedType.TIMESTAMP_MILLIS, ConvertedType.TIME_MILLIS) ? 1_000 : 1_000_000;
    }
    TimeUnit unit = logical.isSetTIME() ? logical.getTIME().unit : logical.getTIMESTAMP().unit;
    return unit.isSetMILLIS() ? 1_000 : unit.isSetMICROS() ? 1_000_000 : NANOS_PER_SECOND;
  }

  private static Scalar ordered(AttributeType type, Decoder decoder) {
    return new Scalar(type, true, 1, decoder);
  }

  private static Scalar text(Decoder decoder) {
    return new Scalar(AttributeType.STRING, false, 1, decoder);
  }
}
