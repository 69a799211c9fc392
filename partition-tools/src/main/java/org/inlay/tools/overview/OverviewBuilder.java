package org.inlay.tools.overview;

import java.io.IOException;
import org.inlay.core.overview.SimplifiedPages;
import org.inlay.core.read.BoxReader;
import org.inlay.core.read.GeometryReader;
import org.inlay.core.read.OpenFile;
import org.inlay.core.read.RowGroupReader;
import org.inlay.core.schema.Attribute;
import org.inlay.core.sidecar.SidecarWriter;
import org.jspecify.annotations.Nullable;

/** Builds the overviews of one data file's primary geometry, within a share of the file's size. */
public final class OverviewBuilder {
  /** A quarter, less room for the sidecar's directory. */
  private static final double SHARE = 0.24;

  /** What is left to overviews where the row boxes of a foreign file have taken the rest. */
  private static final double LEAST_SHARE = 0.08;

  private OverviewBuilder() {}

  /** Whether the file has enough rows or large enough geometries to gain from any. */
  public static boolean areUseful(OpenFile file) throws IOException {
    Attribute geometry = file.layout().schema().geometry();
    if (geometry == null || file.file().entry().rows() >= GridThinner.MIN_ROWS) {
      return geometry != null;
    }
    for (int rowGroup = 0; rowGroup < file.rowGroups(); rowGroup++) {
      GeometryReader geometries = file.rowGroup(rowGroup).geometries(geometry);
      for (int page = 0; geometries != null && page < geometries.pages().size(); page++) {
        if (SimplifiedPages.mayHaveLevels(geometries, page)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whoever has just written the file knows its boxes, which spares reading them back. */
  public static void write(OpenFile file, @Nullable RowBoxSource known, SidecarWriter sidecar)
      throws IOException {
    Attribute geometry = file.layout().schema().geometry();
    if (geometry == null) {
      return;
    }
    long size = file.file().stored().size();
    long budget = (long) Math.max(SHARE * size - sidecar.size(), LEAST_SHARE * size);
    long used = SimplifiedPageWriter.write(file, geometry, (double) budget / size, sidecar);
    RowBoxSource boxes =
        known != null ? known : (first, count) -> readBoxes(file, geometry, first, count);
    ThinnedLevelWriter.write(file.file().entry().rows(), boxes, budget - used, sidecar);
  }

  private static float[] readBoxes(OpenFile file, Attribute geometry, long first, int count)
      throws IOException {
    float[] boxes = new float[4 * count];
    for (int rowGroup = 0; rowGroup < file.rowGroups(); rowGroup++) {
      RowGroupReader group = file.rowGroup(rowGroup);
      long offset = file.layout().parquet().firstRow(rowGroup) - first;
      BoxReader reader = group.boxes(geometry);
      long end = Math.min(group.rows(), count - offset);
      long row = Math.max(0, -offset);
      if (reader != null && row < end) {
        reader.copy((int) row, (int) end, boxes, (int) (offset + row));
      }
    }
    return boxes;
  }
}
