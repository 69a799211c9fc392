package org.inlay.tools.partition.key;

import com.uber.h3core.H3Core;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;

/**
 * Partitions rows by the H3 cell that holds their centroid. A file is named after a cell, and that
 * is the cell of every centroid in it at the cell's own resolution. Children do not nest exactly in
 * their parent, so where resolutions are mixed a file need not hold every centroid in its cell.
 */
public final class H3Cells implements PartitionStrategy {
  public static final int MAX_RESOLUTION = 15;

  private static final Pattern FILE_NAME =
      Pattern.compile("(?:.*/)?(8[0-9a-f]{14})(?:\\.part-\\d+)?(?:\\.g\\d+)?\\.parquet");

  private final H3Core h3;
  private final PointTransform toLonLat;
  private final int coarsest;
  private final Set<Long> split = new HashSet<>();
  private int finest;

  private record Weighted(Coordinate point, double bytes) {}

  /** The cells of one resolution. */
  public H3Cells(PointTransform toLonLat, int resolution) throws IOException {
    this.h3 = H3Core.newInstance();
    this.toLonLat = toLonLat;
    this.coarsest = resolution;
    this.finest = resolution;
  }

  /**
   * Splits cells until the sample says that each fits in {@code maxBytes}.
   *
   * @param rowBytes the compressed size of a row, given the length of its WKB
   */
  public static H3Cells fitting(
      long maxBytes, RowSample sample, IntToDoubleFunction rowBytes, PointTransform toLonLat)
      throws IOException {
    H3Cells cells = new H3Cells(toLonLat, 0);
    List<Weighted> points = new ArrayList<>();
    for (RowSample.Entry entry : sample.entries()) {
      Coordinate point = cells.onGlobe(new Coordinate(entry.x(), entry.y()));
      if (point != null) {
        points.add(new Weighted(point, sample.weight() * rowBytes.applyAsDouble(entry.wkbBytes())));
      }
    }
    while (!points.isEmpty() && cells.finest < MAX_RESOLUTION) {
      points = cells.splitFinest(points, maxBytes);
    }
    return cells;
  }

  /** The cell that a data file is named after, if any. */
  public static OptionalLong cellOfFile(String path) {
    Matcher name = FILE_NAME.matcher(path);
    return name.matches()
        ? OptionalLong.of(Long.parseLong(name.group(1), 16))
        : OptionalLong.empty();
  }

  /** Splits the overfull cells of the finest resolution, and returns the points in them. */
  private List<Weighted> splitFinest(List<Weighted> points, long maxBytes) {
    Map<Long, List<Weighted>> byCell = new HashMap<>();
    for (Weighted point : points) {
      byCell.computeIfAbsent(cell(point.point, finest), unused -> new ArrayList<>()).add(point);
    }
    List<Weighted> crowded = new ArrayList<>();
    byCell.forEach(
        (cell, members) -> {
          if (members.size() > 1
              && members.stream().mapToDouble(Weighted::bytes).sum() > maxBytes) {
            split.add(cell);
            crowded.addAll(members);
          }
        });
    if (!crowded.isEmpty()) {
      finest++;
    }
    return crowded;
  }

  @Override
  public String cellOf(RowGeometry shape) {
    Coordinate point = shape.isPlaced() ? onGlobe(shape.centroid()) : null;
    return point == null ? UNPLACED : Long.toHexString(unsplitCell(point));
  }

  private long unsplitCell(Coordinate point) {
    // The finest cell's ancestors give the likely resolution without a native call for each.
    long cell = cell(point, finest);
    int resolution = coarsest;
    while (resolution < finest && split.contains(h3.cellToParent(cell, resolution))) {
      resolution++;
    }
    if (resolution < finest) {
      cell = cell(point, resolution);
    }
    while (split.contains(cell)) {
      cell = cell(point, ++resolution);
    }
    while (resolution > coarsest && !split.contains(h3.cellToParent(cell, resolution - 1))) {
      long coarser = cell(point, --resolution);
      if (split.contains(coarser)) {
        break;
      }
      cell = coarser;
    }
    return cell;
  }

  private @Nullable Coordinate onGlobe(Coordinate point) {
    Coordinate lonLat = toLonLat.apply(point);
    return lonLat != null && Math.abs(lonLat.y) <= 90 && Double.isFinite(lonLat.x) ? lonLat : null;
  }

  private long cell(Coordinate lonLat, int resolution) {
    return h3.latLngToCell(lonLat.y, lonLat.x, resolution);
  }
}
