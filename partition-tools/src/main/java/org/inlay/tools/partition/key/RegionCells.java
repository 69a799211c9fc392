package org.inlay.tools.partition.key;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.inlay.tools.areas.PolygonGrid;
import org.locationtech.jts.algorithm.InteriorPoint;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;

/**
 * Partitions rows by the user's own regions. A feature goes to the first region that holds its
 * interior point, inside or on the border. Unlike a centroid, that point always lies on the
 * feature.
 */
public final class RegionCells implements PartitionStrategy {
  private static final int MAX_NAME_LENGTH = 100;
  private static final Pattern OTHER_SCRIPT = Pattern.compile("[\\p{L}\\p{Nd}&&\\P{ASCII}]");

  private final List<String> files = new ArrayList<>();
  private final PolygonGrid boundaries;
  private final PointTransform toRegionCrs;

  /** Regions with the same name share a file. */
  public record Region(String name, Geometry boundary) {}

  public RegionCells(List<Region> regions, PointTransform toRegionCrs) {
    this.boundaries = new PolygonGrid(regions.stream().map(Region::boundary).toList());
    this.toRegionCrs = toRegionCrs;
    Map<String, String> fileOfName = new HashMap<>();
    Set<String> taken = new HashSet<>(Set.of(UNPLACED));
    for (Region region : regions) {
      files.add(fileOfName.computeIfAbsent(region.name, name -> unique(safe(name), taken)));
    }
  }

  @Override
  public String cellOf(RowGeometry shape) {
    Coordinate point = shape.isPlaced() ? toRegionCrs.apply(interiorPoint(shape)) : null;
    int region = point == null ? PolygonGrid.NONE : boundaries.areaOf(point.x, point.y);
    return region == PolygonGrid.NONE ? UNPLACED : files.get(region);
  }

  private static Coordinate interiorPoint(RowGeometry shape) {
    Coordinate point =
        shape.size() == 0 ? null : InteriorPoint.getInteriorPoint(shape.toGeometry());
    return point == null ? shape.centroid() : point;
  }

  /** ASCII letters, digits, hyphens and inner underscores. Other scripts become code points. */
  private static String safe(String name) {
    String unaccented = Normalizer.normalize(name, Normalizer.Form.NFD).replaceAll("\\p{M}", "");
    String ascii =
        OTHER_SCRIPT
            .matcher(unaccented)
            .replaceAll(letter -> "u" + Integer.toHexString(letter.group().codePointAt(0)))
            .replaceAll("[^A-Za-z0-9-]", "_");
    String safe =
        ascii
            .substring(0, Math.min(ascii.length(), MAX_NAME_LENGTH))
            .replaceAll("_+", "_")
            .replaceAll("^[_-]+|_$", "");
    return safe.isEmpty() ? "region" : safe;
  }

  /** Some file systems ignore letter case. */
  private static String unique(String name, Set<String> taken) {
    String unique = name;
    for (int n = 2; !taken.add(unique.toLowerCase(Locale.ROOT)); n++) {
      unique = name + "-" + n;
    }
    return unique;
  }
}
