package org.inlay.tools.input;

import java.io.Serializable;
import java.util.List;
import java.util.regex.Pattern;
import org.inlay.core.DataException;
import org.jspecify.annotations.Nullable;

/**
 * Notices that a table ends with a spreadsheet's totals. The label alone proves nothing, as Total
 * is also a filling station: the row must have no geometry, or the sum of the others' y.
 */
public final class TotalsRow implements Serializable {
  private static final long serialVersionUID = 1;

  private static final Pattern LABEL = Pattern.compile("(?i)((grand )?totals?|sum|summe|gesamt):?");

  private List<String> last = List.of();
  private long lastLine;
  private boolean lastLacksGeometry;
  private double lastY;
  private double sumBefore;

  TotalsRow() {}

  void see(List<String> row, long line, boolean lacksGeometry, @Nullable Double y) {
    last = row;
    lastLine = line;
    lastLacksGeometry = lacksGeometry;
    sumBefore += lastY;
    lastY = y == null ? 0 : y;
  }

  /** Joins what was seen of two parts of a table, using up both. */
  public TotalsRow plus(TotalsRow other) {
    if (other.lastLine > lastLine) {
      return other.plus(this);
    }
    sumBefore += other.sumBefore + other.lastY;
    return this;
  }

  /** Call after the last row. */
  public void refuse(String file) throws DataException {
    boolean isSum = Math.abs(lastY - sumBefore) < 1e-6 * Math.abs(sumBefore);
    if ((lastLacksGeometry || isSum) && last.stream().anyMatch(LABEL.asMatchPredicate())) {
      throw new DataException(
          file, "line " + lastLine + ": this is a row of totals, not a feature; delete it");
    }
  }
}
