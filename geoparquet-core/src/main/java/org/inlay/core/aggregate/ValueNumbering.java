package org.inlay.core.aggregate;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.inlay.core.read.ColumnReader;
import org.inlay.core.read.DictionaryMemo;
import org.inlay.core.read.NumberBatch;
import org.inlay.core.scan.Scan;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Days;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the distinct values of one column from 0, in order of appearance. A value from a
 * dictionary is hashed once for each row group, and a small integer, a day or a boolean only once.
 */
final class ValueNumbering {
  /** Enough for postal codes of five digits, and for the days from 1970 to 2300. */
  private static final int SMALL_INTEGERS = 1 << 17;

  private final Map<@Nullable Object, Integer> numbers = new HashMap<>();
  private final List<@Nullable Object> values = new ArrayList<>();
  private final NumberBatch batch = new NumberBatch();

  /** What makes integers of a {@link NumberBatch}'s doubles; 0 for a type that has others too. */
  private final double toInteger;

  /** For null and then for each integer from 0, its number plus one; 0 if it has none yet. */
  private int[] byInteger = {};

  private long textBytes;

  ValueNumbering(AttributeType type) {
    toInteger =
        switch (type) {
          case BOOLEAN, INTEGER, LONG -> 1;
          case DATE -> 1.0 / Days.MILLIS;
          default -> 0;
        };
  }

  int size() {
    return values.size();
  }

  /** The memory that does not follow from the number of values. */
  long extraBytes() {
    return textBytes + (long) Integer.BYTES * byInteger.length;
  }

  @Nullable Object value(int number) {
    return values.get(number);
  }

  int of(@Nullable Object value) {
    Integer number = numbers.get(value);
    if (number == null) {
      number = values.size();
      numbers.put(value, number);
      values.add(value);
      textBytes += value instanceof String text ? 2L * text.length() : 0;
    }
    return number;
  }

  /** Numbers each row of the scan's batch by one of its columns. */
  void assign(Scan scan, int column, int count, int[] assigned) throws IOException {
    int[] rows = scan.batch();
    ColumnReader reader = scan.reader(column);
    DictionaryMemo memo = scan.group().memo(this, () -> new DictionaryMemo(reader, this::of));
    if (toInteger == 0 || !reader.prefersNumbers(rows[0])) {
      memo.apply(rows, count, assigned);
      return;
    }
    batch.read(reader, rows, count);
    for (int i = 0; i < count; i++) {
      int slot = slotOf(i);
      assigned[i] = slot >= 0 && slot < byInteger.length ? byInteger[slot] - 1 : -1;
    }
    for (int i = 0; i < count; i++) {
      if (assigned[i] < 0) {
        assigned[i] = memo.apply(rows[i]);
        remember(slotOf(i), assigned[i]);
      }
    }
  }

  /** Negative for a negative integer. */
  private int slotOf(int position) {
    int integer = (int) Math.rint(batch.values()[position] * toInteger);
    return (integer + batch.present()[position]) | (integer >> 31);
  }

  private void remember(int slot, int number) {
    if (slot >= 0 && slot < SMALL_INTEGERS) {
      byInteger = slot < byInteger.length ? byInteger : Arrays.copyOf(byInteger, 2 * slot + 1);
      byInteger[slot] = number + 1;
    }
  }
}
