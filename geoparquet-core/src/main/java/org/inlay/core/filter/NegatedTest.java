package org.inlay.core.filter;

import java.io.IOException;

/** Selects the rows that another test rejects. */
final class NegatedTest implements Condition.RowTest {
  private final Condition.RowTest operand;
  private int[] passed = {};

  NegatedTest(Condition.RowTest operand) {
    this.operand = operand;
  }

  @Override
  public boolean test(int row) throws IOException {
    return !operand.test(row);
  }

  @Override
  public int select(int[] rows, int count) throws IOException {
    passed = passed.length < count ? new int[Math.min(rows.length, 2 * count)] : passed;
    System.arraycopy(rows, 0, passed, 0, count);
    int dropped = operand.select(passed, count);
    int first = rows[0];
    boolean consecutive = rows[count - 1] - first == count - 1;
    for (int i = 0, at = 0; i < dropped; i++) {
      at = consecutive ? passed[i] - first : at;
      while (rows[at] != passed[i]) {
        at++;
      }
      rows[at] = -1;
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += ~row >>> 31;
    }
    return kept;
  }
}
