package org.inlay.output.mvt;

import java.io.IOException;
import org.inlay.core.geometry.FlatGeometry;
import org.inlay.core.geometry.FlatGeometry.Kind;
import org.inlay.core.map.MapRows;
import org.jspecify.annotations.Nullable;

/**
 * A vector tile's rows, read straight from an Inlay dataset without building features.
 *
 * @param idColumn the position of the column that feature ids are made from, or -1 for row numbers
 */
public record StoredRows(MapRows<?> rows, int idColumn) implements TileRows {
  @Override
  public boolean next() throws IOException {
    return rows.next();
  }

  @Override
  public long id() throws IOException {
    return idColumn < 0 ? rows.id() : TileRows.idOf(rows.value(idColumn));
  }

  @Override
  public @Nullable Object value(int key) throws IOException {
    return rows.value(key);
  }

  @Override
  public FlatGeometry shape() throws IOException {
    return rows.shape();
  }

  @Override
  public @Nullable Kind tinyBox(double[] corners) {
    if (!rows.isTiny()) {
      return null;
    }
    corners[0] = rows.centerX() - rows.width() / 2;
    corners[1] = rows.centerY() - rows.height() / 2;
    corners[2] = corners[0] + rows.width();
    corners[3] = corners[1] + rows.height();
    return switch (rows.type().part()) {
      case POINT -> Kind.POINT;
      case LINESTRING -> Kind.LINE;
      case POLYGON -> Kind.SHELL;
      default -> null;
    };
  }

  @Override
  public void close() {
    rows.close();
  }
}
