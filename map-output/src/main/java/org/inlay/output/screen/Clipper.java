package org.inlay.output.screen;

import org.inlay.core.geometry.FlatGeometry.Kind;

/**
 * Cuts paths to a rectangle: lines by Liang and Barsky's method, and rings by Sutherland and
 * Hodgman's. A ring stays one ring, of the same direction, which may run along the border more than
 * once. For one thread.
 */
public final class Clipper {
  private final Path clipped = new Path();
  private final Path[] stages = {new Path(), new Path()};
  private double minX;
  private double minY;
  private double maxX;
  private double maxY;

  /** Sets the rectangle. */
  public Clipper to(double minX, double minY, double maxX, double maxY) {
    this.minX = minX;
    this.minY = minY;
    this.maxX = maxX;
    this.maxY = maxY;
    return this;
  }

  /** Whether the bounds that were last measured lie wholly inside. */
  public boolean contains(Path path) {
    return path.minX() >= minX && path.maxX() <= maxX && path.minY() >= minY && path.maxY() <= maxY;
  }

  /**
   * What lies inside of the parts from {@code from} up to but excluding {@code to}, measured. A
   * part with a vertex that is not finite is left out. The next call reuses the result.
   */
  public Path clip(Path path, int from, int to) {
    clipped.clear();
    for (int part = from; part < to; ) {
      int before = clipped.parts();
      path.measure(part, part + 1);
      if (contains(path)) {
        clipped.append(path, part, 0);
      } else if (meets(path) && path.kind(part) == Kind.LINE) {
        line(path.xy(), path.start(part), path.end(part));
      } else if (meets(path) && path.kind(part) != Kind.POINT) {
        ring(path, part);
      }
      boolean lostShell = path.kind(part) == Kind.SHELL && clipped.parts() == before;
      part = lostShell ? path.afterHoles(part) : part + 1;
    }
    return clipped.measure();
  }

  private boolean meets(Path path) {
    return Math.max(path.minX(), minX) <= Math.min(path.maxX(), maxX)
        && Math.max(path.minY(), minY) <= Math.min(path.maxY(), maxY)
        && Double.isFinite(path.maxX() - path.minX() + path.maxY() - path.minY());
  }

  private int sidesBeyond(double x, double y) {
    return (x < minX ? 1 : 0) | (x > maxX ? 2 : 0) | (y < minY ? 4 : 0) | (y > maxY ? 8 : 0);
  }

  private void line(double[] xy, int start, int end) {
    int before = sidesBeyond(xy[2 * start], xy[2 * start + 1]);
    if (before == 0) {
      clipped.add(xy[2 * start], xy[2 * start + 1]);
    }
    for (int at = 2 * start + 2; at < 2 * end; at += 2) {
      int after = sidesBeyond(xy[at], xy[at + 1]);
      if ((before | after) == 0) {
        clipped.add(xy[at], xy[at + 1]);
      } else if ((before & after) == 0) {
        crossing(xy[at - 2], xy[at - 1], xy[at], xy[at + 1], before != 0, after != 0);
      }
      before = after;
    }
    clipped.endPart(Kind.LINE);
  }

  private void crossing(
      double x0, double y0, double x1, double y1, boolean enters, boolean leaves) {
    double dx = x1 - x0;
    double dy = y1 - y0;
    double first = 0;
    double last = 1;
    if (dx != 0) {
      first = Math.max(first, ((dx > 0 ? minX : maxX) - x0) / dx);
      last = Math.min(last, ((dx > 0 ? maxX : minX) - x0) / dx);
    }
    if (dy != 0) {
      first = Math.max(first, ((dy > 0 ? minY : maxY) - y0) / dy);
      last = Math.min(last, ((dy > 0 ? maxY : minY) - y0) / dy);
    }
    if (enters && leaves && first >= last) {
      return;
    }
    if (enters) {
      addInside(x0 + first * dx, y0 + first * dy);
    }
    if (leaves) {
      addInside(x0 + last * dx, y0 + last * dy);
      clipped.endPart(Kind.LINE);
    } else {
      clipped.add(x1, y1);
    }
  }

  /** Rounding must not leave a crossing just outside. */
  private void addInside(double x, double y) {
    clipped.add(Math.max(minX, Math.min(maxX, x)), Math.max(minY, Math.min(maxY, y)));
  }

  private void ring(Path path, int part) {
    int crossed = sidesBeyond(path.minX(), path.minY()) | sidesBeyond(path.maxX(), path.maxY());
    Path rest = path;
    int restPart = part;
    for (int side = 0, stage = 0; side < 4; side++) {
      if ((crossed >> side & 1) != 0) {
        Path next = stages[stage++ % 2];
        next.clear();
        cutSide(rest.xy(), rest.start(restPart), rest.end(restPart), side, next);
        if (next.vertices() < 3) {
          return;
        }
        next.add(next.xy()[0], next.xy()[1]);
        next.endPart(path.kind(part));
        rest = next;
        restPart = 0;
      }
    }
    for (int at = 0; at < 2 * rest.vertices(); at += 2) {
      addInside(rest.xy()[at], rest.xy()[at + 1]);
    }
    clipped.endPart(path.kind(part));
  }

  /** Sides are numbered as the bits of {@link #sidesBeyond}. The result is left unclosed. */
  private void cutSide(double[] xy, int start, int end, int side, Path result) {
    int axis = side / 2;
    double border = axis == 0 ? (side == 0 ? minX : maxX) : (side == 2 ? minY : maxY);
    double inward = side % 2 == 0 ? 1 : -1;
    double before = inward * (xy[2 * start + axis] - border);
    for (int at = 2 * start; at < 2 * end - 2; at += 2) {
      double after = inward * (xy[at + 2 + axis] - border);
      if (before >= 0) {
        result.add(xy[at], xy[at + 1]);
      }
      if ((before >= 0) != (after >= 0)) {
        double from = xy[at + 1 - axis];
        double along = from + (xy[at + 3 - axis] - from) * (before / (before - after));
        result.add(axis == 0 ? border : along, axis == 0 ? along : border);
      }
      before = after;
    }
  }
}
