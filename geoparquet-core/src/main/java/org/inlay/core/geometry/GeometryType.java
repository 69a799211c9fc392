package org.inlay.core.geometry;

import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryCollection;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.MultiLineString;
import org.locationtech.jts.geom.MultiPoint;
import org.locationtech.jts.geom.MultiPolygon;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;

/** The simple feature types, in the order of their WKB codes. */
public enum GeometryType {
  POINT(Point.class),
  LINESTRING(LineString.class),
  POLYGON(Polygon.class),
  MULTIPOINT(MultiPoint.class),
  MULTILINESTRING(MultiLineString.class),
  MULTIPOLYGON(MultiPolygon.class),
  GEOMETRYCOLLECTION(GeometryCollection.class);

  private static final GeometryType[] BY_CODE = values();

  private final Class<? extends Geometry> binding;

  GeometryType(Class<? extends Geometry> binding) {
    this.binding = binding;
  }

  public static @Nullable GeometryType ofCode(int code) {
    return code >= 1 && code <= BY_CODE.length ? BY_CODE[code - 1] : null;
  }

  /** Reads names such as {@code MultiPolygon} and {@code Point Z}, in any letter case. */
  public static @Nullable GeometryType ofName(String name) {
    for (GeometryType type : BY_CODE) {
      if (name.matches("(?i)" + type.name() + " ?Z?M?")) {
        return type;
      }
    }
    return null;
  }

  @SuppressWarnings("EnumOrdinal") // WKB fixes the order.
  public int code() {
    return ordinal() + 1;
  }

  public Class<? extends Geometry> binding() {
    return binding;
  }

  /** The type of a multi-geometry's parts; any other type is its own part. */
  public GeometryType part() {
    return switch (this) {
      case MULTIPOINT -> POINT;
      case MULTILINESTRING -> LINESTRING;
      case MULTIPOLYGON -> POLYGON;
      default -> this;
    };
  }
}
