package org.inlay.output.paint;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.BitSet;
import org.inlay.core.geometry.FlatGeometry;
import org.inlay.core.geometry.FlatGeometry.Kind;
import org.inlay.core.geometry.GeometryType;
import org.inlay.core.map.MapRows;
import org.inlay.output.raster.Canvas;
import org.inlay.output.raster.Stamp;
import org.inlay.output.screen.Clipper;
import org.inlay.output.screen.Path;
import org.inlay.output.screen.ShapeProjector;
import org.inlay.output.screen.Viewport;
import org.inlay.output.style.ActiveStyle;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/**
 * Draws a map's rows one after another, each with all the symbolizers that apply to it. For one
 * thread.
 */
final class RowPainter {
  /** A tiny feature can claim a pixel this far outside the image. */
  private static final int CLAIM_MARGIN = 16;

  private final Viewport viewport;
  private final Canvas[] canvases;
  private final double dashMargin;
  private final double margin;
  private final ShapeProjector projector;
  private final Clipper clipper = new Clipper();

  private final double[] point = new double[4];

  /** For each pass, the pixels that show a tiny feature; null if the pass draws them all. */
  private final @Nullable BitSet[] claimed;

  /** The current row in pixels, once a painter has needed it. */
  private @Nullable Path projected;

  /**
   * @param dashMargin the least distance outside the image at which dashed lines are cut
   * @param margin a distance from which no stroke or mark reaches the image
   */
  RowPainter(
      ActiveStyle style, Viewport viewport, Canvas[] canvases, double dashMargin, double margin) {
    this.viewport = viewport;
    this.canvases = canvases;
    this.dashMargin = dashMargin;
    this.margin = margin;
    projector = new ShapeProjector(viewport, margin);
    clipper.to(-margin, viewport.top(margin), viewport.width() + margin, viewport.bottom(margin));
    claimed =
        style.passes().stream().map(p -> p.claims() ? new BitSet() : null).toArray(BitSet[]::new);
  }

  void paint(MapRows<?> row, BrushPainter[][] painters) throws IOException {
    projected = null;
    // As in GeoTools, a feature has no stand-in once some painter has used its true shape.
    boolean mayStandIn = row.isTiny() && row.type().part() != GeometryType.POINT;
    for (int pass = 0; pass < painters.length; pass++) {
      BitSet pixels = claimed[pass];
      for (BrushPainter painter : painters[pass]) {
        Stamp mark = painter.mark();
        if (mark != null) {
          mark(row, mark, canvases[pass]);
          mayStandIn = false;
        } else if (mayStandIn && pixels != null) {
          standIn(row, painter, pixels, canvases[pass]);
        } else {
          shape(row, painter, canvases[pass]);
          mayStandIn = false;
        }
      }
    }
  }

  private void shape(MapRows<?> row, BrushPainter painter, Canvas canvas) throws IOException {
    Path whole = projected == null ? projector.project(row.shape()) : projected.measure();
    projected = whole;
    Path visible = clipper.contains(whole) ? whole : clipper.clip(whole, 0, whole.parts());
    painter.fill(visible, canvas);
    painter.stroke(painter.isDashed() ? clipForDashes(whole, painter) : visible, canvas);
  }

  /** Dashes start where a line is cut, so it is cut just where GeoTools' renderer would. */
  private Path clipForDashes(Path whole, BrushPainter painter) {
    double halfWidth =
        (requireNonNull(painter.brush().pen()).getLineWidth() - Brush.EXTRA_WIDTH) / 2;
    double cut = Math.min(margin + 2, Math.max(dashMargin, halfWidth + Painter.CLIP_GUTTER));
    var box = new Envelope(-cut, viewport.width() + cut, viewport.top(cut), viewport.bottom(cut));
    whole.measure();
    return box.contains(whole.minX(), whole.minY()) && box.contains(whole.maxX(), whole.maxY())
        ? whole
        : JtsPaths.clipOutlines(whole, box);
  }

  /** Only the first tiny line or polygon of a pixel is drawn, and with its first painter alone. */
  private void standIn(MapRows<?> row, BrushPainter painter, BitSet pixels, Canvas canvas) {
    point[0] = row.centerX();
    point[1] = row.centerY();
    point[2] = point[0] + viewport.spanX();
    point[3] = point[1] + viewport.spanY();
    viewport.project(point, 2);
    double x = point[0] + viewport.firstRepeat(point[0], margin) * viewport.worldPixels();
    long column = (long) x + CLAIM_MARGIN;
    long line = (long) point[1] + CLAIM_MARGIN;
    int columns = viewport.width() + 2 * CLAIM_MARGIN;
    if (column >= 0
        && column < columns
        && line >= 0
        && line < viewport.height() + 2 * CLAIM_MARGIN) {
      int pixel = (int) (line * columns + column);
      if (pixels.get(pixel)) {
        return;
      }
      pixels.set(pixel);
    }
    Stamp stamp =
        painter.standIn(
            row.type().part() == GeometryType.LINESTRING,
            Math.abs(point[2] - point[0]),
            Math.abs(point[3] - point[1]));
    press(stamp, canvas);
  }

  private void mark(MapRows<?> row, Stamp mark, Canvas canvas) throws IOException {
    if (row.isTiny() && row.type() != GeometryType.MULTIPOINT) {
      markAt(row.centerX(), row.centerY(), mark, canvas);
      return;
    }
    FlatGeometry shape = row.shape();
    double[] xy = shape.xy();

    for (int part = 0; part < shape.parts(); part = shape.afterHoles(part)) {
      if (shape.kind(part) == Kind.POINT) {
        markAt(xy[2 * shape.start(part)], xy[2 * shape.start(part) + 1], mark, canvas);
      } else {
        Coordinate anchor = JtsPaths.anchor(shape, part);
        markAt(anchor.x, anchor.y, mark, canvas);
      }
    }
  }

  private void markAt(double x, double y, Stamp mark, Canvas canvas) {
    point[0] = x;
    point[1] = y;
    viewport.project(point, 1);
    press(mark, canvas);
  }

  /** Presses a stamp at the projected point, and wherever the world repeats it. */
  private void press(Stamp stamp, Canvas canvas) {
    long last = viewport.lastRepeat(point[0], margin);
    for (long world = viewport.firstRepeat(point[0], margin); world <= last; world++) {
      stamp.press(canvas, point[0] + world * viewport.worldPixels(), point[1]);
    }
  }
}
