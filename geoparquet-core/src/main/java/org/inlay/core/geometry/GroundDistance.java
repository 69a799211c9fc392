package org.inlay.core.geometry;

import static java.lang.Math.abs;
import static java.lang.Math.cos;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.sin;

import java.util.ArrayList;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryComponentFilter;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.prep.PreparedGeometry;
import org.locationtech.jts.geom.prep.PreparedGeometryFactory;
import org.locationtech.jts.index.strtree.STRtree;

/**
 * Tests whether geometries come within a great-circle distance of a shape. X is longitude, and
 * edges are straight in longitude and latitude, as they are for every other spatial test.
 *
 * <p>A pair of edges is halved until it is clearly near or far, or small enough to be measured on a
 * plane. That errs by at most a quarter of a percent. Longitudes do not wrap here: to reach across
 * the antimeridian, also test against the shape moved by a full turn.
 */
public final class GroundDistance {
  /** In radians, the span over which the ground counts as flat; less in latitude near a pole. */
  private static final double FLAT = 0.02;

  /** Edges this much shorter than the distance are as good as points. */
  private static final double NEGLIGIBLE = 1 / 400.0;

  /** About a millimetre on Earth, in radians. It ends the halving where the distance is 0. */
  private static final double SHORTEST = 1e-10;

  /** In radians. What lies outside is no place, such as a no-data value. */
  private static final Envelope GLOBE = new Envelope(-4 * Math.PI, 4 * Math.PI, -1.5708, 1.5708);

  private final PreparedGeometry shape;
  private final double angle;
  private final double unit;
  private final List<LineSegment> edges;
  private final STRtree edgesByReach = new STRtree();

  /**
   * @param shape not empty
   * @param angle the distance, in radians at the centre of the sphere
   * @param unit the unit of the coordinates, in radians
   */
  public GroundDistance(Geometry shape, double angle, double unit) {
    this.shape = PreparedGeometryFactory.prepare(shape);
    this.angle = angle;
    this.unit = unit;
    edges = edgesOf(shape);
    edges.forEach(edge -> edgesByReach.insert(reach(boxOf(edge)), edge));
  }

  /** A box that every near geometry meets. */
  public Box window() {
    Envelope box = reach(inRadians(Box.of(shape.getGeometry().getEnvelopeInternal())));
    return new Box(
        box.getMinX() / unit, box.getMinY() / unit, box.getMaxX() / unit, box.getMaxY() / unit);
  }

  /** True only for a box in which every point is near. */
  public boolean isNearThroughout(Box box) {
    Envelope area = inRadians(box);
    return GLOBE.contains(area)
        && GLOBE.contains(edges.get(0).p0)
        && between(area.centre(), edges.get(0).p0) + length(area) / 2 <= angle;
  }

  public boolean isNear(Geometry geometry) {
    for (LineSegment edge : edgesOf(geometry)) {
      for (Object own : edgesByReach.query(boxOf(edge))) {
        if (areNear((LineSegment) own, edge)) {
          return true;
        }
      }
    }
    return shape.intersects(geometry);
  }

  private boolean areNear(LineSegment a, LineSegment b) {
    Envelope boxA = boxOf(a);
    Envelope boxB = boxOf(b);
    double lengths = length(boxA) + length(boxB);
    if (!Double.isFinite(lengths) || !GLOBE.intersects(boxA) || !GLOBE.intersects(boxB)) {
      return false;
    }
    double middles = between(a.midPoint(), b.midPoint());
    if (middles - lengths / 2 > angle) {
      return false;
    }
    if (middles <= angle && GLOBE.contains(boxA) && GLOBE.contains(boxB)) {
      return true;
    }
    if (lengths <= max(SHORTEST, angle * NEGLIGIBLE)) {
      return false;
    }
    Envelope both = new Envelope(boxA);
    both.expandToInclude(boxB);
    if (both.getWidth() <= FLAT && both.getHeight() <= FLAT * cos(farthestLatitude(both))) {
      return betweenOnPlane(a, b, cos(both.centre().y)) <= angle;
    }
    LineSegment longer = length(boxA) > length(boxB) ? a : b;
    LineSegment other = length(boxA) > length(boxB) ? b : a;
    return areNear(new LineSegment(longer.p0, longer.midPoint()), other)
        || areNear(new LineSegment(longer.midPoint(), longer.p1), other);
  }

  /** Finds the closest points where longitudes are scaled to the ground, and measures those. */
  private static double betweenOnPlane(LineSegment a, LineSegment b, double scale) {
    Coordinate[] closest = scaled(a, scale).closestPoints(scaled(b, scale));
    LineSegment link = scaled(new LineSegment(closest[0], closest[1]), 1 / scale);
    return between(link.p0, link.p1);
  }

  private static LineSegment scaled(LineSegment edge, double scale) {
    return new LineSegment(edge.p0.x * scale, edge.p0.y, edge.p1.x * scale, edge.p1.y);
  }

  /** The haversine formula. */
  private static double between(Coordinate a, Coordinate b) {
    double north = sin((a.y - b.y) / 2);
    double east = sin((a.x - b.x) / 2);
    return 2 * Math.asin(min(1, Math.sqrt(north * north + abs(cos(a.y) * cos(b.y)) * east * east)));
  }

  /** No straight edge within a box is longer on the ground than this. */
  private static double length(Envelope box) {
    double nearestLatitude = max(0, max(box.getMinY(), -box.getMaxY()));
    return Math.hypot(box.getWidth() * cos(nearestLatitude), box.getHeight());
  }

  /** Grows a box by the distance. Around a pole that takes in every longitude. */
  private Envelope reach(Envelope box) {
    double latitude = farthestLatitude(box);
    double east =
        latitude + angle >= Math.PI / 2 ? Math.PI : Math.asin(min(1, sin(angle) / cos(latitude)));
    Envelope grown = new Envelope(box);
    grown.expandBy(east + SHORTEST, angle + SHORTEST);
    return grown;
  }

  private static double farthestLatitude(Envelope box) {
    return min(Math.PI / 2, max(abs(box.getMinY()), abs(box.getMaxY())));
  }

  private static Envelope boxOf(LineSegment edge) {
    return new Envelope(edge.p0, edge.p1);
  }

  private Envelope inRadians(Box box) {
    return new Envelope(box.minX() * unit, box.maxX() * unit, box.minY() * unit, box.maxY() * unit);
  }

  /** In radians. The first vertex of each part is an edge of no length, which covers points. */
  private List<LineSegment> edgesOf(Geometry geometry) {
    List<LineSegment> found = new ArrayList<>();
    GeometryComponentFilter parts =
        part -> {
          Coordinate[] points =
              part instanceof LineString || part instanceof Point
                  ? part.getCoordinates()
                  : new Coordinate[0];
          for (int to = 0; to < points.length; to++) {
            Coordinate from = points[max(0, to - 1)];
            found.add(
                new LineSegment(
                    from.x * unit, from.y * unit, points[to].x * unit, points[to].y * unit));
          }
        };
    geometry.apply(parts);
    return found;
  }
}
