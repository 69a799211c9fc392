package org.inlay.output.style;

import java.util.List;
import org.inlay.core.map.Symbology;
import org.inlay.core.map.Symbology.GeometryUse;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/**
 * Takes the place of a style when rows are read for a vector tile. The client does the styling, so
 * no row is left out for its values.
 */
public enum TileSymbology implements Symbology<TileSymbology>, Symbology.Drawing {
  /** All rows, simplified. */
  SIMPLIFIED,
  /** The same, but of the tiny ones only one in each pixel. */
  THINNED;

  @Override
  public List<String> attributes() {
    return List.of();
  }

  @Override
  public GeometryUse geometryUse() {
    return GeometryUse.NONE;
  }

  @Override
  public double @Nullable [] thresholds(int attribute) {
    return null;
  }

  @Override
  public TileSymbology symbolOf(@Nullable Object[] values, @Nullable Geometry geometry) {
    return this;
  }

  @Override
  public long claims() {
    return this == THINNED ? 1 : 0;
  }

  @Override
  public boolean pointsClaim() {
    return this == THINNED;
  }

  @Override
  public boolean drawsUnclaimed() {
    return this != THINNED;
  }

  @Override
  public boolean isOpaque() {
    return false;
  }

  @Override
  public boolean needsTrueShape() {
    return false;
  }

  @Override
  public @Nullable Object value(int attribute) {
    return null;
  }
}
