package org.inlay.preview;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.feature.type.GeometryDescriptor;
import org.geotools.api.referencing.FactoryException;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.geotools.api.referencing.operation.TransformException;
import org.geotools.geometry.jts.JTS;
import org.geotools.referencing.CRS;
import org.locationtech.jts.geom.Geometry;

/**
 * A coordinate system as a client names it. {@code crs} is always east first, like the data; {@code
 * northFirst} says that the client's coordinates are the other way round.
 */
record Srs(int epsg, CoordinateReferenceSystem crs, boolean northFirst) {
  static final int WEB_MERCATOR = 3857;
  static final Srs LON_LAT = of(4326, false);

  private static final Pattern EPSG = Pattern.compile("(?i).*EPSG.*\\D(\\d{1,6})");
  private static final Pattern URI = Pattern.compile("(?i)urn:.*|.*/def/crs/.*");

  /**
   * URNs follow the authority's axis order. {@code EPSG:n} does only where the protocol says so, as
   * WMS 1.3.0 does.
   */
  static Srs parse(String name, boolean codesFollowAuthority) {
    if (name.matches("(?i).*CRS:?84")) {
      return LON_LAT;
    }
    Matcher code = EPSG.matcher(name);
    if (!code.matches()) {
      throw new BadRequest("InvalidCRS", name + " is not an EPSG code");
    }
    return of(Integer.parseInt(code.group(1)), codesFollowAuthority || URI.matcher(name).matches());
  }

  static Srs of(int epsg, boolean authorityOrder) {
    try {
      boolean northFirst =
          authorityOrder && CRS.getAxisOrder(CRS.decode(urn(epsg))) == CRS.AxisOrder.NORTH_EAST;
      return new Srs(epsg, CRS.decode("EPSG:" + epsg, true), northFirst);
    } catch (FactoryException e) {
      throw new BadRequest("InvalidCRS", "EPSG:" + epsg + " is not a known coordinate system");
    }
  }

  /** A name from which a reader gets the axis order right. */
  String name() {
    return northFirst == of(epsg, true).northFirst
        ? urn(epsg)
        : "http://www.opengis.net/gml/srs/epsg.xml#" + epsg;
  }

  /** Puts a feature's geometries in this coordinate system, in place. */
  SimpleFeature project(SimpleFeature feature) {
    for (int i = 0; i < feature.getAttributeCount(); i++) {
      if (feature.getAttribute(i) instanceof Geometry geometry
          && feature.getType().getDescriptor(i) instanceof GeometryDescriptor column
          && column.getCoordinateReferenceSystem() != null
          && !CRS.equalsIgnoreMetadata(column.getCoordinateReferenceSystem(), crs)) {
        try {
          var transform = CRS.findMathTransform(column.getCoordinateReferenceSystem(), crs, true);
          feature.setAttribute(i, JTS.transform(geometry, transform));
        } catch (FactoryException | TransformException e) {
          throw BadRequest.invalid(feature.getID() + " has no place in EPSG:" + epsg);
        }
      }
    }
    return feature;
  }

  static String urn(int epsg) {
    return "urn:ogc:def:crs:EPSG::" + epsg;
  }
}
