package org.inlay.core.read;

import java.io.IOException;
import java.util.Arrays;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Applies a function to the rows of one column of a row group, but only once to each value of its
 * dictionary. The function's results must not be negative. For one thread.
 */
public final class DictionaryMemo {
  private static final int UNKNOWN = -1;

  private final ColumnReader column;
  private final ToIntFunction<@Nullable Object> function;
  private int[] codes = {};

  /** By code, from position 1. The first and the last stay unknown, and stand for other codes. */
  private int[] known = {UNKNOWN};

  public DictionaryMemo(ColumnReader column, ToIntFunction<@Nullable Object> function) {
    this.column = column;
    this.function = function;
  }

  public int apply(int row) throws IOException {
    return resultOf(column.code(row), row);
  }

  /** Gives the result for each of some ascending rows. */
  public void apply(int[] rows, int count, int[] results) throws IOException {
    codes = codes.length < count ? new int[Math.min(rows.length, 2 * count)] : codes;
    column.codes(rows, count, codes);
    if (!lookUp(known, codes, count, results)) {
      for (int i = 0; i < count; i++) {
        if (results[i] == UNKNOWN) {
          results[i] = resultOf(codes[i], rows[i]);
        }
      }
    }
  }

  /** Returns whether all were known. A loop with no call or branch runs several times faster. */
  private static boolean lookUp(int[] known, int[] codes, int count, int[] results) {
    int last = known.length - 1;
    int all = 0;
    for (int i = 0; i < count; i++) {
      results[i] = known[Math.min(codes[i] + 1, last)];
      all |= results[i];
    }
    return all != UNKNOWN;
  }

  private int resultOf(int code, int row) throws IOException {
    int result = known[Math.min(code + 1, known.length - 1)];
    return result == UNKNOWN ? learn(code, row) : result;
  }

  private int learn(int code, int row) throws IOException {
    int result = function.applyAsInt(column.get(row));
    if (code != ColumnReader.NO_CODE) {
      int size = known.length;
      if (code + 2 >= size) {
        known = Arrays.copyOf(known, 2 * code + 16);
        Arrays.fill(known, size, known.length, UNKNOWN);
      }
      known[code + 1] = result;
    }
    return result;
  }
}
