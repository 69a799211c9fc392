package org.inlay.output.paint;

import java.awt.BasicStroke;
import java.util.HashMap;
import java.util.Map;
import org.inlay.core.geometry.FlatGeometry.Kind;
import org.inlay.output.raster.Canvas;
import org.inlay.output.raster.Filler;
import org.inlay.output.raster.Stamp;
import org.inlay.output.raster.Stroker;
import org.inlay.output.screen.Path;
import org.jspecify.annotations.Nullable;

/**
 * Fills and strokes paths with one {@link Brush} on one image, and caches the small pictures of its
 * mark and of tiny features. For one thread.
 */
final class BrushPainter {
  /** Stand-ins are made in sizes of whole multiples of this part of a pixel. */
  private static final double SIZE_STEPS = 32;

  /** What all painters of an image share. */
  record Tools(Filler filler, Stroker stroker, Stamp.Allowance stamps, Path scratch) {
    Tools() {
      this(new Filler(), new Stroker(), new Stamp.Allowance(), new Path());
    }
  }

  private final Brush brush;
  private final Tools tools;
  private final boolean dashed;
  private final @Nullable Stamp mark;
  private final Map<Integer, Stamp> standIns = new HashMap<>();
  private int lastKey;
  private @Nullable Stamp lastStandIn;

  BrushPainter(Brush brush, Tools tools) {
    this.brush = brush;
    this.tools = tools;
    dashed = brush.pen() != null && brush.pen().getDashArray() != null;
    mark = brush.mark() == null ? null : stamp(brush.mark(), Kind.SHELL, brush.reach());
  }

  Brush brush() {
    return brush;
  }

  boolean isDashed() {
    return dashed;
  }

  /** Null unless the brush is that of a point symbolizer. */
  @Nullable Stamp mark() {
    return mark;
  }

  /**
   * What GeoTools draws for a line or polygon that is smaller than a pixel: a rectangle of the
   * viewport's spans, or its rising diagonal. The sizes are those of the spans, in pixels.
   */
  Stamp standIn(boolean line, double width, double height) {
    int across = (int) (Math.min(4, width) * SIZE_STEPS + 0.5);
    int up = (int) (Math.min(4, height) * SIZE_STEPS + 0.5);
    int key = (across << 16) | (up << 1) | (line ? 1 : 0);
    if (key != lastKey || lastStandIn == null) {
      double x = across / SIZE_STEPS / 2;
      double y = up / SIZE_STEPS / 2;
      double reach = brush.reach() + Math.max(x, y);
      lastKey = key;
      lastStandIn =
          standIns.computeIfAbsent(
              key,
              unused ->
                  line
                      ? stamp(new double[] {-x, y, x, -y}, Kind.LINE, reach)
                      : stamp(new double[] {-x, y, -x, -y, x, -y, x, y}, Kind.SHELL, reach));
    }
    return lastStandIn;
  }

  private Stamp stamp(double[] corners, Kind kind, double reach) {
    return new Stamp(
        reach,
        tools.stamps,
        (canvas, x, y) -> {
          Path path = tools.scratch;
          path.clear();
          int end = kind == Kind.SHELL ? corners.length + 2 : corners.length;
          for (int at = 0; at < end; at += 2) {
            path.add(x + corners[at % corners.length], y + corners[(at + 1) % corners.length]);
          }
          path.endPart(kind);
          fill(path.measure(), canvas);
          stroke(path, canvas);
        });
  }

  /** The path must have been measured. */
  void fill(Path path, Canvas canvas) {
    if (brush.fill() != 0 && !strokeHidesFill(path)) {
      tools.filler.fill(path, brush.fill(), canvas);
    }
  }

  void stroke(Path path, Canvas canvas) {
    if (brush.pen() != null && brush.stroke() != 0) {
      tools.stroker.stroke(path, brush.pen(), brush.stroke(), canvas);
    }
  }

  private boolean strokeHidesFill(Path path) {
    BasicStroke pen = brush.pen();
    return pen != null
        && brush.stroke() >>> 24 == 0xff
        && !dashed
        && mark == null
        && Math.min(path.maxX() - path.minX(), path.maxY() - path.minY())
            < pen.getLineWidth() - Brush.EXTRA_WIDTH;
  }
}
