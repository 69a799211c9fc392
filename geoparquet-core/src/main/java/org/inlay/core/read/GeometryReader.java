package org.inlay.core.read;

import java.io.IOException;
import org.inlay.core.DataException;
import org.inlay.core.geometry.Box;
import org.inlay.core.geometry.GeometryType;
import org.inlay.core.geometry.Wkb;
import org.inlay.core.geometry.WkbBounds;
import org.inlay.core.geometry.WkbReader;
import org.inlay.core.memory.WorkingSet;
import org.inlay.core.parquet.ColumnChunk;
import org.inlay.core.parquet.LeafCursor;
import org.inlay.core.parquet.PageDirectory;
import org.inlay.core.parquet.PhysicalValues;
import org.inlay.core.schema.Column;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/** The geometries of one column of one row group. For one thread. */
public final class GeometryReader implements ColumnReader {
  /** Decoding, reprojecting and clipping a geometry take about this many times its WKB. */
  private static final int COPIES = 6;

  private final WorkingSet.Pin decoded;
  private final int rowGroup;
  private final Column.Geometries column;

  /** On the WKB, or on the first of GeoArrow's leaves. */
  private final LeafCursor cursor;

  private final @Nullable GeoArrowReader arrow;
  private final @Nullable GeometryType layerType;
  private final WkbBounds bounds = new WkbBounds();
  private @Nullable WkbReader plainReader;

  public GeometryReader(ColumnChunk.Source file, int rowGroup, Column.Geometries column)
      throws IOException {
    this(file, rowGroup, column, null);
  }

  /** Clients rely on a layer's type, where it has just one, so each geometry is held to it. */
  GeometryReader(
      ColumnChunk.Source file,
      int rowGroup,
      Column.Geometries column,
      @Nullable GeometryType layerType)
      throws IOException {
    this.decoded = file.memory().pin(() -> {});
    this.layerType = layerType;
    this.rowGroup = rowGroup;
    this.column = column;
    this.cursor = new LeafCursor(new ColumnChunk(file, rowGroup, column.field().leaves().get(0)));
    this.arrow =
        column.arrowType() == null
            ? null
            : new GeoArrowReader(file, rowGroup, column.field(), column.arrowType());
  }

  public Column.Geometries column() {
    return column;
  }

  public ColumnChunk chunk() {
    return cursor.chunk();
  }

  public PageDirectory pages() throws IOException {
    return chunk().pages();
  }

  /** Valid until another row is read. */
  public @Nullable Wkb wkb(int row) throws IOException {
    return reserveFor(row, 1);
  }

  public @Nullable Geometry read(int row, WkbReader reader) throws IOException {
    Wkb wkb = reserveFor(row, reader.expansion());
    return wkb == null ? null : decode(wkb, row, reader);
  }

  /** As {@link ColumnReader#fill}, with the caller's kind of geometry. */
  public int fill(int[] rows, int count, @Nullable Object[][] table, int column, WkbReader reader)
      throws IOException {
    int filled = 0;
    for (long bytes = 0; filled < count && bytes < BATCH_BYTES; filled++) {
      Wkb wkb = reserveFor(rows[filled], reader.expansion());
      if (wkb != null) {
        table[filled][column] = decode(wkb, rows[filled], reader);
        bytes += wkb.length();
      }
    }
    return filled;
  }

  private Geometry decode(Wkb wkb, int row, WkbReader reader) throws IOException {
    try {
      Geometry geometry = reader.read(wkb);
      if (layerType == null || layerType.binding().isInstance(geometry)) {
        return geometry;
      }
      String remedy = "which the metadata does not declare; `inlay index` finds the true types";
      throw fault(row, "is a " + geometry.getGeometryType() + ", " + remedy, null);
    } catch (IllegalArgumentException e) {
      throw malformed(row, e);
    }
  }

  private @Nullable Wkb stored(int row) throws IOException {
    if (arrow != null) {
      return arrow.wkb(row);
    }
    int index = cursor.indexOf(row);
    PhysicalValues values = cursor.values();
    return index < 0 || values.length(index) == 0
        ? null
        : new Wkb(values.data(), values.starts()[index], values.ends()[index]);
  }

  /** Reads a row, and if it is large reserves room until the next for what will be made of it. */
  private @Nullable Wkb reserveFor(int row, int expansion) throws IOException {
    Wkb wkb = stored(row);
    if (wkb != null && (wkb.length() > BATCH_BYTES || decoded.bytes() > 0)) {
      reserve(wkb.length() > BATCH_BYTES ? wkb.length() : 0, expansion, row);
    }
    return wkb;
  }

  private void reserve(long size, int expansion, int row) throws IOException {
    long position = chunk().parquet().firstRow(rowGroup) + row + 1;
    String file = chunk().parquet().file().info().name();
    decoded.resizeBetween(
        expansion * size, COPIES * size, "the geometry in row " + position + " of " + file);
  }

  /** Valid until another row is measured. */
  public @Nullable WkbBounds measure(int row) throws IOException {
    Wkb wkb = stored(row);
    try {
      return wkb == null ? null : bounds.measure(wkb);
    } catch (IllegalArgumentException e) {
      throw malformed(row, e);
    }
  }

  /** The exact box; empty for a null or empty geometry. */
  public Box envelope(int row) throws IOException {
    WkbBounds measured = measure(row);
    return measured == null ? Box.EMPTY : measured.box();
  }

  /**
   * Whether a row's exact box must meet the window, judging by its box of floats. That spares
   * reading a large geometry. A foreign covering may be looser than rounding explains.
   */
  public boolean surelyMeets(Box rounded, Box window) {
    return (column.covering() == null || column.hasExactBoxes())
        && Math.nextUp((float) rounded.minX()) <= window.maxX()
        && Math.nextDown((float) rounded.maxX()) >= window.minX()
        && Math.nextUp((float) rounded.minY()) <= window.maxY()
        && Math.nextDown((float) rounded.maxY()) >= window.minY();
  }

  @Override
  public @Nullable Object get(int row) throws IOException {
    if (plainReader == null) {
      plainReader = new WkbReader();
    }
    return read(row, plainReader);
  }

  @Override
  public boolean isNull(int row) throws IOException {
    return stored(row) == null;
  }

  public DataException fault(int row, String fault, @Nullable Throwable cause) {
    long position = chunk().parquet().firstRow(rowGroup) + row + 1;
    return new DataException(
        chunk().parquet().file().location(),
        "row " + position + " of column " + column.field().path() + " " + fault,
        cause);
  }

  private DataException malformed(int row, IllegalArgumentException cause) {
    return fault(row, "is not valid WKB: " + cause.getMessage(), cause);
  }
}
