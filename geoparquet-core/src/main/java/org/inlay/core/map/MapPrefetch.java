package org.inlay.core.map;

import java.io.IOException;
import java.util.List;
import org.inlay.core.filter.Condition;
import org.inlay.core.geometry.Box;
import org.inlay.core.overview.SimplifiedPages;
import org.inlay.core.overview.ThinnedLevels;
import org.inlay.core.prefetch.GeometrySubstitutes;
import org.inlay.core.prune.RowRange;
import org.inlay.core.read.BoxReader;
import org.inlay.core.read.DataFile;
import org.inlay.core.read.GeometryReader;
import org.inlay.core.schema.Attribute;
import org.inlay.core.storage.ReadPlan;
import org.jspecify.annotations.Nullable;

/**
 * Tells the prefetcher which overviews and boxes a map will read in place of a remote file's
 * geometries.
 *
 * @param screen null unless tiny features are drawn from their boxes
 * @param simplified null unless large ones are drawn from copies
 * @param thinned null unless thinned levels may serve
 */
record MapPrefetch(
    Attribute geometry,
    @Nullable Screen screen,
    @Nullable SimplifiedPages simplified,
    @Nullable ThinnedLevels thinned)
    implements GeometrySubstitutes {

  /** A smaller page is fetched beside its simplified copy, which some of its rows may lack. */
  private static final int LARGE_PAGE_BYTES = 64 << 10;

  @Override
  public boolean readsBoxes() {
    return true;
  }

  @Override
  public void planLevels(DataFile file, ReadPlan plan) {
    if (thinned != null) {
      thinned.planDirectory(file, plan);
    }
  }

  @Override
  public boolean planThinned(DataFile file, Condition condition, ReadPlan plan) {
    List<Box> windows = BoxedRows.windowsOf(condition, geometry);
    return thinned != null && windows != null && thinned.plan(file, windows, plan);
  }

  @Override
  public boolean planInstead(RowRange.Page page, boolean boxesAtHand, ReadPlan plan)
      throws IOException {
    if (allTiny(page, boxesAtHand)) {
      return true;
    }
    GeometryReader geometries = page.reader().geometries(geometry);
    if (simplified == null || geometries == null) {
      return false;
    }
    int number = geometries.pages().pageOf(page.firstRow());
    return simplified.plan(page.reader(), geometries, number, plan)
        && geometries.pages().length(number) > LARGE_PAGE_BYTES;
  }

  private boolean allTiny(RowRange.Page page, boolean boxesAtHand) throws IOException {
    BoxReader boxes = page.reader().boxes(geometry);
    if (screen == null || boxes == null) {
      return false;
    }
    if (PixelOccupancy.isTiny(page.extent(geometry).box(), screen)) {
      return true;
    }
    for (int row = page.firstRow(); boxesAtHand && row < page.endRow(); row++) {
      if (!PixelOccupancy.isTiny(boxes.box(row), screen)) {
        return false;
      }
    }
    return boxesAtHand;
  }
}
