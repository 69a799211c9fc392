package org.inlay.core.filter;

import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import org.inlay.core.geometry.Box;
import org.inlay.core.geometry.GreatCircles;
import org.inlay.core.geometry.WkbReader;
import org.inlay.core.read.BoxReader;
import org.inlay.core.read.Extent;
import org.inlay.core.read.GeometryReader;
import org.inlay.core.read.RowGroupReader;
import org.inlay.core.schema.Attribute;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/**
 * A spatial filter, with the box that a geometry must meet in order to pass it. Boxes decide where
 * they prove the answer, and the geometry itself decides otherwise. Null and empty geometries fail.
 */
public final class SpatialMatch implements Condition {
  private final Attribute attribute;
  private final Box window;
  private final List<Box> windows;
  private final Predicate<Box> interior;
  private final @Nullable Predicate<Geometry> exact;
  private final boolean spherical;
  private final WkbReader reader = new WkbReader();

  /**
   * @param window the box of every geometry that passes meets it
   * @param interior true only for a box in which every geometry passes
   * @param exact the test itself; null where it is just that the geometry's box meets the window
   */
  public SpatialMatch(
      Attribute attribute,
      Box window,
      Predicate<Box> interior,
      @Nullable Predicate<Geometry> exact) {
    this(attribute, window, interior, exact, false);
  }

  private SpatialMatch(
      Attribute attribute,
      Box window,
      Predicate<Box> interior,
      @Nullable Predicate<Geometry> exact,
      boolean spherical) {
    this.spherical = spherical;
    this.attribute = attribute;
    this.window = window;
    this.windows = List.of(window);
    this.interior = interior;
    this.exact = exact;
  }

  /** A match whose arguments apply to each geometry as {@link GreatCircles} traces it. */
  public static SpatialMatch spherical(
      Attribute attribute, Box window, Predicate<Box> interior, Predicate<Geometry> exact) {
    return new SpatialMatch(
        attribute,
        window,
        interior,
        stored -> exact.test(GreatCircles.trace(stored, window)),
        true);
  }

  /** Stored boxes are sure to hold only the vertices. */
  private Box withEdges(Box stored) {
    return spherical ? GreatCircles.reach(stored) : stored;
  }

  @Override
  public Condition reduce(Statistics statistics) throws IOException {
    Extent extent = statistics.extent(attribute);
    Box box = withEdges(extent.box());
    if (!box.intersects(window)) {
      return Constant.NEVER;
    }
    return extent.complete() && isInterior(box) ? Constant.ALWAYS : this;
  }

  @Override
  public RowTest bind(RowGroupReader rows) throws IOException {
    BoxReader boxes = rows.boxes(attribute);
    GeometryReader geometries = rows.geometries(attribute);
    if (boxes == null || geometries == null) {
      return row -> false;
    }
    return row -> {
      Box box = withEdges(boxes.box(row));
      return box.intersects(window) && (isInterior(box) || decide(box, geometries, row));
    };
  }

  private boolean isInterior(Box box) {
    return window.contains(box) && interior.test(box);
  }

  private boolean decide(Box box, GeometryReader geometries, int row) throws IOException {
    if (exact == null) {
      return geometries.surelyMeets(box, window) || geometries.envelope(row).intersects(window);
    }
    Geometry geometry = geometries.read(row, reader);
    return geometry != null && exact.test(geometry);
  }

  @Override
  public int @Nullable [] candidates(RowGroupReader rows, int firstRow, int endRow)
      throws IOException {
    BoxReader boxes = rows.boxes(attribute);
    if (boxes == null || firstRow == endRow) {
      return new int[0];
    }
    if (!spherical) {
      return boxes.rowsIn(windows, firstRow, endRow);
    }
    double bulge = 0;
    int lastPage = boxes.pages().pageOf(endRow - 1);
    for (int page = boxes.pages().pageOf(firstRow); page <= lastPage; page++) {
      bulge = Math.max(bulge, GreatCircles.bulge(boxes.extent(page).box()));
    }
    return Double.isFinite(bulge)
        ? boxes.rowsIn(List.of(window.grownBy(bulge)), firstRow, endRow)
        : null;
  }

  @Override
  public @Nullable List<Box> windows(Attribute geometry) {
    return !spherical && geometry.name().equals(attribute.name()) ? windows : null;
  }

  @Override
  public @Nullable List<Box> asBoxes(Attribute geometry) {
    return interior.test(window) ? windows(geometry) : null;
  }

  @Override
  public List<Attribute> attributes() {
    return List.of(attribute);
  }
}
