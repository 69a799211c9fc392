package org.inlay.core.read;

import java.io.IOException;
import org.inlay.core.schema.AttributeType;
import org.jspecify.annotations.Nullable;

/** One attribute's values in one row group, by row. For one thread. */
@FunctionalInterface
public interface ColumnReader {
  int NO_CODE = -1;

  /** What one column's values may take in a batch before it ends. */
  int BATCH_BYTES = 64 << 10;

  @Nullable Object get(int row) throws IOException;

  /**
   * Puts the values of some ascending rows into one column of a table of nulls, and says how many:
   * at least one, but not all if they are large.
   */
  default int fill(int[] rows, int count, @Nullable Object[][] table, int column)
      throws IOException {
    for (int i = 0; i < count; i++) {
      table[i][column] = get(rows[i]);
    }
    return count;
  }

  default boolean isNull(int row) throws IOException {
    return get(row) == null;
  }

  /** Only for a number that is not null. */
  default double getDouble(int row) throws IOException {
    return get(row) instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  /**
   * A small number that only rows with equal values share, so that work on a dictionary's value is
   * done once; or {@link #NO_CODE}.
   */
  default int code(int row) throws IOException {
    return NO_CODE;
  }

  /** The {@link #code} of each of some ascending rows. */
  default void codes(int[] rows, int count, int[] codes) throws IOException {
    for (int i = 0; i < count; i++) {
      codes[i] = code(rows[i]);
    }
  }

  /** Whether {@link #doubles} makes no object for a row. */
  default boolean storesNumbers() {
    return false;
  }

  /** Whether {@link #doubles} is quicker than a {@link DictionaryMemo} for a row's page. */
  default boolean prefersNumbers(int row) throws IOException {
    return false;
  }

  /** The digits after the point of a column that {@link #storesNumbers}; 0 but for decimals. */
  default int scale() {
    return 0;
  }

  /**
   * Reads some ascending rows as {@link NumberBatch} describes.
   *
   * @param present set to 0 for a null, whose value is 0 too, and otherwise to 1
   */
  default void doubles(int[] rows, int count, int[] present, double[] values) throws IOException {
    for (int i = 0; i < count; i++) {
      Object value = get(rows[i]);
      present[i] = value == null ? 0 : 1;
      values[i] = value == null ? 0 : NumberBatch.approximate(value);
    }
  }

  static ColumnReader constant(@Nullable Object value) {
    return new ColumnReader() {
      @Override
      public @Nullable Object get(int row) {
        return value == null ? null : AttributeType.copy(value);
      }

      @Override
      public int code(int row) {
        return 0;
      }
    };
  }
}
