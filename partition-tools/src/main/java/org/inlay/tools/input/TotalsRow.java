package org.inlay.tools.input;

import java.util.List;
import java.util.regex.Pattern;
import org.inlay.core.DataException;
import org.jspecify.annotations.Nullable;

/**
 * Notices that a table ends with a spreadsheet's totals. The label alone proves nothing, as Total
 * is also a filling station: the row must have no geometry, or the sum of the others' y.
 */
final class TotalsRow {
  private static final Pattern LABEL = Pattern.compile("(?i)((grand )?totals?|sum|summe|gesamt):?");

  private List<String> last = List.of();
  private long lastLine;
  private boolean lastIsNowhere;
  private double sum;

  void see(List<String> row, long line, boolean lacksGeometry, @Nullable Double y) {
    last = row;
    lastLine = line;
    lastIsNowhere = lacksGeometry || (y != null && Math.abs(y - sum) < 1e-6 * Math.abs(sum));
    sum += y == null ? 0 : y;
  }

  /** Call after the last row. */
  void refuse(InputFile file) throws DataException {
    if (lastIsNowhere && last.stream().anyMatch(LABEL.asMatchPredicate())) {
      throw file.fault("line " + lastLine + ": this is a row of totals, not a feature; delete it");
    }
  }
}
