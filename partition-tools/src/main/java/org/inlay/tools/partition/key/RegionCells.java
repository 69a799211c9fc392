package org.inlay.tools.partition.key;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.locationtech.jts.algorithm.InteriorPoint;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.geom.util.PolygonExtracter;
import org.locationtech.jts.index.strtree.STRtree;

/**
 * The user's own regions. A feature goes to the first region that holds its interior point, inside
 * or on the border. Unlike a centroid, that point always lies on the feature.
 */
public final class RegionCells implements Strategy {
  private static final int MAX_NAME_LENGTH = 100;

  private final STRtree polygons = new STRtree();
  private final PointTransform toRegionCrs;

  /** Regions with the same name share a file. */
  public record Region(String name, Geometry boundary) {}

  private record Part(int rank, String fileName, IndexedPointInAreaLocator locator) {}

  public RegionCells(List<Region> regions, PointTransform toRegionCrs) {
    this.toRegionCrs = toRegionCrs;
    Map<String, String> fileNames = new HashMap<>();
    Set<String> taken = new HashSet<>(Set.of(UNPLACED));
    for (int rank = 0; rank < regions.size(); rank++) {
      Region region = regions.get(rank);
      String file = fileNames.computeIfAbsent(region.name, name -> unique(safe(name), taken));
      for (Object part : PolygonExtracter.getPolygons(region.boundary)) {
        Geometry polygon = (Geometry) part;
        polygons.insert(
            polygon.getEnvelopeInternal(),
            new Part(rank, file, new IndexedPointInAreaLocator(polygon)));
      }
    }
    polygons.build();
  }

  @Override
  public String cellOf(Shape shape) {
    Coordinate point = shape.isPlaced() ? toRegionCrs.apply(interiorPoint(shape)) : null;
    if (point == null) {
      return UNPLACED;
    }
    Part first = null;
    for (Object candidate : polygons.query(new Envelope(point))) {
      Part part = (Part) candidate;
      if ((first == null || part.rank < first.rank)
          && part.locator.locate(point) != Location.EXTERIOR) {
        first = part;
      }
    }
    return first == null ? UNPLACED : first.fileName;
  }

  private static Coordinate interiorPoint(Shape shape) {
    Coordinate point = shape.size() == 0 ? null : InteriorPoint.getInteriorPoint(shape.geometry());
    return point == null ? shape.centroid() : point;
  }

  /** ASCII letters, digits, hyphens and inner underscores. Other scripts become code points. */
  private static String safe(String name) {
    StringBuilder ascii = new StringBuilder();
    for (int c :
        Normalizer.normalize(name, Normalizer.Form.NFD)
            .replaceAll("\\p{M}", "")
            .codePoints()
            .toArray()) {
      if (!Character.isLetterOrDigit(c)) {
        ascii.append(c == '-' ? '-' : '_');
      } else {
        ascii.append(c < 0x80 ? Character.toString(c) : "u" + Integer.toHexString(c));
      }
    }
    ascii.setLength(Math.min(ascii.length(), MAX_NAME_LENGTH));
    String safe = ascii.toString().replaceAll("_+", "_").replaceAll("^[_-]+|_$", "");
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
