package org.inlay.core.pack;

import java.util.Locale;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.inlay.core.parquet.Field;
import org.inlay.core.parquet.PhysicalValues;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Scalar;
import org.inlay.core.write.ByteBuilder;
import org.inlay.core.write.ValueType;
import org.jspecify.annotations.Nullable;

/** Converts a column's values to the wider type that it has in another file, as the store does. */
public final class Widening {
  private static final int DECIMAL_BYTES = 16;
  public static final int DECIMAL_DIGITS = 38;

  /** Gives values the wider type. One that does not fit is an ArithmeticException. */
  interface Conversion {
    /** Each result is the bytes of its plain encoding, without a length, whatever the type. */
    PhysicalValues apply(PhysicalValues narrow);
  }

  private Widening() {}

  /** Null if no type holds both. */
  public static @Nullable Field common(Field a, Field b) {
    if (sameType(a, b)) {
      return a;
    }
    AttributeType type = Scalar.of(a).type().commonWith(Scalar.of(b).type());
    if (type == AttributeType.DECIMAL) {
      return decimal(a.name(), Math.max(a.scale(), b.scale()));
    }
    if (type == AttributeType.TIMESTAMP && (a.type() == Type.INT96 || b.type() == Type.INT96)) {
      return a.type() == Type.INT96 ? a : b; // Nothing else has both nanoseconds and the year 9999.
    }
    if (type == AttributeType.TIMESTAMP) {
      ValueType zone = isLocal(a) || isLocal(b) ? ValueType.LOCAL_TIMESTAMP : ValueType.TIMESTAMP;
      SchemaElement timestamp = zone.field(a.name()).element();
      if (hasNanos(a) || hasNanos(b)) {
        timestamp.getLogicalType().getTIMESTAMP().setUnit(TimeUnit.NANOS(new NanoSeconds()));
        timestamp.unsetConverted_type();
      }
      return Field.of(timestamp);
    }
    return type == null ? null : valueType(type).field(a.name());
  }

  public static ValueType valueType(AttributeType type) {
    return switch (type) {
      case BOOLEAN -> ValueType.BOOLEAN;
      case INTEGER -> ValueType.INT;
      case LONG -> ValueType.LONG;
      case FLOAT -> ValueType.FLOAT;
      case DOUBLE -> ValueType.DOUBLE;
      case DATE -> ValueType.DATE;
      case TIMESTAMP -> ValueType.TIMESTAMP;
      default -> ValueType.STRING;
    };
  }

  /** Null if values can be copied as they are. */
  static @Nullable Conversion conversion(Field from, Field to) {
    if (sameType(from, to) || (isText(from) && isText(to))) {
      return null;
    }
    Scalar.Decoder decoder = Scalar.of(from).decoder();
    BiConsumer<Object, ByteBuilder> writer = Casts.writer(to);
    int lengthBytes = to.type() == Type.BYTE_ARRAY ? Integer.BYTES : 0;
    return narrow -> {
      ByteBuilder wide = new ByteBuilder();
      int[] starts = new int[narrow.size()];
      int[] ends = new int[narrow.size()];
      for (int i = 0; i < starts.length; i++) {
        starts[i] = wide.size() + lengthBytes;
        writer.accept(decoder.decode(narrow, i), wide);
        ends[i] = wide.size();
      }
      return new PhysicalValues(Type.BYTE_ARRAY, new long[0], wide.array(), starts, ends);
    };
  }

  /** Writers mark text by the logical type, by the older converted one, or by both. */
  private static boolean isText(Field field) {
    return field.type() == Type.BYTE_ARRAY
        && (field.logicalType().isSetSTRING() || field.is(ConvertedType.UTF8));
  }

  static String describe(Field field) {
    if (!field.isLeaf()) {
      return field.isList() || field.isMap() ? "a list or map" : "a struct";
    }
    return Scalar.of(field).type().name().toLowerCase(Locale.ROOT);
  }

  public static boolean sameType(Field a, Field b) {
    boolean sameLegacyType =
        a.element().converted_type == b.element().converted_type
            && a.scale() == b.scale()
            && a.element().precision == b.element().precision;
    return a.type() == b.type()
        && a.width() == b.width()
        && Objects.equals(a.element().logicalType, b.element().logicalType)
        && (a.element().isSetLogicalType() || sameLegacyType);
  }

  public static boolean isLocal(Field field) {
    return field.logicalType().isSetTIMESTAMP()
        && !field.logicalType().getTIMESTAMP().isAdjustedToUTC;
  }

  private static boolean hasNanos(Field field) {
    return field.logicalType().isSetTIMESTAMP()
        && field.logicalType().getTIMESTAMP().unit.isSetNANOS();
  }

  /** A column of decimals with the most digits that other readers take. */
  public static Field decimal(String name, int scale) {
    return Field.of(
        new SchemaElement(name)
            .setType(Type.FIXED_LEN_BYTE_ARRAY)
            .setRepetition_type(FieldRepetitionType.OPTIONAL)
            .setType_length(DECIMAL_BYTES)
            .setConverted_type(ConvertedType.DECIMAL)
            .setScale(scale)
            .setPrecision(DECIMAL_DIGITS)
            .setLogicalType(LogicalType.DECIMAL(new DecimalType(scale, DECIMAL_DIGITS))));
  }
}
