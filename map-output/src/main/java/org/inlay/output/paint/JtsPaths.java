package org.inlay.output.paint;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.geotools.geometry.jts.GeometryClipper;
import org.geotools.geometry.jts.LiteCoordinateSequence;
import org.geotools.geometry.jts.LiteCoordinateSequenceFactory;
import org.inlay.core.geometry.FlatGeometry;
import org.inlay.core.geometry.FlatGeometry.Kind;
import org.inlay.output.screen.Path;
import org.locationtech.jts.algorithm.locate.SimplePointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryComponentFilter;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;

/**
 * Places marks and clips dashed outlines with JTS and GeoTools themselves, since the picture
 * depends on their exact results.
 */
final class JtsPaths {
  private static final GeometryFactory GEOMETRIES =
      new GeometryFactory(new LiteCoordinateSequenceFactory());

  private JtsPaths() {}

  /** Where a part gets its mark: at its centroid, unless that lies outside a valid polygon. */
  static Coordinate anchor(FlatGeometry path, int part) {
    Geometry shape = geometry(path, part);
    Coordinate centroid = shape.getCentroid().getCoordinate();
    if (shape instanceof Polygon polygon
        && !SimplePointInAreaLocator.containsPointInPolygon(centroid, polygon)
        && polygon.isValid()) {
      return polygon.getInteriorPoint().getCoordinate();
    }
    return centroid;
  }

  /** Clips outlines with GeoTools' clipper, whose choice of a ring's start places the dashes. */
  static Path clipOutlines(Path path, Envelope box) {
    Path clipped = new Path();
    GeometryComponentFilter collector =
        piece -> {
          if (piece instanceof LineString line) {
            CoordinateSequence vertices = line.getCoordinateSequence();
            for (int i = 0; i < vertices.size(); i++) {
              clipped.add(vertices.getX(i), vertices.getY(i));
            }
            clipped.endPart(line instanceof LinearRing ? Kind.SHELL : Kind.LINE);
          }
        };
    for (int part = 0; part < path.parts(); part = path.afterHoles(part)) {
      path.measure(part, path.afterHoles(part));
      if (Double.isFinite(path.maxX() - path.minX() + path.maxY() - path.minY())) {
        Geometry inside = new GeometryClipper(box).clip(geometry(path, part), false);
        if (inside != null) {
          inside.apply(collector);
        }
      }
    }
    path.measure();
    return clipped;
  }

  private static Geometry geometry(FlatGeometry path, int part) {
    return switch (path.kind(part)) {
      case POINT -> GEOMETRIES.createPoint(vertices(path, part));
      case LINE -> GEOMETRIES.createLineString(vertices(path, part));
      default ->
          isRing(path, part)
              ? GEOMETRIES.createPolygon(
                  GEOMETRIES.createLinearRing(vertices(path, part)),
                  IntStream.range(part + 1, path.afterHoles(part))
                      .filter(hole -> isRing(path, hole))
                      .mapToObj(hole -> GEOMETRIES.createLinearRing(vertices(path, hole)))
                      .toArray(LinearRing[]::new))
              : GEOMETRIES.createPoint(vertices(path, part).getCoordinate(0));
    };
  }

  private static boolean isRing(FlatGeometry path, int part) {
    CoordinateSequence ring = vertices(path, part);
    return ring.size() > 3 && ring.getCoordinate(0).equals2D(ring.getCoordinate(ring.size() - 1));
  }

  private static CoordinateSequence vertices(FlatGeometry path, int part) {
    return new LiteCoordinateSequence(
        Arrays.copyOfRange(path.xy(), 2 * path.start(part), 2 * path.end(part)), 2);
  }
}
