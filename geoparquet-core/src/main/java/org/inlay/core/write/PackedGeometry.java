package org.inlay.core.write;

import org.inlay.core.geometry.Box;
import org.inlay.core.geometry.IsoWkb;
import org.inlay.core.geometry.Wkb;
import org.inlay.core.geometry.WkbBounds;
import org.inlay.core.geometry.WkbReader;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

/** Writes and reads the geometry of a packed row (see {@link PackedColumn}). For one thread. */
public class PackedGeometry {
  private static final int VERTEX_BYTES = 16;
  private static final int HEADER_BYTES = 5;

  private final WkbBounds bounds = new WkbBounds();
  private final WkbReader reader = new WkbReader();
  private final Envelope box = new Envelope();
  private byte[] row = {};
  private int from;
  private int to;

  /** The largest that the cell of a geometry can be. */
  public static long mostBytes(@Nullable Wkb wkb) {
    return wkb == null ? 1 : 1L + Integer.BYTES + wkb.length();
  }

  /** Appends the cell of a geometry. Extended WKB becomes ISO WKB. */
  public static void pack(@Nullable Wkb wkb, ByteBuilder row) {
    if (wkb == null) {
      row.write(0);
      return;
    }
    Wkb iso = IsoWkb.of(wkb);
    int cell = row.extend(1 + Integer.BYTES + iso.length());
    byte[] bytes = row.array();
    bytes[cell] = 1;
    ByteBuilder.setInt(bytes, cell + 1, iso.length());
    System.arraycopy(iso.bytes(), iso.start(), bytes, cell + 1 + Integer.BYTES, iso.length());
  }

  /**
   * Looks at a cell, and returns false if it is null.
   *
   * @throws IllegalArgumentException if it is not valid WKB
   */
  public boolean moveTo(byte[] row, int cell) {
    box.setToNull();
    if (row[cell] == 0) {
      return false;
    }
    this.row = row;
    from = cell + 1 + Integer.BYTES;
    to = from + ByteBuilder.intAt(row, cell + 1);
    if (!measurePlain() && !bounds.measure(new Wkb(row, from, to)).isEmpty()) {
      Box measured = bounds.box();
      box.init(measured.minX(), measured.maxX(), measured.minY(), measured.maxY());
    }
    return true;
  }

  /**
   * A shortcut for most rows of most datasets: a little-endian 2D point, line, or polygon with no
   * hole.
   */
  private boolean measurePlain() {
    int type =
        to - from >= HEADER_BYTES + VERTEX_BYTES && row[from] == 1
            ? ByteBuilder.intAt(row, from + 1)
            : 0;
    if (type < 1 || type > 3 || (type == 3 && ByteBuilder.intAt(row, from + HEADER_BYTES) != 1)) {
      return false;
    }
    // A line's vertices follow one count, and a polygon's two.
    int first = from + HEADER_BYTES + (type - 1) * Integer.BYTES;
    long vertices = type == 1 ? 1 : ByteBuilder.intAt(row, first - Integer.BYTES);
    if (to - first != VERTEX_BYTES * vertices) {
      return false;
    }
    double minX = Double.POSITIVE_INFINITY;
    double minY = Double.POSITIVE_INFINITY;
    double maxX = Double.NEGATIVE_INFINITY;
    double maxY = Double.NEGATIVE_INFINITY;
    for (int at = first; at < to; at += VERTEX_BYTES) {
      double x = Double.longBitsToDouble(ByteBuilder.longAt(row, at));
      double y = Double.longBitsToDouble(ByteBuilder.longAt(row, at + Double.BYTES));
      minX = Math.min(minX, x);
      minY = Math.min(minY, y);
      maxX = Math.max(maxX, x);
      maxY = Math.max(maxY, y);
    }
    boolean numbers = minX <= maxX && minY <= maxY; // false after any NaN
    if (numbers) {
      box.init(minX, maxX, minY, maxY);
    }
    return numbers;
  }

  /** Null, in JTS's sense, if the geometry is null or empty. */
  public Envelope box() {
    return box;
  }

  public int wkbLength() {
    return to - from;
  }

  public Geometry toGeometry() {
    return reader.read(new Wkb(row, from, to));
  }

  int isoTypeCode() {
    int code = ByteBuilder.intAt(row, from + 1);
    return row[from] == 0 ? Integer.reverseBytes(code) : code;
  }
}
