package org.inlay.core.geometry;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Rewrites the extended WKB of PostGIS and JTS, which GeoParquet does not allow, as ISO WKB. */
public final class IsoWkb {
  /** For Z, M and an SRID, in the highest byte of the type. */
  private static final int EXTENDED_FLAGS = 0xE0;

  private final WkbInput in = new WkbInput();
  private final ByteBuffer out;

  private IsoWkb(Wkb wkb, ByteOrder order) {
    in.reset(wkb);
    out = ByteBuffer.allocate(wkb.length()).order(order);
  }

  /** WKB that is not extended is returned as it is, unchecked. */
  public static Wkb of(Wkb wkb) {
    if (wkb.length() <= Integer.BYTES) {
      return wkb;
    }
    boolean bigEndian = wkb.bytes()[wkb.start()] == 0;
    if ((wkb.bytes()[wkb.start() + (bigEndian ? 1 : Integer.BYTES)] & EXTENDED_FLAGS) == 0) {
      return wkb;
    }
    IsoWkb iso = new IsoWkb(wkb, bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    iso.copyGeometry(0);
    return new Wkb(iso.out.array(), 0, iso.out.position());
  }

  private void copyGeometry(int depth) {
    GeometryType type = in.header(depth);
    out.put((byte) (out.order() == ByteOrder.BIG_ENDIAN ? 0 : 1));
    // Z adds 1000 to the type's code, and M 2000.
    out.putInt(type.code() + 1000 * (in.dimension() - 2 + in.measures()));
    if (type == GeometryType.POINT || type == GeometryType.LINESTRING) {
      copyVertices(type == GeometryType.POINT ? 1 : copied(in.vertexCount()));
      return;
    }
    for (int parts = copied(in.partCount()); parts > 0; parts--) {
      if (type == GeometryType.POLYGON) {
        copyVertices(copied(in.vertexCount()));
      } else {
        copyGeometry(depth + 1);
      }
    }
  }

  private int copied(int count) {
    out.putInt(count);
    return count;
  }

  private void copyVertices(int count) {
    int first = in.vertices(count);
    for (int i = 0; i < count * in.dimension(); i++) {
      out.putDouble(in.ordinate(first + Double.BYTES * i));
    }
  }
}
