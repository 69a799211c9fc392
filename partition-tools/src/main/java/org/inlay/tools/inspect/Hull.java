package org.inlay.tools.inspect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.inlay.core.geometry.Box;
import org.locationtech.jts.algorithm.ConvexHull;
import org.locationtech.jts.algorithm.locate.SimplePointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

/** The convex hull of many geometries, in bounded memory. */
final class Hull {
  private static final GeometryFactory FACTORY = new GeometryFactory();
  private static final int BATCH = 4096;

  private final List<Coordinate> waiting = new ArrayList<>();
  private Geometry hull = FACTORY.createPolygon();

  void add(Geometry geometry) {
    for (Coordinate vertex : geometry.getCoordinates()) {
      if (vertex.isValid()) {
        waiting.add(vertex);
      }
    }
    if (waiting.size() > BATCH + hull.getNumPoints()) {
      absorb();
    }
  }

  /** Whether nothing in this box can change the hull. */
  boolean holds(Box box) {
    return box.isEmpty()
        || (box.isFinite()
            && holds(box.minX(), box.minY())
            && holds(box.minX(), box.maxY())
            && holds(box.maxX(), box.minY())
            && holds(box.maxX(), box.maxY()));
  }

  private boolean holds(double x, double y) {
    return SimplePointInAreaLocator.isContained(new Coordinate(x, y), hull);
  }

  private void absorb() {
    waiting.addAll(Arrays.asList(hull.getCoordinates()));
    hull = new ConvexHull(waiting.toArray(Coordinate[]::new), FACTORY).getConvexHull();
    waiting.clear();
  }

  /** As x, y, x, y... */
  List<Double> corners() {
    absorb();
    return Stream.of(hull.getCoordinates()).flatMap(at -> Stream.of(at.x, at.y)).toList();
  }
}
