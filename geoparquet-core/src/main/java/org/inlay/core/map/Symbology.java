package org.inlay.core.map;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/**
 * Describes a style at one scale to the reader of a map's rows, so that it can leave out rows that
 * would not show.
 *
 * <p>A style is drawn in passes. In an opaque pass, GeoTools' renderer draws only the first tiny
 * line or polygon of each pixel, which is said to claim the pixel. Sets of passes are bit masks.
 *
 * @param <S> what the style makes of a row
 */
public interface Symbology<S extends Symbology.Drawing> {
  /** How much of a geometry the style's rules and values depend on. */
  enum GeometryUse {
    NONE,
    /** Whether it is of points, lines or polygons. */
    DIMENSION,
    TYPE,
    SHAPE
  }

  /** How a row is drawn. Rows that have the same symbolizers and values may share one. */
  interface Drawing {
    /** The passes in which a tiny line or polygon is drawn only if it can claim its pixel. */
    long claims();

    /** Whether a tiny line or polygon also draws something when it claims nothing. */
    boolean drawsUnclaimed();

    /** Whether a point hides an earlier one that is drawn the same way in the same place. */
    boolean isOpaque();

    /** Whether simplifying the geometry would show, as it does by moving labels and dashes. */
    boolean needsTrueShape();

    /** The value, of one of the style's attributes, of some row that is drawn this way. */
    @Nullable Object value(int attribute);
  }

  /** The names of the attributes that decide how a row is drawn, the geometry apart. */
  List<String> attributes();

  GeometryUse geometryUse();

  /**
   * The ascending numbers at which the drawing can change with a numeric attribute, or null if it
   * can change anywhere.
   */
  double @Nullable [] thresholds(int attribute);

  /** The {@link Drawing#claims} of all drawings together. */
  long claims();

  /** Whether tiny points claim pixels as lines and polygons do, which they do not in a picture. */
  default boolean pointsClaim() {
    return false;
  }

  /** False only if no drawing {@link Drawing#drawsUnclaimed}. */
  boolean drawsUnclaimed();

  /**
   * Returns null if nothing is drawn.
   *
   * @param geometry true to the row as far as {@link #geometryUse} says
   */
  @Nullable S symbolOf(@Nullable Object[] values, @Nullable Geometry geometry);
}
