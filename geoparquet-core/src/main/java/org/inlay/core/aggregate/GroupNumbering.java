package org.inlay.core.aggregate;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.inlay.core.read.ColumnReader;
import org.inlay.core.read.DictionaryMemo;
import org.inlay.core.scan.Scan;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the distinct combinations of some columns' values from 0, in order of appearance. A value
 * from a dictionary is hashed once for each row group, not once for each row.
 */
final class GroupNumbering {
  private final ValueNumbering[] columns;

  /** Each pairs the combination of the columns so far with the next column. */
  private final PairNumbering[] pairs;

  private final int[] next = new int[Scan.BATCH_ROWS];
  private long textBytes;

  GroupNumbering(int columnCount) {
    columns = new ValueNumbering[columnCount];
    pairs = new PairNumbering[Math.max(0, columnCount - 1)];
    Arrays.setAll(columns, unused -> new ValueNumbering());
    Arrays.setAll(pairs, unused -> new PairNumbering());
  }

  int size() {
    return pairs.length > 0
        ? pairs[pairs.length - 1].size()
        : columns.length == 0 ? 1 : columns[0].values.size();
  }

  /** The memory that the characters of the distinct values take. */
  long textBytes() {
    return textBytes;
  }

  /** Numbers each row of the scan's batch, by the scan's first columns. */
  void assign(Scan scan, int count, int[] assigned) throws IOException {
    for (int column = 0; column < columns.length; column++) {
      ValueNumbering numbering = columns[column];
      ColumnReader reader = scan.reader(column);
      scan.group()
          .memo(numbering, () -> new DictionaryMemo(reader, numbering::of))
          .apply(scan.batch(), count, column == 0 ? assigned : next);
      for (int i = 0; column > 0 && i < count; i++) {
        assigned[i] = pairs[column - 1].of(assigned[i], next[i]);
      }
    }
  }

  int of(List<@Nullable Object> values) {
    int number = 0;
    for (int column = 0; column < columns.length; column++) {
      int own = columns[column].of(values.get(column));
      number = column == 0 ? own : pairs[column - 1].of(number, own);
    }
    return number;
  }

  List<@Nullable Object> values(int number) {
    @Nullable Object[] values = new Object[columns.length];
    for (int column = columns.length - 1, rest = number; column >= 0; column--) {
      values[column] =
          columns[column].values.get(column == 0 ? rest : pairs[column - 1].second(rest));
      rest = column == 0 ? 0 : pairs[column - 1].first(rest);
    }
    return Arrays.asList(values);
  }

  private final class ValueNumbering {
    private final Map<@Nullable Object, Integer> numbers = new HashMap<>();
    private final List<@Nullable Object> values = new ArrayList<>();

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
  }
}
