package org.inlay.core.read;

import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.util.Date;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Days;

/**
 * Some rows of a column of numbers, times or booleans as doubles, so that most can be compared
 * without making an object. A time is its milliseconds since 1970. Decimals, times and the largest
 * longs are only approximate, so a comparison proves something only beyond their {@link #error}.
 * For one thread.
 */
public final class NumberBatch {
  private static final double RELATIVE_ERROR = 1e-12;

  /** The year 1600. {@link Days} moves earlier times, by less than 50 days. */
  private static final long UNMOVED_TIMES = -135_140 * Days.MILLIS;

  private int[] present = {};
  private double[] values = {};

  public static boolean holds(AttributeType type) {
    return type.isNumber()
        || type == AttributeType.BOOLEAN
        || Date.class.isAssignableFrom(type.binding());
  }

  public void read(ColumnReader column, int[] rows, int count) throws IOException {
    if (values.length < count) {
      present = new int[Math.min(rows.length, 2 * count)];
      values = new double[present.length];
    }
    column.doubles(rows, count, present, values);
  }

  /** For each row, 0 if it is null and otherwise 1. */
  public int[] present() {
    return present;
  }

  /** For each row, its value, or 0 if it is null. */
  public double[] values() {
    return values;
  }

  public static double approximate(Object value) {
    if (value instanceof Boolean flag) {
      return flag ? 1 : 0;
    }
    return value instanceof Date time ? (double) time.getTime() : ((Number) value).doubleValue();
  }

  /**
   * How far from a value's {@link #approximate} form a row may lie that does not compare with the
   * value as the doubles do. It is 0 if equal doubles are equal values, as the two zeros are not.
   */
  public static double error(Object value) {
    double size = Math.abs(approximate(value));
    if (value instanceof Date time) {
      long days = time.getTime() < UNMOVED_TIMES ? 50 : time instanceof Timestamp ? 0 : 1;
      return (double) (days * Days.MILLIS + 2) + RELATIVE_ERROR * size;
    }
    boolean exact =
        (value instanceof Double || value instanceof Float)
            ? size != 0
            : !(value instanceof BigDecimal) && size < 0x1p53;
    return exact ? 0 : Double.MIN_NORMAL + RELATIVE_ERROR * size;
  }
}
