package org.inlay.core.overview;

import java.io.IOException;
import org.inlay.core.read.GeometryReader;
import org.inlay.core.read.OpenFile;
import org.inlay.core.schema.Attribute;
import org.inlay.core.sidecar.SidecarWriter;

/** Builds the overviews of one data file's primary geometry, within a share of the file's size. */
public final class Overviews {
  /** A quarter, less room for the sidecar's directory. */
  private static final double SHARE = 0.24;

  /** What is left to overviews where the row boxes of a foreign file have taken the rest. */
  private static final double LEAST_SHARE = 0.08;

  private Overviews() {}

  /** Whether the file has enough rows or large enough geometries to gain from any. */
  public static boolean areUseful(OpenFile file) throws IOException {
    Attribute geometry = file.layout().schema().geometry();
    for (int rowGroup = 0; geometry != null && rowGroup < file.rowGroups(); rowGroup++) {
      GeometryReader geometries = file.rowGroup(rowGroup).geometries(geometry);
      for (int page = 0; geometries != null && page < geometries.pages().size(); page++) {
        if (SimplifiedPages.mayHaveLevels(geometries, page)) {
          return true;
        }
      }
    }
    return geometry != null && file.file().entry().rows() >= Thinner.MIN_ROWS;
  }

  public static void write(OpenFile file, SidecarWriter sidecar) throws IOException {
    Attribute geometry = file.layout().schema().geometry();
    if (geometry == null) {
      return;
    }
    long size = file.file().stored().size();
    long budget = (long) Math.max(SHARE * size - sidecar.size(), LEAST_SHARE * size);
    long used = SimplifiedPages.write(file, geometry, (double) budget / size, sidecar);
    ThinnedLevels.write(file, geometry, budget - used, sidecar);
  }
}
