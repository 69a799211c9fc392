package org.inlay.core.aggregate;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import org.inlay.core.aggregate.Aggregate.Function;
import org.inlay.core.read.ColumnReader;
import org.inlay.core.read.NumberBatch;
import org.inlay.core.scan.SortKey;
import org.inlay.core.schema.AttributeType;
import org.jspecify.annotations.Nullable;

/** The running state of one aggregate, for all groups, fed a batch of rows at a time. */
final class Accumulator {
  private final Function function;
  private final AttributeType type;
  private final SortKey order;
  private final NumberBatch batch = new NumberBatch();

  private long[] counts = {};

  /**
   * The sum of floating-point numbers, a deviation's mean, or what an extreme's rival must exceed.
   */
  private double[] sums = {};

  private double[] squaredDeviations = {};

  /** What has been added to an exact sum since that was last brought up to date. */
  private long[] pendingSums = {};

  /** The digits after the point in the pending sums. */
  private int scale;

  /** The minimum, the maximum or the exact sum. */
  private @Nullable Object[] values = {};

  Accumulator(Aggregate aggregate) {
    function = aggregate.function();
    order = new SortKey(aggregate.attribute(), function == Function.MAX);
    type = aggregate.attribute() == null ? AttributeType.NULL : aggregate.attribute().type();
  }

  void makeRoom(int groups) {
    if (groups > counts.length) {
      counts = Arrays.copyOf(counts, 2 * groups);
      sums = Arrays.copyOf(sums, 2 * groups);
      squaredDeviations = Arrays.copyOf(squaredDeviations, 2 * groups);
      pendingSums = Arrays.copyOf(pendingSums, 2 * groups);
      values = Arrays.copyOf(values, 2 * groups);
    }
  }

  void addRows(int group, long rows) {
    counts[group] += rows;
  }

  /** Adds each row to the group at the same position. Without a column, rows are counted. */
  void add(@Nullable ColumnReader column, int[] rows, int[] groups, int count) throws IOException {
    if (column == null) {
      countRows(groups, count);
      return;
    }
    boolean floating =
        function == Function.STANDARD_DEVIATION || (type.isFloatingPoint() && !isExtreme());
    if (!floating && !(column.storesNumbers() && NumberBatch.holds(type))) {
      for (int i = 0; i < count; i++) {
        if (function == Function.COUNT) {
          counts[groups[i]] += column.isNull(rows[i]) ? 0 : 1;
        } else {
          addValue(groups[i], column.get(rows[i]));
        }
      }
      return;
    }
    batch.read(column, rows, count);
    if (function == Function.STANDARD_DEVIATION) {
      addDeviations(groups, count);
    } else if (isExtreme()) {
      addExtremes(column, rows, groups, count);
    } else if (floating || function == Function.COUNT) {
      addDoubles(groups, count);
    } else {
      addIntegers(column, rows, groups, count);
    }
  }

  private boolean isExtreme() {
    return function == Function.MIN || function == Function.MAX;
  }

  private void countRows(int[] groups, int count) {
    for (int i = 0; i < count; i++) {
      counts[groups[i]]++;
    }
  }

  private void addDoubles(int[] groups, int count) {
    int[] present = batch.present();
    double[] numbers = batch.values();
    for (int i = 0; i < count; i++) {
      counts[groups[i]] += present[i];
      sums[groups[i]] += numbers[i];
    }
  }

  /** Adds integers, and the unscaled digits of decimals, as longs while they are exact. */
  private void addIntegers(ColumnReader column, int[] rows, int[] groups, int count)
      throws IOException {
    int[] present = batch.present();
    double[] numbers = batch.values();
    rescale(column.scale());
    double factor = Math.pow(10, scale);
    for (int i = 0; i < count; i++) {
      int group = groups[i];
      double digits = Math.rint(numbers[i] * factor);
      if (Math.abs(digits) < 0x1p48 && Math.abs(pendingSums[group]) < 1L << 62) {
        counts[group] += present[i];
        pendingSums[group] += (long) digits;
      } else {
        addValue(group, column.get(rows[i]));
      }
    }
  }

  private void rescale(int newScale) {
    for (int group = 0; newScale != scale && group < counts.length; group++) {
      addExactly(group, BigDecimal.ZERO);
    }
    scale = newScale;
  }

  /** Only a row that may beat its group's extreme is made an object. NaN always may. */
  private void addExtremes(ColumnReader column, int[] rows, int[] groups, int count)
      throws IOException {
    int[] present = batch.present();
    double[] numbers = batch.values();
    double sign = function == Function.MAX ? 1 : -1;
    for (int i = 0; i < count; i++) {
      int group = groups[i];
      if ((counts[group] == 0 || !(sign * numbers[i] <= sums[group])) && present[i] == 1) {
        addValue(group, column.get(rows[i]));
      }
    }
  }

  /** Welford's method, which stays accurate where the mean is far larger than the spread. */
  private void addDeviations(int[] groups, int count) {
    int[] present = batch.present();
    double[] numbers = batch.values();
    for (int i = 0; i < count; i++) {
      if (present[i] == 1) {
        int group = groups[i];
        double delta = numbers[i] - sums[group];
        sums[group] += delta / (double) ++counts[group];
        squaredDeviations[group] += delta * (numbers[i] - sums[group]);
      }
    }
  }

  private void addValue(int group, @Nullable Object value) {
    if (isExtreme()) {
      if (value != null && (counts[group]++ == 0 || order.compare(value, values[group]) < 0)) {
        values[group] = value;
        if (NumberBatch.holds(type)) {
          double number = NumberBatch.approximate(value);
          sums[group] = (function == Function.MAX ? number : -number) - NumberBatch.error(value);
        }
      }
    } else if (value instanceof Number number) {
      counts[group]++;
      addExactly(group, number);
    }
  }

  /** Adds to a group what another accumulator of this aggregate has for one of its own. */
  void merge(int group, Accumulator other, int theirs) {
    long added = other.counts[theirs];
    if (isExtreme() || added == 0) {
      addValue(group, other.values[theirs]);
      return;
    }
    counts[group] += added;
    if (function == Function.STANDARD_DEVIATION) {
      // This is Chan, Golub and LeVeque's formula for the variance of two samples together.
      double delta = other.sums[theirs] - sums[group];
      double share = (double) added / (double) counts[group];
      sums[group] += delta * share;
      squaredDeviations[group] +=
          other.squaredDeviations[theirs]
              + (double) (counts[group] - added) * share * delta * delta;
    } else if (type.isFloatingPoint()) {
      sums[group] += other.sums[theirs];
    } else if (function != Function.COUNT) {
      addExactly(group, other.exactSum(theirs));
    }
  }

  private void addExactly(int group, Number number) {
    if (!(number instanceof BigDecimal)
        && Math.abs((double) pendingSums[group] + number.doubleValue()) < 0x1p62) {
      pendingSums[group] += number.longValue();
    } else {
      values[group] = exactSum(group).add((BigDecimal) AttributeType.DECIMAL.widen(number));
      pendingSums[group] = 0;
    }
  }

  private BigDecimal exactSum(int group) {
    BigDecimal pending = BigDecimal.valueOf(pendingSums[group], scale);
    return values[group] instanceof BigDecimal settled ? settled.add(pending) : pending;
  }

  @Nullable Object result(int group) {
    long count = counts[group];
    if (count == 0 && function != Function.COUNT) {
      return null;
    }
    return switch (function) {
      case COUNT -> count;
      case MIN, MAX -> values[group];
      case SUM -> total(group);
      case AVERAGE -> total(group).doubleValue() / (double) count;
      case STANDARD_DEVIATION -> Math.sqrt(squaredDeviations[group] / (double) count);
    };
  }

  private Number total(int group) {
    return type.isFloatingPoint() ? Double.valueOf(sums[group]) : exactSum(group);
  }
}
