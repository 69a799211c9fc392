package org.inlay.crs;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.regex.Pattern;
import org.geotools.api.referencing.FactoryException;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.geotools.api.referencing.crs.GeographicCRS;
import org.geotools.referencing.CRS;
import org.inlay.core.DataException;
import org.inlay.core.schema.Crs;
import org.jspecify.annotations.Nullable;

/** Turns a declared CRS into GeoTools' own: its horizontal part, with x as easting or longitude. */
public final class CrsDecoder {
  static final Pattern WKT = Pattern.compile("\\w+\\s*[\\[(]");

  private CrsDecoder() {}

  /**
   * Null for an unknown CRS, and for a local one that is not tied to a planet.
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
      JsonNode json =
          WKT.matcher(definition).lookingAt()
              ? WktToProjJson.toProjJson(definition)
              : crs.projjson();
      if (json != null) {
        return ProjJsonDecoder.decode(json);
      }
      CoordinateReferenceSystem known = byCode(crs.code());
      if (known == null) {
        throw new FactoryException(
            crs.code() == null
                ? "it is not a code, PROJJSON or WKT"
                : "no horizontal system is known by this code");
      }
      return known;
    } catch (FactoryException | IllegalArgumentException | IllegalStateException e) {
      String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw new DataException(
          location,
          "%s cannot be used (%s); set the store's crs parameter to an EPSG code or WKT"
              .formatted(crs.label(), reason),
          e);
    }
  }

  /** The EPSG code of a CRS's horizontal part, where that is certain without EPSG's database. */
  public static @Nullable Integer statedEpsgCode(Crs crs) {
    String code = crs.code();
    JsonNode json = crs.projjson();
    boolean horizontal =
        "EPSG:4326".equals(code)
            || (json != null && json.path("coordinate_system").path("axis").size() == 2);
    return horizontal && code != null && code.matches("EPSG:\\d{1,9}")
        ? Integer.valueOf(code.substring("EPSG:".length()))
        : null;
  }

  /** Whether GeoTools can build the system of a code. */
  public static boolean knows(String code) {
    return byCode(code) != null;
  }

  /**
   * Null where GeoTools does not know the code, or it stands for no horizontal system that GeoTools
   * can build.
   */
  static @Nullable CoordinateReferenceSystem byCode(@Nullable String code) {
    if (code == null) {
      return null;
    }
    try {
      // PROJ names the edition of the IAU's catalogue, and GeoServer does not.
      String name = code.replace("IAU_2015:", "IAU:");
      CoordinateReferenceSystem whole = CRS.decode(name, true);
      if (whole instanceof GeographicCRS && whole.getCoordinateSystem().getDimension() > 2) {
        // The two-dimensional twin has a code of its own, which is found in EPSG's axis order.
        Integer twin = CRS.lookupEpsgCode(CRS.getHorizontalCRS(CRS.decode(name)), true);
        whole = twin == null ? whole : CRS.decode("EPSG:" + twin, true);
      }
      return CRS.getHorizontalCRS(whole);
    } catch (FactoryException e) {
      return null;
    }
  }
}
