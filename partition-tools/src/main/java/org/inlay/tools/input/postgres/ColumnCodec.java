package org.inlay.tools.input.postgres;

import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.UUIDType;
import org.inlay.core.geometry.Wkb;
import org.inlay.core.parquet.Field;
import org.inlay.core.write.ByteBuilder;
import org.inlay.core.write.PackedColumn;
import org.inlay.core.write.PackedGeometry;
import org.inlay.core.write.ValueType;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.ByteConverter;

/**
 * The Parquet type for a PostgreSQL type, and how a value in COPY's binary format becomes a cell of
 * a packed row (see {@link PackedColumn}).
 *
 * @param field with a placeholder for its name
 */
@SuppressWarnings("ByteBufferBackingArray") // Each row wraps a whole array.
record ColumnCodec(Field field, Packer packer) {
  /** The most digits that Arrow's decimals have. */
  static final int MOST_DIGITS = 76;

  /** The most digits that DuckDB's and Spark's decimals have. */
  static final int PORTABLE_DIGITS = 38;

  private static final int LONG_DIGITS = 18;
  private static final String ELEMENT = "element";

  /** PostgreSQL counts from the year 2000, and Parquet from 1970. */
  private static final int EPOCH_DAYS = 10_957;

  private static final long EPOCH_MICROS = EPOCH_DAYS * 86_400_000_000L;
  private static final int EWKB_SRID_FLAG = 0x2000_0000;
  private static final int WKB_HEADER_BYTES = 5;

  static final ColumnCodec TEXT = of(ValueType.STRING, ColumnCodec::packSized);
  static final ColumnCodec JSON = of(ValueType.JSON, ColumnCodec::packSized);

  /** Appends a value that is not null. One that Parquet cannot hold is an illegal argument. */
  interface Packer {
    void pack(ByteBuffer row, int at, int length, ByteBuilder out);
  }

  /** An array has several dimensions, which its type never tells. The copy must start again. */
  static final class NestedArrayException extends RuntimeException {
    private static final long serialVersionUID = 1;
    String column = "";
  }

  /** Null for a type that Parquet has no counterpart of. See also {@link #decimal}. */
  static @Nullable ColumnCodec ofBuiltIn(String type) {
    return switch (type) {
      case "text", "varchar", "bpchar", "name" -> TEXT;
      case "json" -> JSON;
      // The text follows a version byte.
      case "jsonb" -> of(ValueType.JSON, (row, at, n, out) -> packSized(row, at + 1, n - 1, out));
      case "bytea" -> of(ValueType.BINARY, ColumnCodec::packSized);
      case "bool" -> of(ValueType.BOOLEAN, (row, at, n, out) -> out.write(row.get(at)));
      case "int2" ->
          of(
              element(Type.INT32, LogicalType.INTEGER(new IntType((byte) 16, true)))
                  .setConverted_type(ConvertedType.INT_16),
              (row, at, n, out) -> out.writeInt(row.getShort(at)));
      case "int4" -> of(ValueType.INT, ColumnCodec::packInt);
      case "float4" -> of(ValueType.FLOAT, ColumnCodec::packInt);
      case "int8" -> of(ValueType.LONG, ColumnCodec::packLong);
      case "float8" -> of(ValueType.DOUBLE, ColumnCodec::packLong);
      case "date" -> of(ValueType.DATE, ColumnCodec::packDate);
      case "timestamptz" -> of(ValueType.TIMESTAMP, ColumnCodec::packTimestamp);
      case "timestamp" -> of(ValueType.LOCAL_TIMESTAMP, ColumnCodec::packTimestamp);
      case "time" ->
          of(
              element(
                  Type.INT64,
                  LogicalType.TIME(new TimeType(false, TimeUnit.MICROS(new MicroSeconds())))),
              ColumnCodec::packLong);
      case "uuid" ->
          of(
              element(Type.FIXED_LEN_BYTE_ARRAY, LogicalType.UUID(new UUIDType()))
                  .setType_length(16),
              (row, at, n, out) -> out.write(row.array(), at, n));
      default -> null;
    };
  }

  static ColumnCodec decimal(int precision, int scale) {
    int width = precision <= LONG_DIGITS ? Long.BYTES : precision <= PORTABLE_DIGITS ? 16 : 32;
    SchemaElement element =
        element(Type.INT64, LogicalType.DECIMAL(new DecimalType(scale, precision)))
            .setConverted_type(ConvertedType.DECIMAL)
            .setPrecision(precision)
            .setScale(scale);
    if (width > Long.BYTES) {
      element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(width);
    }
    return of(
        element,
        (row, at, length, out) -> {
          Number number = ByteConverter.numeric(row.array(), at, length);
          if (!(number instanceof BigDecimal value)
              || value.scale() > scale
              || value.setScale(scale).precision() > precision) {
            throw new IllegalArgumentException("a Parquet decimal cannot hold " + number);
          }
          if (width == Long.BYTES) {
            out.writeLong(value.movePointRight(scale).longValue());
            return;
          }
          byte[] digits = value.setScale(scale).unscaledValue().toByteArray();
          for (int i = digits.length; i < width; i++) {
            out.write(value.signum() < 0 ? -1 : 0);
          }
          out.write(digits);
        });
  }

  /**
   * PostGIS sends extended WKB. Without its SRID that is plain WKB, unless it has Z or M.
   *
   * @param srid that every geometry must have; null to take any
   */
  static ColumnCodec geometry(@Nullable Integer srid) {
    PackedGeometry check = new PackedGeometry();
    return new ColumnCodec(
        ValueType.BINARY.field(ELEMENT),
        (row, at, length, out) -> {
          byte[] bytes = row.array();
          boolean little = bytes[at] == 1;
          int type = little ? ByteBuilder.intAt(bytes, at + 1) : row.getInt(at + 1);
          int start = at;
          int own = 0;
          if ((type & EWKB_SRID_FLAG) != 0) {
            int word = row.getInt(at + WKB_HEADER_BYTES);
            own = little ? Integer.reverseBytes(word) : word;
            start += Integer.BYTES;
            type &= ~EWKB_SRID_FLAG;
            bytes[start] = bytes[at];
            row.putInt(start + 1, little ? Integer.reverseBytes(type) : type);
          }
          if (srid != null && own != srid) {
            throw new IllegalArgumentException(
                "its SRID is %s, and that of the first row %s; use ST_Transform in --sql"
                    .formatted(own, srid));
          }
          int cell = out.size();
          try {
            PackedGeometry.pack(new Wkb(bytes, start, at + length), out);
            check.moveTo(out.array(), cell);
          } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                e.getMessage() + "; curves need ST_CurveToLine in --sql", e);
          }
        });
  }

  /** For an array of this type. The levels are those of an optional list of optional elements. */
  ColumnCodec list() {
    Field entry = Field.of(new SchemaElement("list").setRepetition_type(REPEATED), List.of(field));
    SchemaElement list =
        new SchemaElement(ELEMENT)
            .setRepetition_type(OPTIONAL)
            .setLogicalType(LogicalType.LIST(new ListType()))
            .setConverted_type(ConvertedType.LIST);
    return new ColumnCodec(Field.of(list, List.of(entry)), this::packArray);
  }

  /**
   * Its header is the number of dimensions, a flag, a type, and each one's size and first index.
   */
  private void packArray(ByteBuffer row, int start, int length, ByteBuilder out) {
    int dimensions = row.getInt(start);
    if (dimensions > 1) {
      throw new NestedArrayException();
    }
    if (dimensions == 0) {
      out.write(0);
      out.write(1);
    }
    int first = start + 5 * Integer.BYTES;
    for (int at = first; at < start + length; ) {
      int size = row.getInt(at);
      out.write(at == first ? 0 : 1);
      out.write(size < 0 ? 2 : 3);
      at += Integer.BYTES;
      if (size >= 0) {
        packer.pack(row, at, size, out);
        at += size;
      }
    }
    out.write(PackedColumn.END_OF_CELL);
  }

  Field named(String name) {
    return Field.of(field.element().deepCopy().setName(name), field.children());
  }

  private static ColumnCodec of(ValueType type, Packer packer) {
    return new ColumnCodec(type.field(ELEMENT), packer);
  }

  private static ColumnCodec of(SchemaElement element, Packer packer) {
    return new ColumnCodec(Field.of(element), packer);
  }

  private static SchemaElement element(Type type, LogicalType logical) {
    return new SchemaElement(ELEMENT)
        .setType(type)
        .setRepetition_type(OPTIONAL)
        .setLogicalType(logical);
  }

  private static void packSized(ByteBuffer row, int at, int length, ByteBuilder out) {
    out.writeInt(length);
    out.write(row.array(), at, length);
  }

  private static void packInt(ByteBuffer row, int at, int unused, ByteBuilder out) {
    out.writeInt(row.getInt(at));
  }

  private static void packLong(ByteBuffer row, int at, int unused, ByteBuilder out) {
    out.writeLong(row.getLong(at));
  }

  /** The two infinities become the largest number and its negation, as DuckDB has them. */
  private static void packDate(ByteBuffer row, int at, int unused, ByteBuilder out) {
    int days = row.getInt(at);
    boolean infinite = days == Integer.MAX_VALUE || days == Integer.MIN_VALUE;
    out.writeInt(infinite ? Integer.signum(days) * Integer.MAX_VALUE : days + EPOCH_DAYS);
  }

  private static void packTimestamp(ByteBuffer row, int at, int unused, ByteBuilder out) {
    long micros = row.getLong(at);
    boolean infinite = micros == Long.MAX_VALUE || micros == Long.MIN_VALUE;
    if (!infinite && micros >= Long.MAX_VALUE - EPOCH_MICROS) {
      throw new IllegalArgumentException("Parquet's timestamps end in the year 294247");
    }
    out.writeLong(infinite ? Long.signum(micros) * Long.MAX_VALUE : micros + EPOCH_MICROS);
  }
}
