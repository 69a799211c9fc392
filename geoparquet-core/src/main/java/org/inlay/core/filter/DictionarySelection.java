package org.inlay.core.filter;

import java.io.IOException;
import java.util.Arrays;
import java.util.function.Predicate;
import org.inlay.core.read.ColumnReader;
import org.jspecify.annotations.Nullable;

/** Tests one column of a row group, asking about each value of its dictionary only once. */
final class DictionarySelection implements Condition.RowTest {
  private static final byte UNASKED = 0;
  private static final byte FAILS = 1;
  private static final byte PASSES = 2;

  private final ColumnReader column;
  private final Predicate<@Nullable Object> passes;
  private byte[] answersByCode = {};
  private int[] codes = {};

  DictionarySelection(ColumnReader column, Predicate<@Nullable Object> passes) {
    this.column = column;
    this.passes = passes;
  }

  @Override
  public boolean test(int row) throws IOException {
    int code = column.code(row);
    byte answer = known(answersByCode, code);
    if (answer == UNASKED) {
      answer = passes.test(column.get(row)) ? PASSES : FAILS;
      if (code != ColumnReader.NO_CODE) {
        if (code >= answersByCode.length) {
          answersByCode = Arrays.copyOf(answersByCode, 2 * code + 16);
        }
        answersByCode[code] = answer;
      }
    }
    return answer == PASSES;
  }

  /** The inner loop makes no calls, which lets the compiler keep it in registers. */
  @Override
  public int select(int[] rows, int count) throws IOException {
    codes = codes.length < count ? new int[rows.length] : codes;
    column.codes(rows, count, codes);
    int kept = 0;
    for (int i = 0; i < count; i++) {
      byte[] answers = answersByCode;
      for (int answer; i < count && (answer = known(answers, codes[i])) != UNASKED; i++) {
        rows[kept] = rows[i];
        kept += answer - FAILS;
      }
      if (i < count && test(rows[i])) {
        rows[kept++] = rows[i];
      }
    }
    return kept;
  }

  private static byte known(byte[] answers, int code) {
    return code >= 0 && code < answers.length ? answers[code] : UNASKED;
  }
}
