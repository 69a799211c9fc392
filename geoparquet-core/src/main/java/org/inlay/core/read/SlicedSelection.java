package org.inlay.core.read;

import java.io.IOException;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.inlay.core.parquet.BitSlices;
import org.inlay.core.parquet.ColumnPage;
import org.inlay.core.parquet.LeafCursor;
import org.inlay.core.parquet.PhysicalValues;
import org.jspecify.annotations.Nullable;

/**
 * Tests long runs of a column's rows through its {@link BitSlices}, where few values of a small
 * dictionary pass or few fail. That takes a third off a count by such a column. For one row group
 * and one thread.
 */
public final class SlicedSelection {
  /** This is more than a page of geometries, so that a search by box makes no slices. */
  private static final int SHORTEST_RUN = 512;

  private static final int LARGEST_DICTIONARY = 255;

  /** Each code is a comparison of its own, so more are quicker to look up row by row. */
  private static final int MOST_CODES = 6;

  private final ColumnReader column;
  private final Predicate<@Nullable Object> test;

  /** The codes that pass or those that fail, whichever are fewer. */
  private int @Nullable [] codes;

  private boolean codesPass;

  public SlicedSelection(ColumnReader column, Predicate<@Nullable Object> test) {
    this.column = column;
    this.test = test;
  }

  /** Moves the rows that pass to the front and counts them, or returns -1 if they do not suit. */
  public int select(int[] rows, int count) throws IOException {
    if (count < SHORTEST_RUN
        || rows[count - 1] - rows[0] >= count
        || !(column instanceof FlatReader flat)) {
      return -1;
    }
    LeafCursor cursor = flat.cursor();
    ColumnPage page = cursor.pageOf(rows[0]);
    PhysicalValues dictionary = cursor.values();
    if (!cursor.isDictionaryPage()
        || dictionary.size() > LARGEST_DICTIONARY
        || rows[count - 1] >= cursor.endRow()) {
      return -1;
    }
    codes = codes == null ? rarerCodes(flat, dictionary) : codes;
    BitSlices slices = codes.length > MOST_CODES ? null : page.slices(dictionary.size(), count);
    int from = rows[0] - cursor.firstRow();
    return slices == null
        ? -1
        : slices.select(codes, codesPass, from, from + count, cursor.firstRow(), rows);
  }

  private int[] rarerCodes(FlatReader flat, PhysicalValues dictionary) {
    boolean[] passes = new boolean[dictionary.size() + 1];
    int passing = 0;
    for (int code = 0; code < passes.length; code++) {
      passes[code] = test.test(code == 0 ? null : flat.decode(dictionary, code - 1, true));
      passing += passes[code] ? 1 : 0;
    }
    codesPass = 2 * passing <= passes.length;
    return IntStream.range(0, passes.length).filter(code -> passes[code] == codesPass).toArray();
  }
}
