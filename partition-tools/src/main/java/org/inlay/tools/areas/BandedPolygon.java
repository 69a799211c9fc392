package org.inlay.tools.areas;

import java.io.Serializable;
import java.util.Arrays;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.Polygon;

/**
 * An exact point-in-polygon test that counts the crossings of a ray among the edges of one
 * horizontal band. Unlike JTS's interval tree, it is built without sorting or an object per edge.
 */
final class BandedPolygon implements Serializable {
  private static final long serialVersionUID = 1;

  /** The rings' vertices as x, y; each ring is followed by a pair of NaN. */
  private final double[] vertices;

  private final Axis bands;
  private final int[] bandStarts;

  /** By band, the position in {@link #vertices} where each edge starts. */
  private final int[] edges;

  BandedPolygon(Polygon polygon) {
    vertices = verticesOf(polygon);
    double minY = Double.POSITIVE_INFINITY;
    double maxY = Double.NEGATIVE_INFINITY;
    double climb = 0;
    for (int at = 0; at < vertices.length; at += 2) {
      if (startsEdge(at)) {
        minY = Math.min(minY, vertices[at + 1]);
        maxY = Math.max(maxY, vertices[at + 1]);
        climb += Math.abs(vertices[at + 3] - vertices[at + 1]);
      }
    }
    // Fewer bands where edges are tall, so that each edge is listed only a few times.
    double crossingsPerLine = Math.max(2, climb / Math.max(maxY - minY, Double.MIN_VALUE));
    bands = Axis.over(minY, maxY, polygon.getNumPoints() / crossingsPerLine);
    bandStarts = countEdges();
    edges = listEdges();
  }

  private static double[] verticesOf(Polygon polygon) {
    int holes = polygon.getNumInteriorRing();
    double[] vertices = new double[2 * (polygon.getNumPoints() + holes + 1)];
    int at = 0;
    for (int ring = -1; ring < holes; ring++) {
      CoordinateSequence points =
          (ring < 0 ? polygon.getExteriorRing() : polygon.getInteriorRingN(ring))
              .getCoordinateSequence();
      for (int i = 0; i < points.size(); i++) {
        vertices[at++] = points.getX(i);
        vertices[at++] = points.getY(i);
        if (!Double.isFinite(vertices[at - 2] + vertices[at - 1])) {
          throw new IllegalArgumentException("a polygon has a vertex that is not a finite number");
        }
      }
      vertices[at++] = Double.NaN;
      vertices[at++] = Double.NaN;
    }
    return vertices;
  }

  private int[] countEdges() {
    int[] starts = new int[bands.size() + 1];
    for (int at = 0; at < vertices.length; at += 2) {
      if (startsEdge(at)) {
        for (int band = firstBand(at), last = lastBand(at); band <= last; band++) {
          starts[band + 1]++;
        }
      }
    }
    for (int band = 0; band < bands.size(); band++) {
      starts[band + 1] += starts[band];
    }
    return starts;
  }

  private int[] listEdges() {
    int[] listed = new int[bandStarts[bands.size()]];
    int[] next = Arrays.copyOf(bandStarts, bands.size());
    for (int at = 0; at < vertices.length; at += 2) {
      if (startsEdge(at)) {
        for (int band = firstBand(at), last = lastBand(at); band <= last; band++) {
          listed[next[band]++] = at;
        }
      }
    }
    return listed;
  }

  private int firstBand(int edge) {
    return bands.cellOf(Math.min(vertices[edge + 1], vertices[edge + 3]));
  }

  private int lastBand(int edge) {
    return bands.cellOf(Math.max(vertices[edge + 1], vertices[edge + 3]));
  }

  /** Shared: not to be changed. */
  double[] vertices() {
    return vertices;
  }

  boolean startsEdge(int at) {
    return !Double.isNaN(vertices[at]) && !Double.isNaN(vertices[at + 2]);
  }

  /** Whether the point is inside or on the border. */
  boolean covers(double x, double y) {
    int band = bands.cellOf(y);
    boolean inside = false;
    for (int i = bandStarts[band], end = bandStarts[band + 1]; i < end; i++) {
      int at = edges[i];
      double x1 = vertices[at];
      double y1 = vertices[at + 1];
      double x2 = vertices[at + 2];
      double y2 = vertices[at + 3];
      if ((y < y1 && y < y2) || (y > y1 && y > y2) || (x > x1 && x > x2)) {
        continue;
      }
      boolean straddles = (y1 > y) != (y2 > y);
      if (x < x1 && x < x2) {
        inside ^= straddles;
      } else {
        int side =
            Orientation.index(new Coordinate(x1, y1), new Coordinate(x2, y2), new Coordinate(x, y));
        if (side == Orientation.COLLINEAR) {
          return true;
        }
        inside ^= straddles && (side == Orientation.LEFT) == (y2 > y1);
      }
    }
    return inside;
  }
}
