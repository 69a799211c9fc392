package org.inlay.tools.partition.key;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Type;
import org.inlay.core.index.Lookup;
import org.inlay.core.parquet.Field;
import org.inlay.core.parquet.ValueOrder;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Scalar;
import org.inlay.core.write.ByteBuilder;
import org.inlay.core.write.PackedColumn;
import org.inlay.core.write.TableSchema;
import org.jspecify.annotations.Nullable;

/** A column that the user named, read from packed rows as text, as a date or as a sort key. */
public final class KeyColumn {
  private static final int MAX_SORTED_BYTES = 1024;
  private static final int DECIMAL_KEY_BYTES = 40;
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
  private static final long SECONDS_PER_DAY = 86_400;

  private final String name;
  private final PackedColumn[] before;
  private final PackedColumn leaf;
  private final ValueOrder order;
  private final AttributeType type;

  private KeyColumn(String name, List<PackedColumn> before, PackedColumn leaf) {

    this.name = name;
    this.before = before.toArray(PackedColumn[]::new);
    this.leaf = leaf;
    this.order = leaf.field().order();
    this.type = Scalar.of(leaf.field()).type();
  }

  /**
   * Finds a column, or a member of a struct by its dotted path.
   *
   * @param option the option that named it, for the error
   */
  public static KeyColumn find(TableSchema schema, String name, String option) {
    List<PackedColumn> layout = schema.rowLayout();
    for (int i = 0; i < layout.size(); i++) {
      PackedColumn leaf = layout.get(i);
      if (String.join(".", leaf.path()).equals(name)
          && leaf.maxRepetition() == 0
          && schema.geometry(name).isEmpty()) {
        return new KeyColumn(name, layout.subList(0, i), leaf);
      }
    }
    if (schema.fields().stream().anyMatch(field -> field.name().equals(name))) {
      throw new IllegalArgumentException(
          option + ": column " + name + " is a geometry, list, map or struct, not a single value");
    }
    String columns = schema.fields().stream().map(Field::name).collect(joining(", "));
    throw new IllegalArgumentException(option + ": no column " + name + " among " + columns);
  }

  /** Refuses a column that cannot be a dataset's key. Null is no key, and passes. */
  public static void checkKey(TableSchema schema, @Nullable String name) {
    if (name != null) {
      checkLookup(schema, name, "--key");
    }
  }

  /** Refuses a column that cannot have a lookup. */
  public static void checkLookup(TableSchema schema, String name, String option) {
    if (!Lookup.supports(find(schema, name, option).type)) {
      throw new IllegalArgumentException(
          option + ": column " + name + " is not text or an integer or decimal");
    }
  }

  /** Where the value is in the row that starts at {@code start}, or -1 if it is null. */
  public int locate(byte[] row, int start) {
    int cell = start;
    for (PackedColumn other : before) {
      cell = other.cellEnd(row, cell);
    }
    return leaf.valueIn(row, cell);
  }

  boolean isTopLevel() {
    return leaf.path().size() == 1;
  }

  boolean isString() {
    return leaf.field().is(ConvertedType.UTF8) || leaf.field().logicalType().isSetSTRING();
  }

  private boolean isText() {
    return leaf.width() == PackedColumn.SIZED && order == ValueOrder.BYTES;
  }

  boolean isInteger() {
    return type == AttributeType.INTEGER || type == AttributeType.LONG;
  }

  private boolean isDate() {
    return type == AttributeType.DATE;
  }

  boolean hasDate() {
    return isDate() || type == AttributeType.TIMESTAMP;
  }

  /** Whether {@link #text} applies. Timestamps and fractions are too fine to name anything. */
  public boolean hasText() {
    return isText()
        || isInteger()
        || isDate()
        || type == AttributeType.DECIMAL
        || type == AttributeType.BOOLEAN;
  }

  public String text(byte[] row, int value) {
    int from = leaf.contentStart(value);
    int to = leaf.valueEnd(row, value);
    if (isText()) {
      return new String(row, from, to - from, UTF_8);
    }
    if (leaf.field().isDecimal()) {
      BigInteger unscaled =
          order.isRanked()
              ? BigInteger.valueOf(order.rank(row, value))
              : ValueOrder.unscaled(row, from, to);

      return new BigDecimal(unscaled, leaf.field().scale()).toPlainString();
    }
    if (isDate()) {
      return date(row, value).toString();
    }
    return switch (order) {
      case BOOLEAN -> Boolean.toString(row[value] != 0);
      case UINT64 -> Long.toUnsignedString(ByteBuilder.longAt(row, value));
      default -> Long.toString(order.rank(row, value));
    };
  }

  /** The day of a date or timestamp; in UTC if that has a time zone. */
  LocalDate date(byte[] row, int value) {
    if (leaf.field().type() == Type.INT96) {
      return LocalDate.ofEpochDay(ByteBuilder.intAt(row, value + Long.BYTES) - JULIAN_DAY_OF_EPOCH);
    }
    long perDay = isDate() ? 1 : SECONDS_PER_DAY * Scalar.ticksPerSecond(leaf.field());
    return LocalDate.ofEpochDay(Math.floorDiv(order.rank(row, value), perDay));
  }

  boolean isSortable() {
    return order != ValueOrder.UNDEFINED || hasDate();
  }

  /** Appends bytes that order as the row's value does, with NaN and then null last. */
  void writeSortKey(byte[] row, int start, ByteBuilder key) {
    int value = locate(row, start);
    key.write(value < 0 ? 1 : 0);
    if (value < 0) {
      return;
    }
    if (order.isRanked()) {
      writeSigned(order.rank(row, value), key);
    } else if (order == ValueOrder.UNDEFINED) {
      writeSigned(ByteBuilder.intAt(row, value + Long.BYTES), key);
      writeSigned(ByteBuilder.longAt(row, value), key);
    } else if (order == ValueOrder.DECIMAL) {
      writeDecimal(row, leaf.contentStart(value), leaf.valueEnd(row, value), key);
    } else {
      writeTerminated(row, leaf.contentStart(value), leaf.valueEnd(row, value), key);
    }
  }

  private static void writeSigned(long value, ByteBuilder key) {
    key.writeLong(Long.reverseBytes(value ^ Long.MIN_VALUE));
  }

  private void writeDecimal(byte[] row, int from, int to, ByteBuilder key) {
    checkLength(to - from, DECIMAL_KEY_BYTES);
    boolean negative = from < to && row[from] < 0;
    key.write(negative ? 0 : 1);
    for (int i = to - from; i < DECIMAL_KEY_BYTES; i++) {
      key.write(negative ? -1 : 0);
    }
    key.write(row, from, to - from);
  }

  /** Ends with 0 0, and writes a zero byte as 0 1, so that a prefix sorts first. */
  private void writeTerminated(byte[] row, int from, int to, ByteBuilder key) {
    checkLength(to - from, MAX_SORTED_BYTES);
    for (int at = from; at < to; at++) {
      key.write(row[at]);
      if (row[at] == 0) {
        key.write(1);
      }
    }
    key.write(0);
    key.write(0);
  }

  private void checkLength(int length, int max) {
    if (length > max) {
      throw new IllegalArgumentException(
          "--sort: column " + name + " has a value of " + length + " bytes; the limit is " + max);
    }
  }
}
