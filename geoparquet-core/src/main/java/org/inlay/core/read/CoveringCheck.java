package org.inlay.core.read;

import java.io.IOException;
import org.inlay.core.geometry.Box;
import org.inlay.core.parquet.ColumnChunk;
import org.inlay.core.parquet.ParquetFile;
import org.inlay.core.schema.Column;
import org.inlay.core.schema.Covering;

/**
 * Tests a covering that the metadata does not declare. Such a column is often left behind, stale,
 * by a tool that has reprojected or buffered the geometries.
 */
final class CoveringCheck {
  private static final int SAMPLE_ROWS = 256;

  private CoveringCheck() {}

  static boolean fails(ColumnChunk.Source source, Column.Geometries column) throws IOException {
    Covering covering = column.covering();
    ParquetFile parquet = source.parquet();
    if (covering == null || covering.declared() || parquet.rows() == 0) {
      return false;
    }
    int rowGroup = 0;
    while (parquet.rows(rowGroup) == 0) {
      rowGroup++;
    }
    GeometryReader geometries = new GeometryReader(source, rowGroup, column);
    CoveringReader boxes = new CoveringReader(source, rowGroup, column, covering);
    for (int row = 0; row < Math.min(SAMPLE_ROWS, parquet.rows(rowGroup)); row++) {
      Box claimed = boxes.box(row);
      if (claimed != null && !claimed.unwrapped().contains(geometries.envelope(row))) {
        return true;
      }
    }
    return false;
  }
}
