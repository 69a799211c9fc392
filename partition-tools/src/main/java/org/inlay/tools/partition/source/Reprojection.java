package org.inlay.tools.partition.source;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.geotools.api.referencing.FactoryException;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.geotools.api.referencing.operation.MathTransform;
import org.geotools.api.referencing.operation.TransformException;
import org.geotools.referencing.CRS;
import org.inlay.core.DataException;
import org.inlay.core.schema.Crs;
import org.inlay.crs.CrsDecoder;
import org.inlay.tools.partition.key.PointTransform;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;

/**
 * Finds the transform of points from one declared CRS to another. GeoTools is slow to start, so it
 * is a last resort.
 */
public final class Reprojection {
  private Reprojection() {}

  public static boolean isGeographic(Crs crs) {
    ObjectNode json = crs.projjson();
    return crs.sameAs(Crs.DEFAULT)
        || (json != null && json.path("type").asText().equals("GeographicCRS"));
  }

  /**
   * Coordinates in an unknown CRS are taken as they are.
   *
   * @param location the data that is in {@code from}, for errors
   */
  public static PointTransform between(Crs from, Crs to, String location) throws DataException {
    if (from.sameAs(to) || from.equals(Crs.UNKNOWN) || to.equals(Crs.UNKNOWN)) {
      return PointTransform.IDENTITY;
    }
    try {
      MathTransform transform =
          CRS.findMathTransform(horizontal(from, location), horizontal(to, location), true);
      return point -> apply(transform, point);
    } catch (FactoryException e) {
      throw new DataException(
          location, "cannot transform " + from.label() + " to " + to.label(), e);
    }
  }

  private static CoordinateReferenceSystem horizontal(Crs crs, String location)
      throws DataException {
    try {
      CoordinateReferenceSystem whole = requireNonNull(CrsDecoder.decode(crs, location));
      return requireNonNullElse(CRS.getHorizontalCRS(whole), whole);
    } catch (DataException e) { // Its advice is for the store.
      throw new DataException(
          location, "its CRS, " + crs.label() + ", is not one that is known", e);
    }
  }

  private static @Nullable Coordinate apply(MathTransform transform, Coordinate point) {
    double[] ordinates = {point.x, point.y};
    try {
      transform.transform(ordinates, 0, ordinates, 0, 1);
      return new Coordinate(ordinates[0], ordinates[1]);
    } catch (TransformException e) {
      return null;
    }
  }
}
