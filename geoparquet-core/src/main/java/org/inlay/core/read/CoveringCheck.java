package org.inlay.core.read;

import java.io.IOException;
import org.inlay.core.geometry.Box;
import org.inlay.core.parquet.ColumnChunk;
import org.inlay.core.parquet.ParquetFile;
import org.inlay.core.schema.Column;
import org.inlay.core.schema.Covering;

/**
 * Tests a doubtful covering on one page: one that the metadata does not declare, or whose
 * statistics fall short of the file's declared box. Such a column is often left behind, stale, by a
 * tool that has reprojected or buffered the geometries.
 */
final class CoveringCheck {
  /** Declared boxes have as few as four decimals. */
  private static final double ROUNDING = 1e-4;

  private CoveringCheck() {}

  static boolean fails(ColumnChunk.Source source, Column.Geometries column) throws IOException {
    Covering covering = column.covering();
    ParquetFile parquet = source.parquet();
    if (covering == null || parquet.rows() == 0 || !isDoubtful(parquet, column, covering)) {
      return false;
    }
    int rowGroup = 0;
    while (parquet.rows(rowGroup) == 0) {
      rowGroup++;
    }
    GeometryReader geometries = new GeometryReader(source, rowGroup, column);
    CoveringReader boxes = new CoveringReader(source, rowGroup, column, covering);
    // Measuring all rows of a page costs less than reading it did.
    int rows = geometries.pages().endRow(0);
    for (int row = 0; row < rows; row++) {
      Box claimed = boxes.box(row);
      if (claimed != null && !claimed.unwrapped().contains(geometries.envelope(row))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isDoubtful(
      ParquetFile parquet, Column.Geometries column, Covering covering) {
    Box declared = column.declaredBox();
    if (!covering.declared() || declared == null || covering.exact()) {
      return !covering.declared();
    }
    GeometryStatistics statistics = new GeometryStatistics(parquet, column);
    Box covered = Box.EMPTY;
    for (int rowGroup = 0; rowGroup < parquet.rowGroups(); rowGroup++) {
      covered = covered.union(statistics.ofRowGroup(rowGroup).box());
    }
    return !covered.grownBy(ROUNDING).contains(declared);
  }
}
