package org.inlay.core.read;

import org.inlay.core.schema.AttributeType;
import org.jspecify.annotations.Nullable;

/**
 * The minimum and maximum of an attribute in some rows, and whether they may hold nulls or NaN.
 * Every flag errs towards "may".
 *
 * @param min no value is less, in the order of {@link AttributeType#compare}; null if not known
 * @param max no value but NaN is greater; null if not known
 * @param values some rows may be other than null
 * @param nulls some rows may be null
 * @param nans some rows may be NaN
 * @param exact the bounds are values that occur
 */
public record ValueRange(
    @Nullable Object min,
    @Nullable Object max,
    boolean values,
    boolean nulls,
    boolean nans,
    boolean exact) {
  public static final ValueRange UNKNOWN = new ValueRange(null, null, true, true, true, false);
  public static final ValueRange ALL_NULL = new ValueRange(null, null, false, true, false, true);

  /** The start for {@link #union}. */
  public static final ValueRange NO_ROWS = new ValueRange(null, null, false, false, false, true);

  public static ValueRange constant(@Nullable Object value) {
    return value == null ? ALL_NULL : new ValueRange(value, value, true, false, false, true);
  }

  /** Whether every row holds {@link #min()}, which may be null. */
  public boolean isConstant() {
    return !values || (!nulls && !nans && min != null && min.equals(max));
  }

  public ValueRange union(ValueRange other) {
    boolean anyNulls = nulls || other.nulls;
    if (!values || !other.values) {
      ValueRange known = values ? this : other;
      return new ValueRange(known.min, known.max, known.values, anyNulls, known.nans, known.exact);
    }
    return new ValueRange(
        outer(min, other.min, -1),
        outer(max, other.max, 1),
        true,
        anyNulls,
        nans || other.nans,
        exact && other.exact);
  }

  private static @Nullable Object outer(@Nullable Object a, @Nullable Object b, int direction) {
    if (a == null || b == null) {
      return null;
    }
    return direction * Integer.signum(AttributeType.compare(a, b)) >= 0 ? a : b;
  }

  ValueRange inexact() {
    return exact ? new ValueRange(min, max, values, nulls, nans, false) : this;
  }

  public ValueRange withoutNulls() {
    return nulls ? new ValueRange(min, max, values, false, nans, exact) : this;
  }

  public ValueRange withoutNans() {
    return nans ? new ValueRange(min, max, values, nulls, false, exact) : this;
  }

  /** The same range in a type that this one's widens to. */
  public ValueRange as(AttributeType type) {
    Object bound = min == null ? max : min;
    if (bound == null || type.binding().isInstance(bound)) {
      return this;
    }
    return new ValueRange(
        min == null ? null : type.widen(min),
        max == null ? null : type.widen(max),
        values,
        nulls,
        nans,
        exact);
  }
}
