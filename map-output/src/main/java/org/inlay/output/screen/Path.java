package org.inlay.output.screen;

import org.inlay.core.geometry.FlatGeometry;

/** A shape in pixels that is built vertex by vertex, with its bounds and areas. */
public final class Path extends FlatGeometry {
  private double minX;
  private double minY;
  private double maxX;
  private double maxY;

  /** Adds one part of another path, moved sideways. */
  public void append(Path other, int part, double shiftX) {
    for (int at = 2 * other.start(part); at < 2 * other.end(part); at += 2) {
      add(other.xy()[at] + shiftX, other.xy()[at + 1]);
    }
    endPart(other.kind(part));
  }

  /** Twice the area of a ring; positive if it runs clockwise on a screen, where y points down. */
  public double signedArea(int part) {
    double[] xy = xy();
    int first = 2 * start(part);
    double sum = 0;
    for (int at = first + 2; at < 2 * end(part); at += 2) {
      sum += (xy[at - 2] - xy[at]) * (xy[at - 1] + xy[at + 1] - 2 * xy[first + 1]);
    }
    return sum;
  }

  /** Finds the bounds of all parts. They are NaN if any vertex is. */
  public Path measure() {
    return measure(0, parts());
  }

  /** Finds the bounds of the parts from {@code from} up to but excluding {@code to}. */
  public Path measure(int from, int to) {
    double[] xy = xy();
    double left = Double.POSITIVE_INFINITY;
    double top = Double.POSITIVE_INFINITY;
    double right = Double.NEGATIVE_INFINITY;
    double bottom = Double.NEGATIVE_INFINITY;
    for (int at = 2 * start(from), end = 2 * start(to); at < end; at += 2) {
      left = Math.min(left, xy[at]);
      right = Math.max(right, xy[at]);
      top = Math.min(top, xy[at + 1]);
      bottom = Math.max(bottom, xy[at + 1]);
    }
    minX = left;
    minY = top;
    maxX = right;
    maxY = bottom;
    return this;
  }

  /** As of the last {@link #measure}, like the other three bounds. */
  public double minX() {
    return minX;
  }

  public double minY() {
    return minY;
  }

  public double maxX() {
    return maxX;
  }

  public double maxY() {
    return maxY;
  }
}
