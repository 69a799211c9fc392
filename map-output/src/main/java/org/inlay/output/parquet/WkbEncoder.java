package org.inlay.output.parquet;

import org.inlay.core.geometry.GeometryType;
import org.inlay.core.geometry.Wkb;
import org.inlay.core.write.ByteBuilder;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;

/**
 * Encodes geometries as ISO WKB, each with the Z and M that its first vertex has. JTS's writer must
 * be told those in advance, and cannot swap the axes without a copy. For one thread.
 */
final class WkbEncoder {
  private static final GeometryType[] TYPES = GeometryType.values();

  private final ByteBuilder out = new ByteBuilder();
  private boolean swapsAxes;
  private boolean hasZ;
  private boolean hasM;

  /** The result is valid until the next call. */
  Wkb encode(Geometry geometry, boolean swapsAxes) {
    Geometry part = geometry;
    while (!(part instanceof Point || part instanceof LineString) && !part.isEmpty()) {
      part = part instanceof Polygon polygon ? polygon.getExteriorRing() : firstNotEmpty(part);
    }
    this.swapsAxes = swapsAxes;
    hasZ = !part.isEmpty() && vertices(part).hasZ() && !Double.isNaN(vertices(part).getZ(0));
    hasM = !part.isEmpty() && vertices(part).hasM();
    out.clear();
    write(geometry);
    return new Wkb(out.array(), 0, out.size());
  }

  private static Geometry firstNotEmpty(Geometry collection) {
    int i = 0;
    while (collection.getGeometryN(i).isEmpty()) {
      i++;
    }
    return collection.getGeometryN(i);
  }

  private static CoordinateSequence vertices(Geometry pointOrLine) {
    return pointOrLine instanceof Point point
        ? point.getCoordinateSequence()
        : ((LineString) pointOrLine).getCoordinateSequence();
  }

  private void write(Geometry geometry) {
    int type = 0;
    while (!TYPES[type].binding().isInstance(geometry)) {
      type++;
    }
    out.write(1); // Little-endian.
    out.writeInt(TYPES[type].code() + (hasZ ? 1000 : 0) + (hasM ? 2000 : 0));
    if (geometry instanceof Point && geometry.isEmpty()) {
      for (int i = 0; i < 2 + (hasZ ? 1 : 0) + (hasM ? 1 : 0); i++) {
        ordinate(Double.NaN);
      }
    } else if (geometry instanceof Point) {
      vertex(vertices(geometry), 0);
    } else if (geometry instanceof LineString) {
      line(vertices(geometry));
    } else if (geometry instanceof Polygon polygon) {
      int rings = polygon.isEmpty() ? 0 : 1 + polygon.getNumInteriorRing();
      out.writeInt(rings);
      for (int i = 0; i < rings; i++) {
        line(vertices(i == 0 ? polygon.getExteriorRing() : polygon.getInteriorRingN(i - 1)));
      }
    } else {
      out.writeInt(geometry.getNumGeometries());
      for (int i = 0; i < geometry.getNumGeometries(); i++) {
        write(geometry.getGeometryN(i));
      }
    }
  }

  private void line(CoordinateSequence vertices) {
    out.writeInt(vertices.size());
    for (int i = 0; i < vertices.size(); i++) {
      vertex(vertices, i);
    }
  }

  private void vertex(CoordinateSequence vertices, int i) {
    ordinate(swapsAxes ? vertices.getY(i) : vertices.getX(i));
    ordinate(swapsAxes ? vertices.getX(i) : vertices.getY(i));
    if (hasZ) {
      ordinate(vertices.hasZ() ? vertices.getZ(i) : Double.NaN);
    }
    if (hasM) {
      ordinate(vertices.hasM() ? vertices.getM(i) : Double.NaN);
    }
  }

  private void ordinate(double value) {
    out.writeLong(Double.doubleToRawLongBits(value));
  }
}
