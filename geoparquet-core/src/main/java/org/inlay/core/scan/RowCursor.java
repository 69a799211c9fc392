package org.inlay.core.scan;

import java.io.Closeable;
import java.io.IOException;
import org.inlay.core.geometry.WkbReader;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/**
 * A cursor over the rows that a query returns. Values are fresh or immutable, so callers may keep
 * and change them.
 */
public interface RowCursor extends Closeable {
  boolean next() throws IOException;

  /** Moves past up to this many rows, and says how many there were. */
  default long skip(long count) throws IOException {
    long skipped = 0;
    while (skipped < count && next()) {
      skipped++;
    }
    return skipped;
  }

  /** The row's position in the dataset, from 1. */
  long id();

  /** By position among the attributes that were asked for. */
  @Nullable Object value(int column) throws IOException;

  /** The same for a geometry, decoded as the caller likes it. */
  @Nullable Geometry geometry(int column, WkbReader reader) throws IOException;
}
