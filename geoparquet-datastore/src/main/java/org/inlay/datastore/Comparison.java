package org.inlay.datastore;

import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.regex.Pattern;
import org.geotools.api.filter.BinaryComparisonOperator;
import org.geotools.api.filter.Filter;
import org.geotools.api.filter.PropertyIsBetween;
import org.geotools.api.filter.PropertyIsEqualTo;
import org.geotools.api.filter.PropertyIsLike;
import org.geotools.api.filter.PropertyIsNotEqualTo;
import org.geotools.api.filter.expression.Expression;
import org.geotools.api.filter.expression.Literal;
import org.geotools.api.filter.temporal.BinaryTemporalOperator;
import org.geotools.filter.visitor.DuplicatingFilterVisitor;
import org.geotools.util.Converters;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Days;
import org.jspecify.annotations.Nullable;

/**
 * A filter that compares one attribute with literals.
 *
 * <p>GeoTools compares dates of different classes as text, and reads days in the JVM's zone. So for
 * a date or a timestamp, both sides are first made timestamps, a day being its midnight in UTC.
 *
 * @param literalFirst whether a literal is the first operand
 */
record Comparison(Filter filter, Attribute attribute, List<Object> literals, boolean literalFirst) {
  private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\dZ?");

  static @Nullable Comparison of(Filter filter, FeatureMapping mapping) {
    Comparison plain = match(filter, mapping);
    if (plain == null || !plain.isOnDates() || filter instanceof PropertyIsLike) {
      return plain;
    }
    DuplicatingFilterVisitor normaliser =
        new DuplicatingFilterVisitor() {
          @Override
          public Object visit(Literal literal, Object data) {
            return getFactory(data).literal(plain.asTimestamp(literal.getValue()));
          }
        };
    return match((Filter) filter.accept(normaliser, null), mapping);
  }

  private static @Nullable Comparison match(Filter filter, FeatureMapping mapping) {
    List<Expression> operands = operands(filter);
    Attribute attribute = null;
    List<Object> literals = new ArrayList<>();
    for (Expression operand : operands) {
      if (operand instanceof Literal literal && literal.getValue() != null) {
        literals.add(literal.getValue());
      } else if (attribute == null && mapping.find(operand) != null) {
        attribute = mapping.find(operand);
      } else {
        return null;
      }
    }
    return attribute == null || attribute.isGeometry()
        ? null
        : new Comparison(filter, attribute, literals, operands.get(0) instanceof Literal);
  }

  private static List<Expression> operands(Filter filter) {
    if (filter instanceof PropertyIsBetween between) {
      return List.of(
          between.getExpression(), between.getLowerBoundary(), between.getUpperBoundary());
    }
    if (filter instanceof BinaryComparisonOperator comparison) {
      return List.of(comparison.getExpression1(), comparison.getExpression2());
    }
    if (filter instanceof BinaryTemporalOperator temporal) {
      return List.of(temporal.getExpression1(), temporal.getExpression2());
    }
    return filter instanceof PropertyIsLike like ? List.of(like.getExpression()) : List.of();
  }

  boolean isOnDates() {
    return attribute.type() == AttributeType.DATE || attribute.type() == AttributeType.TIMESTAMP;
  }

  boolean isEquality() {
    return filter instanceof PropertyIsEqualTo || filter instanceof PropertyIsNotEqualTo;
  }

  /** One of the attribute's values, as {@link #filter} expects it. */
  @Nullable Object comparable(@Nullable Object value) {
    return value instanceof java.sql.Date && !(filter instanceof PropertyIsLike)
        ? AttributeType.TIMESTAMP.widen(value)
        : value;
  }

  private Object asTimestamp(Object literal) {
    Timestamp time = parse(literal);
    if (time == null || attribute.type() != AttributeType.DATE) {
      return time == null ? literal : time;
    }
    ZonedDateTime local = time.toInstant().atZone(ZoneId.systemDefault());
    if (local.toLocalTime().equals(LocalTime.MIDNIGHT) && time.getTime() % Days.MILLIS != 0) {
      return midnight(local.toLocalDate().toEpochDay());
    }
    // For these, GeoTools takes an instant to mean its day.
    boolean wholeDays = isEquality() || filter instanceof PropertyIsBetween;
    return wholeDays ? midnight(Math.floorDiv(time.getTime(), Days.MILLIS)) : time;
  }

  private @Nullable Timestamp parse(Object literal) {
    if (literal instanceof Date date) {
      return date instanceof Timestamp time ? time : new Timestamp(date.getTime());
    }
    if (literal instanceof Instant instant) {
      return Timestamp.from(instant);
    }
    if (literal instanceof LocalDate day) {
      return midnight(day.toEpochDay());
    }
    if (!(literal instanceof String text)) {
      return null;
    }
    boolean isDay = attribute.type() == AttributeType.DATE && DAY.matcher(text).matches();
    return Converters.convert(isDay ? text.substring(0, 10) + "T00:00:00Z" : text, Timestamp.class);
  }

  private static Timestamp midnight(long epochDay) {
    return new Timestamp(epochDay * Days.MILLIS);
  }
}
