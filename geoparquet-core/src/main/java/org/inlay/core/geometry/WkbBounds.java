package org.inlay.core.geometry;

/**
 * Measures WKB without building a geometry. As in JTS, NaN is left out and a polygon's box is its
 * shell's. An instance is reused, by one thread, and describes the last geometry measured.
 */
public final class WkbBounds {
  private final WkbInput input = new WkbInput();
  private GeometryType type = GeometryType.POINT;
  private double minX;
  private double minY;
  private double maxX;
  private double maxY;
  private int vertices;

  /** Throws {@link IllegalArgumentException} for malformed WKB. */
  public WkbBounds measure(Wkb wkb) {
    minX = minY = Double.POSITIVE_INFINITY;
    maxX = maxY = Double.NEGATIVE_INFINITY;
    vertices = 0;
    input.reset(wkb);
    type = geometry(0);
    return this;
  }

  public boolean isEmpty() {
    return minX > maxX || minY > maxY;
  }

  public Box box() {
    return isEmpty() ? Box.EMPTY : new Box(minX, minY, maxX, maxY);
  }

  public GeometryType type() {
    return type;
  }

  public int vertices() {
    return vertices;
  }

  private GeometryType geometry(int depth) {
    GeometryType found = input.header(depth);
    switch (found) {
      case POINT -> include(1);
      case LINESTRING -> include(input.vertexCount());
      case POLYGON -> polygon();
      default -> {
        for (int parts = input.partCount(); parts > 0; parts--) {
          geometry(depth + 1);
        }
      }
    }
    return found;
  }

  private void polygon() {
    int rings = input.partCount();
    for (int ring = 0; ring < rings; ring++) {
      int count = input.vertexCount();
      if (ring == 0) {
        include(count);
      } else {
        input.vertices(count);
        vertices += count;
      }
    }
  }

  private void include(int count) {
    int stride = 8 * input.dimension();
    int at = input.vertices(count);
    vertices += count;
    double west = minX;
    double south = minY;
    double east = maxX;
    double north = maxY;
    for (int end = at + count * stride; at < end; at += stride) {
      double x = input.ordinate(at);
      double y = input.ordinate(at + 8);
      if (!Double.isNaN(x)) {
        west = Math.min(west, x);
        east = Math.max(east, x);
      }
      if (!Double.isNaN(y)) {
        south = Math.min(south, y);
        north = Math.max(north, y);
      }
    }
    minX = west;
    minY = south;
    maxX = east;
    maxY = north;
  }
}
