package org.inlay.core.read;

import java.io.IOException;
import org.inlay.core.geometry.Box;
import org.inlay.core.parquet.ColumnChunk;
import org.inlay.core.parquet.LeafCursor;
import org.inlay.core.schema.Column;
import org.inlay.core.schema.Covering;
import org.jspecify.annotations.Nullable;

/** Reads rows' boxes from a covering. */
public final class CoveringReader {
  private final GeometryStatistics statistics;
  private final boolean ours;
  private final LeafCursor[] sides = new LeafCursor[4];

  public CoveringReader(
      ColumnChunk.Source source, int rowGroup, Column.Geometries column, Covering covering)
      throws IOException {
    statistics = new GeometryStatistics(source.parquet(), column);
    ours = source.parquet().writtenByInlay();
    for (int side = 0; side < sides.length; side++) {
      sides[side] = new LeafCursor(new ColumnChunk(source, rowGroup, covering.sides().get(side)));
    }
  }

  /**
   * Null where only the geometry can tell. Other writers mark an empty geometry with null, NaN,
   * infinities or zeros, none of which proves that it is empty.
   */
  public @Nullable Box box(int row) throws IOException {
    double west = side(0, row);
    double south = side(1, row);
    double east = side(2, row);
    double north = side(3, row);
    boolean usable = Double.isFinite(west + south + east + north) && south <= north;
    if (!usable || (!ours && west == 0 && south == 0 && east == 0 && north == 0)) {
      return ours && Double.isNaN(west) ? Box.EMPTY : null;
    }
    return statistics.ofRow(west, south, east, north);
  }

  private double side(int side, int row) throws IOException {
    int index = sides[side].indexOf(row);
    return index < 0 ? Double.NaN : sides[side].values().asDouble(index);
  }
}
