package org.inlay.output.features;

import static org.inlay.output.features.TextBuffer.utf8;

import java.io.IOException;
import org.inlay.core.geometry.Winding;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;

/**
 * Writes geometries as GeoJSON objects.
 *
 * @param northFirst describes the geometries; the output is always east first
 */
record GeoJsonGeometry(TextBuffer out, Notation notation, boolean northFirst) {
  private static final byte[] TYPE = utf8("{\"type\":\"");
  private static final byte[] COORDINATES = utf8("\",\"coordinates\":");
  private static final byte[] GEOMETRIES = utf8("\",\"geometries\":");

  void write(Geometry geometry) throws IOException {
    String type = geometry.getGeometryType();
    boolean mixed = type.equals(Geometry.TYPENAME_GEOMETRYCOLLECTION);
    out.put(TYPE).put(type, Escaping.JSON).put(mixed ? GEOMETRIES : COORDINATES);
    parts(geometry, mixed);
    out.put('}');
  }

  void writePair(double x, double y) throws IOException {
    ordinate(northFirst ? y : x);
    out.put(',');
    ordinate(northFirst ? x : y);
  }

  private void parts(Geometry geometry, boolean mixed) throws IOException {
    if (geometry instanceof Point point && !point.isEmpty()) {
      position(point.getCoordinateSequence(), 0);
    } else if (geometry instanceof LineString line) {
      positions(line.getCoordinateSequence(), false);
    } else if (geometry.isEmpty()) {
      out.put("[]");
    } else if (geometry instanceof Polygon polygon) {
      for (int i = 0; i <= polygon.getNumInteriorRing(); i++) {
        CoordinateSequence ring =
            (i == 0 ? polygon.getExteriorRing() : polygon.getInteriorRingN(i - 1))
                .getCoordinateSequence();
        out.put(i == 0 ? '[' : ',');
        // For GeoServer the store has wound the rings already, before any reprojection.
        positions(ring, notation.isExact() && Winding.needsReversal(ring, i == 0));
      }
      out.put(']');
    } else {
      for (int i = 0; i < geometry.getNumGeometries(); i++) {
        out.put(i == 0 ? '[' : ',');
        if (mixed) {
          write(geometry.getGeometryN(i));
        } else {
          parts(geometry.getGeometryN(i), false);
        }
      }
      out.put(']');
    }
  }

  private void positions(CoordinateSequence vertices, boolean reversed) throws IOException {
    out.put('[');
    for (int i = 0, count = vertices.size(); i < count; i++) {
      if (i > 0) {
        out.put(',');
      }
      position(vertices, reversed ? count - 1 - i : i);
    }
    out.put(']');
  }

  /** RFC 7946 has no place for M. GeoServer puts it fourth, where the layer encodes measures. */
  private void position(CoordinateSequence vertices, int i) throws IOException {
    out.put('[');
    writePair(vertices.getX(i), vertices.getY(i));
    if (vertices.getDimension() > 2) {
      double z = vertices.getZ(i);
      double m = notation.isExact() ? Double.NaN : vertices.getM(i);
      if (!Double.isNaN(z) || !Double.isNaN(m)) {
        out.put(',');
        ordinate(Double.isNaN(z) ? 0 : z);
      }
      if (!Double.isNaN(m)) {
        out.put(',');
        ordinate(m);
      }
    }
    out.put(']');
  }

  private void ordinate(double value) throws IOException {
    if (Double.isFinite(value)) {
      notation.jsonOrdinate(value, out);
    } else {
      out.put("\"" + value + '"');
    }
  }
}
