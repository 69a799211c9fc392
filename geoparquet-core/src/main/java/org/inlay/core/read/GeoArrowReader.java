package org.inlay.core.read;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.inlay.core.geometry.GeometryType;
import org.inlay.core.geometry.Wkb;
import org.inlay.core.parquet.ColumnChunk;
import org.inlay.core.parquet.Field;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites GeoArrow's nested lists as WKB, row by row. A coordinate is a struct of x, y and perhaps
 * z and m or, from GDAL before GeoParquet 1.1, a list of them.
 */
final class GeoArrowReader {
  /** A byte order mark, a type, a count and four ordinates: the most that one step writes. */
  private static final int STEP_BYTES = 1 + 4 + 4 + 32;

  private final Field top;
  private final GeometryType type;
  private final NestedRow nested;

  /** The repeated field of each list, outermost first. */
  private final List<Field> lists = new ArrayList<>();

  private final Field coordinate;
  private final boolean interleaved;
  private ByteBuffer out = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);
  private int dimension;

  GeoArrowReader(ColumnChunk.Source source, int rowGroup, Field top, GeometryType type)
      throws IOException {
    this.top = top;
    this.type = type;
    nested = new NestedRow(source, rowGroup, top);
    Field field = top;
    while (field.isList() && lists.size() < depth(type)) {
      lists.add(field.children().get(0));
      field = field.listElement();
    }
    coordinate = field;
    interleaved = field.isList();
    dimension = interleaved ? 2 : field.leaves().size();
    if (lists.size() < depth(type) || dimension < 2 || dimension > 4) {
      throw source
          .parquet()
          .file()
          .fault("column " + top.path() + " is not nested as GeoArrow's " + type + " is");
    }
  }

  private static int depth(GeometryType type) {
    return switch (type) {
      case POINT -> 0;
      case LINESTRING, MULTIPOINT -> 1;
      case POLYGON, MULTILINESTRING -> 2;
      case MULTIPOLYGON, GEOMETRYCOLLECTION -> 3;
    };
  }

  /** Valid until the next call. */
  @Nullable Wkb wkb(int row) throws IOException {
    nested.moveTo(row);
    if (nested.skipIfAbsent(top)) {
      return null;
    }
    out.clear();
    geometry(type, 0);
    return new Wkb(out.array(), 0, out.position());
  }

  private void geometry(GeometryType kind, int level) {
    reserve();
    int typeAt = out.put((byte) 1).position();
    out.putInt(0);
    contents(kind, level);
    // An interleaved coordinate shows its dimension only once it has been read.
    boolean measured = coordinate.child("m") != null || dimension == 4;
    boolean elevated = dimension == 4 || (dimension == 3 && !measured);
    out.putInt(typeAt, kind.code() + (elevated ? 1000 : 0) + (measured ? 2000 : 0));
  }

  private void contents(GeometryType kind, int level) {
    reserve();
    if (level == lists.size()) {
      ordinates();
      return;
    }
    Field list = lists.get(level);
    int countAt = out.position();
    int count = 0;
    out.putInt(0);
    for (boolean more = !nested.skipIfAbsent(list); more; more = nested.continues(list), count++) {
      if (kind.part() == kind) {
        contents(kind, level + 1);
      } else {
        geometry(kind.part(), level + 1);
      }
    }
    out.putInt(countAt, count);
  }

  private void ordinates() {
    if (!interleaved) {
      coordinate.leaves().forEach(this::ordinate);
      return;
    }
    dimension = 0;
    do {
      ordinate(coordinate.leaves().get(0));
    } while (++dimension < 4 && nested.continues(coordinate.children().get(0)));
  }

  private void ordinate(Field leaf) {
    int index = nested.take(leaf);
    out.putDouble(index < 0 ? Double.NaN : nested.values(leaf).asDouble(index));
  }

  private void reserve() {
    if (out.remaining() < STEP_BYTES) {
      byte[] grown = Arrays.copyOf(out.array(), Math.multiplyExact(2, out.capacity()));
      out = ByteBuffer.wrap(grown).order(ByteOrder.LITTLE_ENDIAN).position(out.position());
    }
  }
}
