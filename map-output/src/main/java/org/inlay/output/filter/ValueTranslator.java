package org.inlay.output.filter;

import java.math.BigDecimal;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.geotools.api.filter.Filter;
import org.geotools.api.filter.PropertyIsBetween;
import org.geotools.api.filter.expression.Literal;
import org.geotools.api.filter.temporal.BinaryTemporalOperator;
import org.geotools.api.temporal.Instant;
import org.geotools.api.temporal.Period;
import org.geotools.filter.visitor.DuplicatingFilterVisitor;
import org.inlay.core.filter.Condition;
import org.inlay.core.filter.ValueMatch;
import org.inlay.core.filter.ValueMatch.Zone;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Days;
import org.jspecify.annotations.Nullable;

/**
 * Translates a test of one attribute against literals, and finds the zones of values in which its
 * answer can change, so that statistics can prune.
 */
public final class ValueTranslator {
  private ValueTranslator() {}

  /** The attribute is the operand at {@code position}, and the other operands are literals. */
  static Condition comparison(Comparison comparison, Attribute attribute, int position) {
    if (attribute.paddedNumber() && hasOnlyNumbers(comparison)) {
      return byNumber(comparison, attribute, position);
    }
    AttributeType type = attribute.type();
    @Nullable Object[] operands = new Object[comparison.operands().size()];
    List<Zone> zones = new ArrayList<>();
    for (int i = 0; i < operands.length; i++) {
      if (comparison.operands().get(i) instanceof Literal literal && literal.getValue() != null) {
        Object value = convert(literal.getValue(), attribute, comparison);
        operands[i] = value;
        zones.addAll(value == null ? List.of() : around(type, value));
      }
    }
    if (zones.isEmpty()) {
      return Condition.of(comparison.holds(operands));
    }
    return new ValueMatch(
        attribute,
        value -> comparison.holds(with(operands, position, dayAsTimestamp(value))),
        comparison.ignoresCase() && type.binding() == String.class ? null : zones);
  }

  /** A copy, as several threads may test values at once. */
  private static @Nullable Object[] with(
      @Nullable Object[] operands, int position, @Nullable Object value) {
    @Nullable Object[] copy = operands.clone();
    copy[position] = value;
    return copy;
  }

  private static boolean hasOnlyNumbers(Comparison comparison) {
    return comparison.operands().stream()
        .allMatch(
            operand -> !(operand instanceof Literal literal) || number(literal.getValue()) != null);
  }

  /** Padded numbers are hive keys, which are constant in each file and so prune without zones. */
  private static Condition byNumber(Comparison comparison, Attribute attribute, int position) {
    @Nullable Object[] operands =
        comparison.operands().stream()
            .map(operand -> operand instanceof Literal literal ? number(literal.getValue()) : null)
            .toArray();
    return new ValueMatch(
        attribute, value -> comparison.holds(with(operands, position, number(value))), null);
  }

  private static @Nullable Object number(@Nullable Object value) {
    return value == null ? null : Comparison.convert(value, BigDecimal.class);
  }

  /** A literal of another kind equals no value, and has no place in their order. */
  private static @Nullable Object convert(
      Object literal, Attribute attribute, Comparison comparison) {
    AttributeType type = attribute.type();
    Object value = isTime(type) ? time(literal, type) : Comparison.convert(literal, type.binding());
    if (value == null && !comparison.isEquality() && type != AttributeType.NULL) {
      throw new IllegalArgumentException(
          "%s holds %s, and cannot be compared with '%s'"
              .formatted(
                  attribute.name(),
                  isTime(type)
                      ? "times such as 2024-03-10T12:00:00Z"
                      : type.isNumber() ? "numbers" : "another type",
                  literal));
    }
    // An instant equals the day that holds it.
    boolean wholeDay =
        type == AttributeType.DATE
            && (comparison.isEquality() || comparison.filter() instanceof PropertyIsBetween);
    return wholeDay && value instanceof Timestamp time ? TemporalLiterals.startOfDay(time) : value;
  }

  /**
   * GeoTools evaluates AFTER, DURING and their kin. Its answers for text and for days depend on the
   * JVM's zone, so both sides are made timestamps first.
   *
   * @param tests makes a filter into a test of the attribute's value
   */
  static Condition temporal(
      BinaryTemporalOperator operator,
      Attribute attribute,
      Function<Filter, Predicate<@Nullable Object>> tests) {
    List<Zone> zones = new ArrayList<>();
    DuplicatingFilterVisitor normaliser =
        new DuplicatingFilterVisitor() {
          @Override
          public Object visit(Literal literal, Object data) {
            Timestamp time = time(literal.getValue(), attribute.type());
            Object value = time == null ? literal.getValue() : time;
            ends(value).forEach(end -> zones.addAll(around(attribute.type(), end)));
            return getFactory(data).literal(value);
          }
        };
    Predicate<@Nullable Object> test = tests.apply((Filter) operator.accept(normaliser, null));
    // GeoTools compares whole milliseconds here.
    zones.replaceAll(zone -> zone.low() instanceof Timestamp time ? millisecond(time) : zone);
    return new ValueMatch(
        attribute, value -> test.test(dayAsTimestamp(value)), zones.isEmpty() ? null : zones);
  }

  private static List<Date> ends(Object time) {
    if (time instanceof Period period) {
      return List.of(
          period.getBeginning().getPosition().getDate(),
          period.getEnding().getPosition().getDate());
    }
    if (time instanceof Instant instant) {
      return List.of(instant.getPosition().getDate());
    }
    return time instanceof Date date ? List.of(date) : List.of();
  }

  static boolean isTime(AttributeType type) {
    return type == AttributeType.DATE || type == AttributeType.TIMESTAMP;
  }

  private static @Nullable Timestamp time(Object literal, AttributeType type) {
    Object plain = literal instanceof Instant instant ? instant.getPosition().getDate() : literal;
    return type == AttributeType.DATE
        ? TemporalLiterals.instantAmongDays(plain)
        : TemporalLiterals.instant(plain);
  }

  private static @Nullable Object dayAsTimestamp(@Nullable Object value) {
    return value instanceof java.sql.Date ? AttributeType.TIMESTAMP.widen(value) : value;
  }

  /** Where a value passes a Date or a finite Double, or stops being finite. */
  public static List<Zone> nearest(AttributeType type, Object target) {
    if (target instanceof Date date) {
      return type == AttributeType.DATE ? around(type, date) : List.of(millisecond(date));
    }
    // Several integers or decimals can round to the target, so the zone takes in its neighbours.
    double value = (Double) target;
    List<Zone> below = around(type, Math.nextDown(value));
    List<Zone> above = around(type, Math.nextUp(value));
    Zone passing = new Zone(below.get(0).low(), above.get(above.size() - 1).high());
    return type.isFloatingPoint()
        ? List.of(point(type.parse("-Infinity")), passing, point(type.parse("Infinity")))
        : List.of(passing);
  }

  /** Values of the type such that all below them are less than a literal, and all above greater. */
  private static List<Zone> around(AttributeType type, Object literal) {
    if (literal instanceof Date time) {
      return List.of(
          point(
              type == AttributeType.DATE
                  ? Days.containing(time.getTime())
                  : time instanceof Timestamp ? time : new Timestamp(time.getTime())));
    }
    if (!(literal instanceof Number number)) {
      return List.of(point(literal));
    }
    double real =
        Double.isNaN(number.doubleValue()) ? Double.POSITIVE_INFINITY : number.doubleValue();
    if (type.isFloatingPoint()) {
      Object nearest = type == AttributeType.FLOAT ? (Object) (float) real : (Object) real;
      return ((Number) nearest).doubleValue() == 0
          ? List.of(point(type.parse("-0")), point(type.parse("0")))
          : List.of(point(nearest));
    }
    BigDecimal exact =
        number instanceof BigDecimal decimal
            ? decimal
            : new BigDecimal(Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, real)));
    return List.of(
        point(
            switch (type) {
              case INTEGER -> (Object) (int) clamp(exact, Integer.MAX_VALUE);
              case LONG -> (Object) clamp(exact, Long.MAX_VALUE);
              default -> exact;
            }));
  }

  private static long clamp(BigDecimal number, long max) {
    return number.min(BigDecimal.valueOf(max)).max(BigDecimal.valueOf(-max - 1)).longValue();
  }

  private static Zone millisecond(Date time) {
    Timestamp end = new Timestamp(time.getTime());
    end.setNanos(end.getNanos() + 999_999);
    return new Zone(new Timestamp(time.getTime()), end);
  }

  private static Zone point(Object value) {
    return new Zone(value, value);
  }
}
