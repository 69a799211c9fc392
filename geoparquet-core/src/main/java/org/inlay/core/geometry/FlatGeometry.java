package org.inlay.core.geometry;

import java.util.Arrays;

/**
 * One geometry at a time as arrays that are used again: the x and y of its vertices, divided into
 * points, lines and rings. Collections are flattened, empty parts are left out, and rings are
 * closed. For one thread.
 */
public class FlatGeometry {
  /** What a part is. A polygon's holes follow its shell. */
  public enum Kind {
    POINT,
    LINE,
    SHELL,
    HOLE
  }

  private final WkbInput input = new WkbInput();
  private GeometryType type = GeometryType.GEOMETRYCOLLECTION;
  private double[] xy = new double[64];
  private int[] starts = new int[9];
  private Kind[] kinds = new Kind[8];
  private int parts;
  private int vertices;

  /** Throws {@link IllegalArgumentException} for malformed WKB. */
  public FlatGeometry read(Wkb wkb) {
    input.reset(wkb);
    clear();
    type = readGeometry(0);
    return this;
  }

  /** Makes this a single point. */
  public FlatGeometry point(double x, double y) {
    type = GeometryType.POINT;
    clear();
    add(x, y);
    endPart(Kind.POINT);
    return this;
  }

  public void clear() {
    vertices = 0;
    parts = 0;
  }

  /** Adds a vertex to the part that {@link #endPart} will complete. */
  public void add(double x, double y) {
    if (xy.length < 2 * vertices + 2) {
      xy = Arrays.copyOf(xy, 2 * xy.length);
    }
    xy[2 * vertices] = x;
    xy[2 * vertices++ + 1] = y;
  }

  /** Makes a part of the vertices added since the last one, if there are any. */
  public void endPart(Kind kind) {
    if (vertices == starts[parts]) {
      return;
    }
    if (parts == kinds.length) {
      kinds = Arrays.copyOf(kinds, 2 * parts);
      starts = Arrays.copyOf(starts, 2 * parts + 1);
    }
    kinds[parts++] = kind;
    starts[parts] = vertices;
  }

  public GeometryType type() {
    return type;
  }

  /**
   * The x and y of each vertex in turn. The caller may change them; adding may replace the array.
   */
  public double[] xy() {
    return xy;
  }

  public int vertices() {
    return vertices;
  }

  public int parts() {
    return parts;
  }

  public Kind kind(int part) {
    return kinds[part];
  }

  /** The number of a part's first vertex. */
  public int start(int part) {
    return starts[part];
  }

  /** One more than the number of a part's last vertex. */
  public int end(int part) {
    return starts[part + 1];
  }

  /** The first later part that is not a hole, or the number of parts. */
  public int afterHoles(int part) {
    int next = part + 1;
    while (next < parts && kinds[next] == Kind.HOLE) {
      next++;
    }
    return next;
  }

  private GeometryType readGeometry(int depth) {
    GeometryType read = input.header(depth);
    switch (read) {
      case POINT -> readPart(Kind.POINT, 1);
      case LINESTRING -> readPart(Kind.LINE, input.vertexCount());
      case POLYGON -> {
        for (int ring = 0, rings = input.partCount(); ring < rings; ring++) {
          readPart(ring == 0 ? Kind.SHELL : Kind.HOLE, input.vertexCount());
        }
      }
      default -> {
        for (int left = input.partCount(); left > 0; left--) {
          readGeometry(depth + 1);
        }
      }
    }
    return read;
  }

  private void readPart(Kind kind, int count) {
    int offset = input.vertices(count);
    int stride = Double.BYTES * input.dimension();
    int first = 2 * vertices;
    int end = first + 2 * count;
    if (xy.length < end + 2) {
      xy = Arrays.copyOf(xy, Math.max(end + 2, xy.length + xy.length / 2));
    }
    for (int at = first; at < end; at += 2, offset += stride) {
      xy[at] = input.ordinate(offset);
      xy[at + 1] = input.ordinate(offset + Double.BYTES);
    }
    if (count == 0 || (kind == Kind.POINT && Double.isNaN(xy[first] + xy[first + 1]))) {
      return;
    }
    boolean open = xy[first] != xy[end - 2] || xy[first + 1] != xy[end - 1];
    if (kind == Kind.LINE ? count == 1 : kind != Kind.POINT && open) {
      xy[end++] = xy[first];
      xy[end++] = xy[first + 1];
    }
    vertices = end / 2;
    endPart(kind);
  }
}
