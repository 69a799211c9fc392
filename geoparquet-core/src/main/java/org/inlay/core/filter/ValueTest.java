package org.inlay.core.filter;

import java.io.IOException;
import java.util.function.Predicate;
import org.inlay.core.read.ColumnReader;
import org.inlay.core.read.DictionaryMemo;
import org.inlay.core.read.NumberBatch;
import org.inlay.core.read.SlicedSelection;
import org.jspecify.annotations.Nullable;

/**
 * Tests the values of one column of a row group. Most numbers and times are decided by the range
 * that they lie in, and any other value once for each entry of the dictionary.
 */
final class ValueTest implements Condition.RowTest {
  private final ColumnReader column;
  private final SlicedSelection slices;
  private final DictionaryMemo exact;
  private final @Nullable NumberRanges ranges;
  private final NumberBatch numbers = new NumberBatch();
  private int[] passes = {};

  ValueTest(ColumnReader column, Predicate<@Nullable Object> test, @Nullable NumberRanges ranges) {
    this.column = column;
    this.slices = new SlicedSelection(column, test);
    this.exact = new DictionaryMemo(column, value -> test.test(value) ? 1 : 0);
    this.ranges = ranges;
  }

  @Override
  public boolean test(int row) throws IOException {
    return exact.apply(row) == 1;
  }

  @Override
  public int select(int[] rows, int count) throws IOException {
    int sliced = slices.select(rows, count);
    if (sliced >= 0) {
      return sliced;
    }
    passes = passes.length < count ? new int[Math.min(rows.length, 2 * count)] : passes;
    if (ranges == null || !column.prefersNumbers(rows[0])) {
      exact.apply(rows, count, passes);
    } else {
      numbers.read(column, rows, count);
      boolean decided = ranges.decide(numbers, count, passes);
      for (int i = 0; !decided && i < count; i++) {
        passes[i] = passes[i] == NumberRanges.UNDECIDED ? exact.apply(rows[i]) : passes[i];
      }
    }
    return keep(rows, count, passes);
  }

  private static int keep(int[] rows, int count, int[] passes) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      rows[kept] = rows[i];
      kept += passes[i];
    }
    return kept;
  }
}
