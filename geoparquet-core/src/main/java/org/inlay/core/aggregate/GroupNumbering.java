package org.inlay.core.aggregate;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.inlay.core.scan.Scan;
import org.inlay.core.schema.Attribute;
import org.jspecify.annotations.Nullable;

/** Numbers the distinct combinations of some columns' values from 0, in order of appearance. */
final class GroupNumbering {
  private final ValueNumbering[] columns;

  /** Each pairs the combination of the columns so far with the next column. */
  private final PairNumbering[] pairs;

  private final int[] next = new int[Scan.BATCH_ROWS];

  GroupNumbering(List<Attribute> keys) {
    columns =
        keys.stream().map(key -> new ValueNumbering(key.type())).toArray(ValueNumbering[]::new);
    pairs = keys.stream().skip(1).map(key -> new PairNumbering()).toArray(PairNumbering[]::new);
  }

  int size() {
    return pairs.length > 0
        ? pairs[pairs.length - 1].size()
        : columns.length == 0 ? 1 : columns[0].size();
  }

  /** The memory that does not follow from the number of groups. */
  long extraBytes() {
    long bytes = 0;
    for (ValueNumbering column : columns) {
      bytes += column.extraBytes();
    }
    return bytes;
  }

  /** Numbers each row of the scan's batch, by the scan's first columns. */
  void assign(Scan scan, int count, int[] assigned) throws IOException {
    for (int column = 0; column < columns.length; column++) {
      columns[column].assign(scan, column, count, column == 0 ? assigned : next);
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
      values[column] = columns[column].value(column == 0 ? rest : pairs[column - 1].second(rest));
      rest = column == 0 ? 0 : pairs[column - 1].first(rest);
    }
    return Arrays.asList(values);
  }
}
