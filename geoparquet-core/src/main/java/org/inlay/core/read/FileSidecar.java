package org.inlay.core.read;

import java.nio.ByteBuffer;
import java.util.List;
import org.inlay.core.geometry.Box;
import org.inlay.core.parquet.Field;

/** The keys and encodings of what the sidecar of one data file holds. */
public final class FileSidecar {
  private static final int EXTENT_BYTES = 33;

  private FileSidecar() {}

  /** What an entry holds. The codes are part of the format. */
  public enum Section {
    /** For a column chunk without an offset index. */
    PAGE_DIRECTORY(1),
    /** One extent for each row group of the file. */
    ROW_GROUP_EXTENTS(2),
    /** One extent for each page of a row group. */
    PAGE_EXTENTS(3),
    /** Four floats for each row of a page, where the file has no sound covering. */
    ROW_BOXES(4),
    /**
     * The segment, level and box of each thinned block; then, if known, a size that no row reaches.
     */
    THINNED_DIRECTORY(5),
    THINNED_BLOCK(6),
    /** The geometries of a page at one tolerance. */
    SIMPLIFIED_PAGE(7);

    private final long code;

    Section(long code) {
      this.code = code;
    }

    public long key(int rowGroup, Field leaf, int page) {
      if (rowGroup >= 1 << 19 || leaf.column() >= 1 << 16 || page >= 1 << 24) {
        throw new IllegalArgumentException("too many row groups, columns or pages for a sidecar");
      }
      return key((long) rowGroup << 40 | (long) leaf.column() << 24 | page);
    }

    public long key(long number) {
      return code << 59 | number;
    }
  }

  public static byte[] encodeExtents(List<Extent> extents) {
    ByteBuffer bytes = ByteBuffer.allocate(EXTENT_BYTES * extents.size());
    for (Extent extent : extents) {
      Box box = extent.box();
      bytes.putDouble(box.minX()).putDouble(box.minY()).putDouble(box.maxX()).putDouble(box.maxY());
      bytes.put((byte) (extent.complete() ? 1 : 0));
    }
    return bytes.array();
  }

  /** Saved extents were measured from the geometries, so they are exact. */
  static Extent[] decodeExtents(ByteBuffer bytes) {
    Extent[] extents = new Extent[bytes.remaining() / EXTENT_BYTES];
    for (int i = 0; i < extents.length; i++) {
      Box box = new Box(bytes.getDouble(), bytes.getDouble(), bytes.getDouble(), bytes.getDouble());
      extents[i] = new Extent(box, bytes.get() != 0, true);
    }
    return extents;
  }

  public static byte[] encodeBoxes(float[] boxes) {
    ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * boxes.length);
    bytes.asFloatBuffer().put(boxes);
    return bytes.array();
  }

  static float[] decodeBoxes(ByteBuffer bytes) {
    float[] boxes = new float[bytes.remaining() / Float.BYTES];
    bytes.asFloatBuffer().get(boxes);
    return boxes;
  }
}
