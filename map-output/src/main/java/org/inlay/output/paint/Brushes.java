package org.inlay.output.paint;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.geom.AffineTransform;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.geotools.api.filter.expression.Expression;
import org.geotools.api.filter.expression.Literal;
import org.geotools.api.style.AnchorPoint;
import org.geotools.api.style.Displacement;
import org.geotools.api.style.Fill;
import org.geotools.api.style.Graphic;
import org.geotools.api.style.LineSymbolizer;
import org.geotools.api.style.Mark;
import org.geotools.api.style.PointSymbolizer;
import org.geotools.api.style.PolygonSymbolizer;
import org.geotools.api.style.Stroke;
import org.geotools.api.style.Symbolizer;
import org.inlay.output.raster.Canvas;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates symbolizers on one feature, with the defaults of GeoTools' renderer.
 *
 * @param density scales the default size, for a mark that has none
 */
record Brushes(@Nullable Object feature, double density) {
  static final double DEFAULT_MARK_SIZE = 16;

  /** A mark of this size covers any image, and a larger one could have dashes without number. */
  private static final double MAX_MARK_SIZE = 30_000;

  private static final float MITER_LIMIT = 1.75f;

  /** What makes a symbolizer one that no brush can draw, or null if one can. */
  static @Nullable String refusal(Symbolizer symbolizer) {
    if (!Set.of("inclusion").containsAll(symbolizer.getOptions().keySet())) {
      return "the vendor options " + symbolizer.getOptions().keySet();
    } else if (symbolizer instanceof PolygonSymbolizer polygon) {
      return refusal(polygon.getFill(), polygon.getStroke());
    } else if (symbolizer instanceof LineSymbolizer line) {
      Expression offset = line.getPerpendicularOffset();
      return offset == null
              || (offset instanceof Literal && new Brushes(null, 1).number(offset, 0) == 0)
          ? refusal(null, line.getStroke())
          : "a perpendicular offset";
    } else if (symbolizer instanceof PointSymbolizer point) {
      Mark mark = mark(point);
      return mark == null || shape(mark) == null
          ? "a graphic that is not a well-known mark"
          : refusal(mark.getFill(), mark.getStroke());
    }
    return "a symbolizer that is not for points, lines or polygons";
  }

  private static @Nullable String refusal(@Nullable Fill fill, @Nullable Stroke stroke) {
    if (fill != null && fill.getGraphicFill() != null) {
      return "a graphic fill";
    }
    return stroke != null && (stroke.getGraphicFill() != null || stroke.getGraphicStroke() != null)
        ? "a graphic stroke"
        : null;
  }

  /** The renderer draws the first of a graphic's symbols that it can. */
  private static @Nullable Mark mark(PointSymbolizer point) {
    Graphic graphic = point.getGraphic();
    List<?> symbols = graphic == null ? List.of() : graphic.graphicalSymbols();
    return !symbols.isEmpty() && symbols.get(0) instanceof Mark mark ? mark : null;
  }

  private static @Nullable WellKnownMark shape(Mark mark) {
    return mark.getExternalMark() == null && mark.getWellKnownName() instanceof Literal name
        ? WellKnownMark.named(name.evaluate(null, String.class))
        : null;
  }

  /**
   * The brush for a symbolizer that has no {@link #refusal}.
   *
   * @throws IllegalArgumentException if a value is out of range, such as a negative width
   */
  Brush of(Symbolizer symbolizer) {
    if (symbolizer instanceof PolygonSymbolizer polygon) {
      return brush(polygon.getFill(), polygon.getStroke(), null);
    } else if (symbolizer instanceof LineSymbolizer line) {
      return brush(null, line.getStroke(), null);
    }
    PointSymbolizer point = (PointSymbolizer) symbolizer;
    Mark mark = requireNonNull(mark(point));
    double[] corners = corners(requireNonNull(shape(mark)), point.getGraphic());
    return brush(mark.getFill(), mark.getStroke(), corners);
  }

  private Brush brush(@Nullable Fill fill, @Nullable Stroke stroke, double @Nullable [] mark) {
    int inside = fill == null ? 0 : color(fill.getColor(), fill.getOpacity(), new Color(0, true));
    return stroke == null
        ? new Brush(inside, 0, null, mark)
        : new Brush(
            inside,
            color(stroke.getColor(), stroke.getOpacity(), Color.BLACK),
            pen(stroke, mark == null ? Brush.EXTRA_WIDTH : 0),
            mark);
  }

  /** The graphic's own opacity is left out, as it is by GeoTools for marks. */
  private double[] corners(WellKnownMark shape, Graphic graphic) {
    double given = number(graphic.getSize(), 0);
    double size = given > 0 ? Math.min(given, MAX_MARK_SIZE) : DEFAULT_MARK_SIZE * density;
    AffineTransform placement = new AffineTransform();
    Displacement shift = graphic.getDisplacement();
    if (shift != null) {
      placement.translate(number(shift.getDisplacementX(), 0), number(shift.getDisplacementY(), 0));
    }
    placement.rotate(Math.toRadians(number(graphic.getRotation(), 0)));
    placement.scale(size, -size);
    AnchorPoint anchor = graphic.getAnchorPoint();
    if (anchor != null) {
      placement.translate(
          0.5 - number(anchor.getAnchorPointX(), 0.5), 0.5 - number(anchor.getAnchorPointY(), 0.5));
    }
    double[] corners = shape.corners(size);
    placement.transform(corners, 0, corners, 0, corners.length / 2);
    return corners;
  }

  private BasicStroke pen(Stroke stroke, float extraWidth) {
    int cap =
        switch (value(stroke.getLineCap(), String.class, "")) {
          case "butt" -> BasicStroke.CAP_BUTT;
          case "round" -> BasicStroke.CAP_ROUND;
          default -> BasicStroke.CAP_SQUARE;
        };
    int join =
        switch (value(stroke.getLineJoin(), String.class, "")) {
          case "bevel" -> BasicStroke.JOIN_BEVEL;
          case "round" -> BasicStroke.JOIN_ROUND;
          default -> BasicStroke.JOIN_MITER;
        };
    float width = (float) number(stroke.getWidth(), 1);
    if (width < 0) {
      throw new IllegalArgumentException("a stroke's width is negative: " + width);
    }
    float[] dashes = dashes(stroke);
    float offset = dashes == null ? 0 : (float) number(stroke.getDashOffset(), 0);
    // Java 2D gives a stroke of no width an eighth of a pixel.
    return new BasicStroke(
        Math.max(0.125f, width + extraWidth), cap, join, MITER_LIMIT, dashes, offset);
  }

  private float @Nullable [] dashes(Stroke stroke) {
    double[] lengths =
        requireNonNullElse(stroke.dashArray(), List.<Expression>of()).stream()
            .flatMap(list -> Arrays.stream(value(list, String.class, "").split("\\s+")))
            .filter(length -> !length.isEmpty())
            .mapToDouble(Double::parseDouble)
            .toArray();
    float[] dashes = new float[lengths.length];
    for (int i = 0; i < dashes.length; i++) {
      dashes[i] = (float) lengths[i];
    }
    return Arrays.stream(lengths).allMatch(length -> length == 0) ? null : dashes;
  }

  private int color(@Nullable Expression color, @Nullable Expression opacity, Color fallback) {
    double share = number(opacity, 1);
    if (share < 0 || share > 1) {
      throw new IllegalArgumentException("an opacity is not between 0 and 1: " + share);
    }
    return Canvas.premultiply(value(color, Color.class, fallback), share);
  }

  private double number(@Nullable Expression expression, double fallback) {
    double number = value(expression, Double.class, fallback);
    return Double.isNaN(number) ? fallback : number;
  }

  private <T> T value(@Nullable Expression expression, Class<T> type, T fallback) {
    return expression == null
        ? fallback
        : requireNonNullElse(expression.evaluate(feature, type), fallback);
  }
}
