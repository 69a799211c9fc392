package org.inlay.output.mvt;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Collects the values of a vector tile's columns that have few distinct ones, since a client
 * colours or filters a zoomed-out map by those. Rows are numbered as they are added. For one
 * thread.
 */
final class Categories {
  private static final int MOST_VALUES = 100;
  private static final int LONGEST_TEXT = 64;

  /** Each combination of values costs a feature of its own. */
  private static final int MOST_COMBINATIONS = 1000;

  private final List<Column> columns = new ArrayList<>();
  private int count;

  private static final class Column {
    final int key;
    final List<@Nullable Object> values = new ArrayList<>();
    final Map<@Nullable Object, Integer> codes = new HashMap<>();
    byte[] rows = new byte[256];

    Column(int key) {
      this.key = key;
    }

    /** Returns false if the value shows that the column is not a category. */
    boolean add(int row, @Nullable Object value) {
      Integer code = codes.get(value);
      if (code == null) {
        if (values.size() == MOST_VALUES
            || (value instanceof String text && text.length() > LONGEST_TEXT)) {
          return false;
        }
        code = values.size();
        codes.put(value, code);
        values.add(value);
      }
      if (row == rows.length) {
        rows = Arrays.copyOf(rows, 2 * row);
      }
      rows[row] = code.byteValue();
      return true;
    }
  }

  Categories(int keys) {
    for (int key = 0; key < keys; key++) {
      columns.add(new Column(key));
    }
  }

  void add(TileRows row) throws IOException {
    for (int i = columns.size() - 1; i >= 0; i--) {
      if (!columns.get(i).add(count, row.value(columns.get(i).key))) {
        columns.remove(i);
      }
    }
    count++;
  }

  /**
   * Settles which columns are kept, preferring those with the fewest values, and gives each row a
   * number that it shares with the rows of equal values.
   */
  int[] combinations() {
    columns.sort(Comparator.comparingInt(column -> column.values.size()));
    int[] numbers = new int[count];
    int combinations = 1;
    for (int kept = 0; kept < columns.size(); kept++) {
      Column column = columns.get(kept);
      int[] known = new int[combinations * column.values.size()];
      int[] refined = new int[count];
      combinations = 0;
      for (int row = 0; row < count; row++) {
        int pair = numbers[row] * column.values.size() + column.rows[row];
        if (known[pair] == 0) {
          known[pair] = ++combinations;
        }
        refined[row] = known[pair] - 1;
      }
      if (combinations > MOST_COMBINATIONS) {
        columns.subList(kept, columns.size()).clear();
      } else {
        numbers = refined;
      }
    }
    return numbers;
  }

  /** Gives the layer's next feature the categories of a row. */
  void tag(int row, LayerMessage layer) {
    for (Column column : columns) {
      layer.tag(column.key, column.values.get(column.rows[row]));
    }
  }
}
