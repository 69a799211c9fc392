package org.inlay.core.read;

import org.inlay.core.geometry.Box;

/**
 * The bounding box of some rows' geometries, as far as it is known.
 *
 * @param box holds them all
 * @param complete every row is known to have a geometry that is not empty
 * @param exact the box is the smallest one that holds them
 */
public record Extent(Box box, boolean complete, boolean exact) {
  public static final Extent UNKNOWN = new Extent(Box.EVERYWHERE, false, false);

  /** No row has a geometry. */
  public static final Extent NONE = new Extent(Box.EMPTY, false, true);

  /** The start for {@link #union}. */
  public static final Extent NO_ROWS = new Extent(Box.EMPTY, true, true);

  public boolean isKnown() {
    return !box.equals(Box.EVERYWHERE);
  }

  /** What this says about the geometry being null. */
  public ValueRange nullness() {
    return new ValueRange(null, null, true, !complete, false, false);
  }

  public Extent union(Extent other) {
    Box both = box.isEmpty() ? other.box : box.union(other.box);
    return new Extent(both, complete && other.complete, exact && other.exact);
  }

  /** This extent, knowing that its rows are among those of another. */
  public Extent within(Extent outer) {
    return outer.complete && !complete ? new Extent(box, true, exact) : this;
  }
}
