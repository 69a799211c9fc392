package org.inlay.core.scan;

import java.io.IOException;
import java.math.BigDecimal;
import org.inlay.core.read.ColumnReader;
import org.inlay.core.scan.Aggregate.Function;
import org.inlay.core.schema.AttributeType;
import org.jspecify.annotations.Nullable;

/** The running state of one aggregate of one group. */
final class Accumulator {
  private final Function function;
  private final AttributeType type;
  private final SortKey order;
  private long count;
  private double sum;
  private long smallSum;
  private BigDecimal exactSum = BigDecimal.ZERO;
  private double mean;
  private double squaredDeviations;
  private @Nullable Object extreme;

  Accumulator(Aggregate aggregate) {
    function = aggregate.function();
    order = new SortKey(aggregate.attribute(), function == Function.MAX);
    type = aggregate.attribute() == null ? AttributeType.NULL : aggregate.attribute().type();
  }

  void addRows(long rows) {
    count += rows;
  }

  void add(ColumnReader column, int row) throws IOException {
    if (column.isNull(row)) {
      return;
    }
    switch (function) {
      case COUNT -> count++;
      case MIN, MAX -> offer(column.get(row));
      case SUM, AVERAGE -> addToSum(column, row);
      case STANDARD_DEVIATION -> addDeviation(column.getDouble(row));
    }
  }

  private void offer(@Nullable Object value) {
    if (order.counts(value) && (count++ == 0 || order.compare(value, extreme) < 0)) {
      extreme = value;
    }
  }

  private void addToSum(ColumnReader column, int row) throws IOException {
    count++;
    if (type.isFloatingPoint()) {
      sum += column.getDouble(row);
    } else if (column.get(row) instanceof Number number) {
      addExactly(number);
    }
  }

  private void addExactly(Number number) {
    if (number instanceof BigDecimal decimal) {
      exactSum = exactSum.add(decimal);
      return;
    }
    try {
      smallSum = Math.addExact(smallSum, number.longValue());
    } catch (ArithmeticException overflow) {
      exactSum = exactSum.add(BigDecimal.valueOf(smallSum));
      smallSum = number.longValue();
    }
  }

  /** Welford's method, which stays accurate where the mean is far larger than the spread. */
  private void addDeviation(double value) {
    if (Double.isFinite(value) || type != AttributeType.DOUBLE) {
      double delta = value - mean;
      mean += delta / (double) ++count;
      squaredDeviations += delta * (value - mean);
    }
  }

  @Nullable Object result() {
    if (count == 0 && function != Function.COUNT) {
      return null;
    }
    Number total = type.isFloatingPoint() ? sum : exactSum.add(BigDecimal.valueOf(smallSum));
    return switch (function) {
      case COUNT -> count;
      case MIN, MAX -> extreme;
      case SUM -> total;
      case AVERAGE -> total.doubleValue() / (double) count;
      case STANDARD_DEVIATION -> Math.sqrt(squaredDeviations / (double) count);
    };
  }
}
