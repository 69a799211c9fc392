package org.inlay.tools.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import org.inlay.core.DataException;
import org.inlay.core.schema.Crs;
import org.inlay.crs.CrsDecoder;
import org.inlay.crs.ProjJsonEncoder;
import org.jspecify.annotations.Nullable;

/**
 * Turns a declared CRS into the PROJJSON that GeoParquet's metadata needs. GeoTools is started only
 * to translate one.
 */
public final class CrsJson {
  private CrsJson() {}

  /** PROJJSON; a JSON null for an unknown or local CRS; Java's null for longitude and latitude. */
  public static @Nullable JsonNode of(Crs crs, String location) throws DataException {
    if (crs.equals(Crs.UNKNOWN)) {
      return NullNode.getInstance();
    }
    JsonNode declared = crs.projjson();
    if (declared != null && declared.has("type") && declared.has("name")) {
      return declared;
    }
    if (crs.sameAs(Crs.DEFAULT)) {
      return null;
    }
    try {
      var decoded = CrsDecoder.decode(crs, location);
      return decoded == null ? NullNode.getInstance() : ProjJsonEncoder.of(decoded);
    } catch (DataException e) { // Its advice is for the store.
      JsonNode restated = ProjJsonEncoder.restate(String.valueOf(crs.definition()));
      if (restated != null) {
        return restated;
      }
      throw new DataException(location, "its CRS, " + crs.label() + ", is not a known one", e);
    } catch (IllegalArgumentException e) {
      throw new DataException(location, String.valueOf(e.getMessage()), e);
    }
  }
}
