package org.inlay.datastore;

import org.geotools.api.referencing.FactoryException;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.geotools.referencing.CRS;
import org.inlay.core.DataException;
import org.inlay.core.schema.Crs;
import org.jspecify.annotations.Nullable;

/** Turns a declared CRS into GeoTools' own, with x as easting or longitude. */
public final class CrsDecoder {
  private CrsDecoder() {}

  /**
   * Null for an unknown CRS.
   *
   * @param location what to name if the definition cannot be used
   */
  public static @Nullable CoordinateReferenceSystem decode(Crs crs, String location)
      throws DataException {
    String definition = crs.definition();
    if (definition == null) {
      return null;
    }
    try {
      String code = crs.code();
      return CRS.getHorizontalCRS(code == null ? CRS.parseWKT(definition) : CRS.decode(code, true));
    } catch (FactoryException e) {
      throw new DataException(
          location, crs.label() + " cannot be used; name the CRS in the store's crs parameter", e);
    }
  }
}
