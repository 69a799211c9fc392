package org.inlay.core.map;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.inlay.core.filter.Condition;
import org.inlay.core.filter.Statistics;
import org.inlay.core.geometry.Box;
import org.inlay.core.overview.ThinnedLevels;
import org.inlay.core.prune.RowRange;
import org.inlay.core.read.DataFile;
import org.inlay.core.scan.StatisticsShortcut;

/**
 * Skips the row groups and pages whose tiny features all fall on pixels that are drawn already. It
 * serves where a file's thinned level cannot stand for the file, because the style or the filter
 * reads values. The level still holds every row that is not tiny, and for each tiny one, a row of
 * the same pixel within a cell of it. So a range of rows is needed only if it has one of the first
 * kind, or is near an unclaimed one of the second. For one thread.
 */
final class DrawnPixelPruner implements StatisticsShortcut {
  /** Each page is tested against each pixel, which pays only for a file that covers few. */
  private static final int MOST_PIXELS = 1024;

  private final MapView<?> view;
  private final ThinnedLevels levels;
  private final PixelGrid grid;
  private final PixelOccupancy pixels;
  private final long passes;

  /** For each unclaimed pixel, a box around the centres of the current file's rows in it. */
  private final Map<Long, Box> places = new HashMap<>();

  private final NavigableSet<Long> largeIds = new TreeSet<>();
  private boolean hasLevel;

  /** A tiny row is unneeded once its pixel is claimed in all of the passes. */
  DrawnPixelPruner(
      MapView<?> view, ThinnedLevels levels, PixelGrid grid, PixelOccupancy pixels, long passes) {
    this.view = view;
    this.levels = levels;
    this.grid = grid;
    this.pixels = pixels;
    this.passes = passes;
  }

  /** Must be asked about a file, and then about its parts before any other file. */
  @Override
  public boolean absorbs(Statistics region, Condition remaining) throws IOException {
    if (region instanceof RowRange.File file) {
      hasLevel = readLevel(file.file());
    }
    if (!hasLevel
        || !largeIds.subSet(region.firstId(), region.firstId() + region.rows()).isEmpty()) {
      return false;
    }
    places.keySet().removeIf(pixel -> pixels.isClaimed(pixel, passes));
    return places.isEmpty()
        || places.values().stream().noneMatch(region.extent(view.geometry()).box()::intersects);
  }

  private boolean readLevel(DataFile file) {
    Box extent = file.extent(view.geometry()).box();
    double cell = view.screen().spanWithin(extent);
    double across = (extent.maxX() - extent.minX()) / cell + 1;
    double up = (extent.maxY() - extent.minY()) / cell + 1;
    List<ThinnedLevels.Block> blocks =
        extent.isFinite() && across * up <= MOST_PIXELS
            ? levels.read(file, List.of(Box.EVERYWHERE))
            : null;
    if (blocks == null) {
      return false;
    }
    places.clear();
    largeIds.clear();
    for (ThinnedLevels.Block block : blocks) {
      for (int i = 0; i < block.rows().length; i++) {
        Box box = Box.load(block.boxes(), i);
        if (PixelOccupancy.isTiny(box, view.screen())) {
          addPlace((box.minX() + box.maxX()) / 2, (box.minY() + box.maxY()) / 2, cell);
        } else {
          largeIds.add(file.entry().firstId() + block.firstRow() + block.rows()[i]);
        }
      }
    }
    return true;
  }

  private void addPlace(double x, double y, double cell) {
    long pixel = grid.pixelAt(x, y);
    if (!pixels.isClaimed(pixel, passes)) {
      places.merge(pixel, new Box(x, y, x, y).grownBy(cell), Box::union);
    }
  }
}
