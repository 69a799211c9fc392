package org.inlay.core.map;

import org.inlay.core.geometry.Box;

/** The size, resolution and projection of the map image that rows are read for. */
public interface Screen {
  int width();

  int height();

  /**
   * A feature is tiny if it is narrower than this, in the data's units, and lower than {@link
   * #spanY}. GeoTools' renderer takes 0.8 pixel.
   */
  double spanX();

  double spanY();

  /** The lesser span, were it taken only within a box of the data. Pixels may be larger there. */
  default double spanWithin(Box box) {
    return Math.min(spanX(), spanY());
  }

  /**
   * Whether tiny features of every type look about the same. A thinned level, which does not know
   * its rows' types, can then serve a layer that mixes them.
   */
  default boolean blursTypes() {
    return false;
  }

  /** Replaces an x and y in the data's units by their position in pixels, or by NaN. */
  void project(double[] xy);
}
