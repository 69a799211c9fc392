package org.inlay.datastore;

import org.geotools.util.factory.Hints;
import org.inlay.core.geometry.Winding;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.CoordinateSequences;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.util.GeometryEditor;

/**
 * Internal: adapts geometries to one of GeoServer's encoders, in their winding, measures and empty
 * parts. The encoders fail on an empty geometry, so it becomes null and empty parts are left out.
 *
 * @param rightHanded whether rings are wound as GeoJSON requires
 * @param measures whether M is kept
 */
public record OutputRules(boolean rightHanded, boolean measures) {
  /** The query hint. Without it, geometries are returned as they are stored. */
  public static final Hints.Key HINT = new Hints.Key(OutputRules.class);

  /** The rules for an output format, by its name or media type. */
  public static OutputRules forFormat(String format, boolean measures) {
    return new OutputRules(format.matches("(?is).*json.*|text/javascript"), measures);
  }

  /** May change the geometry in place. */
  public @Nullable Geometry apply(Geometry geometry) {
    // The editor leaves out empty parts and holes.
    return geometry.isEmpty()
        ? null
        : new GeometryEditor().edit(geometry, (part, factory) -> wound(part));
  }

  private Geometry wound(Geometry part) {
    if (rightHanded && part instanceof Polygon polygon) {
      wind(polygon.getExteriorRing(), true);
      for (int i = 0; i < polygon.getNumInteriorRing(); i++) {
        wind(polygon.getInteriorRingN(i), false);
      }
    }
    return part;
  }

  private static void wind(LinearRing ring, boolean shell) {
    if (Winding.needsReversal(ring.getCoordinateSequence(), shell)) {
      CoordinateSequences.reverse(ring.getCoordinateSequence());
    }
  }
}
