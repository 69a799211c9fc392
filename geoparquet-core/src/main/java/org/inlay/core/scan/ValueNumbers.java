package org.inlay.core.scan;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.inlay.core.read.ColumnReader;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the distinct combinations of some columns' values from 0, in order of appearance. A value
 * from a dictionary is hashed once for each row group, not once for each row.
 */
final class ValueNumbers {
  private final Numbering[] columns;
  private final Map<List<Integer>, Integer> numbers = new HashMap<>();
  private final List<List<Integer>> combinations = new ArrayList<>();

  ValueNumbers(int columnCount) {
    columns = new Numbering[columnCount];
    Arrays.setAll(columns, unused -> new Numbering());
  }

  /** For the scan's current row; the columns are its own, from {@code firstColumn} on. */
  int of(Scan scan, int firstColumn) throws IOException {
    if (columns.length < 2) {
      return columns.length == 0 ? 0 : columns[0].of(scan.reader(firstColumn), scan.row());
    }
    List<Integer> parts = new ArrayList<>(columns.length);
    for (int i = 0; i < columns.length; i++) {
      parts.add(columns[i].of(scan.reader(firstColumn + i), scan.row()));
    }
    return combine(parts);
  }

  int of(List<@Nullable Object> values) {
    List<Integer> parts = new ArrayList<>(columns.length);
    for (int i = 0; i < columns.length; i++) {
      parts.add(columns[i].of(values.get(i)));
    }
    return parts.size() > 1 ? combine(parts) : parts.isEmpty() ? 0 : parts.get(0);
  }

  List<@Nullable Object> values(int number) {
    List<@Nullable Object> values = new ArrayList<>(columns.length);
    for (int i = 0; i < columns.length; i++) {
      values.add(
          columns[i].values.get(columns.length == 1 ? number : combinations.get(number).get(i)));
    }
    return values;
  }

  private int combine(List<Integer> parts) {
    return numbers.computeIfAbsent(
        parts,
        unused -> {
          combinations.add(parts);
          return combinations.size() - 1;
        });
  }

  private static final class Numbering {
    private final Map<@Nullable Object, Integer> numbers = new HashMap<>();
    private final List<@Nullable Object> values = new ArrayList<>();
    private @Nullable ColumnReader reader;

    /** One more than the number of each of the reader's codes; 0 where it is not yet known. */
    private int[] byCode = {};

    int of(ColumnReader column, int row) throws IOException {
      int code = column.code(row);
      if (code == ColumnReader.NO_CODE) {
        return of(column.get(row));
      }
      if (!column.equals(reader)) {
        reader = column;
        byCode = new int[0];
      }
      if (code >= byCode.length) {
        byCode = Arrays.copyOf(byCode, 2 * code + 16);
      }
      if (byCode[code] == 0) {
        byCode[code] = of(column.get(row)) + 1;
      }
      return byCode[code] - 1;
    }

    int of(@Nullable Object value) {
      Integer number = numbers.putIfAbsent(value, values.size());
      if (number == null) {
        values.add(value);
      }
      return number == null ? values.size() - 1 : number;
    }
  }
}
