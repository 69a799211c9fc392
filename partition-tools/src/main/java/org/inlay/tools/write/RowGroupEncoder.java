package org.inlay.tools.write;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.inlay.core.geometry.Box;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * Turns packed rows (see {@link Leaf}) into row groups, and derives their covering.
 *
 * <p>The geometry and the covering are cut into pages at the same rows, so that the covering's page
 * index gives a box for each page of geometries. Other columns end their pages only at those rows.
 * For one thread.
 */
public final class RowGroupEncoder implements AutoCloseable {
  /** What the covering adds to each row. */
  public static final int COVERING_BYTES = 4 * Float.BYTES;

  /** Pages hold fewer rows when their values are, on average, larger than these. */
  private static final int GEOMETRY_BYTES = 256;

  private static final int ATTRIBUTE_BYTES = 32;

  /** Small attributes compress badly in pages as short as the geometry's. */
  private static final int GEOMETRY_PAGES_PER_ATTRIBUTE_PAGE = 4;

  /** Of all columns together: rows with huge attributes end a page however few they are. */
  private static final int MAX_PAGE_BYTES = 4 * 1024 * 1024;

  private final FileLayout layout;
  private final int pageRows;
  private final PageCompressor attributePages = new PageCompressor(false);
  private final PageCompressor spatialPages;

  /** By column path, in the order of the file. */
  private final Map<List<String>, ColumnEncoder> columns = new LinkedHashMap<>();

  private final Cell[] cells;
  private final ColumnEncoder geometry;
  private final ColumnEncoder[] covering;
  private final PackedGeometry shape = new PackedGeometry();
  private int rows;
  private long pageBytes;

  /** A column of the packed row, which has no encoder if the file leaves it out. */
  private static final class Cell {
    final Leaf leaf;
    final @Nullable ColumnEncoder encoder;
    @Nullable GeometrySummary geometries;

    Cell(Leaf leaf, @Nullable ColumnEncoder encoder, boolean isGeometry) {
      this.leaf = leaf;
      this.encoder = encoder;
      this.geometries = isGeometry ? new GeometrySummary() : null;
    }
  }

  public RowGroupEncoder(FileLayout layout) {
    this.layout = layout;
    this.pageRows = layout.pages().rows();
    this.spatialPages = new PageCompressor(layout.pages().quick());
    TableSchema schema = layout.schema();
    SchemaNode coveringField = layout.covering();
    for (SchemaNode field : layout.fields()) {
      boolean isGeometry = schema.geometry(field.name()).isPresent();
      boolean isAttribute = !isGeometry && !field.name().equals(coveringField.name());
      PageCompressor compressor = isAttribute ? attributePages : spatialPages;
      for (Leaf leaf : Leaf.allOf(field)) {
        ValueOrder order = isGeometry ? ValueOrder.UNDEFINED : ValueOrder.of(leaf.element());
        columns.put(leaf.path(), new ColumnEncoder(leaf, order, isAttribute, compressor));
      }
    }
    cells =
        schema.rowLayout().stream()
            .map(
                leaf ->
                    new Cell(
                        leaf,
                        columns.get(leaf.path()),
                        schema.geometry(leaf.fieldName()).isPresent()))
            .toArray(Cell[]::new);
    geometry = Objects.requireNonNull(cells[0].encoder);
    covering =
        Leaf.allOf(coveringField).stream()
            .map(leaf -> columns.get(leaf.path()))
            .toArray(ColumnEncoder[]::new);
  }

  public int rows() {
    return rows;
  }

  /** Adds the row that starts at {@code start}. */
  public void add(byte[] row, int start) throws IOException {
    int at = start;
    for (Cell cell : cells) {
      if (cell.geometries != null) {
        measure(cell.geometries, row, at);
        if (at == start) {
          addCovering();
        }
      }
      at = cell.encoder == null ? cell.leaf.cellEnd(row, at) : cell.encoder.add(row, at);
    }
    rows++;
    pageBytes += at - start;
    if (rows - geometry.firstRowOfPage() == pageRows
        || geometry.pageBytes() >= pageRows * GEOMETRY_BYTES
        || pageBytes >= MAX_PAGE_BYTES) {
      endPages();
    }
  }

  private void measure(GeometrySummary summary, byte[] row, int cell) {
    if (shape.moveTo(row, cell)) {
      summary.add(shape.isoTypeCode(), shape.box());
    }
  }

  private void addCovering() {
    Envelope box = shape.box();
    if (box.isNull()) {
      for (ColumnEncoder member : covering) {
        member.addNull();
      }
    } else {
      covering[0].addFloat(Box.floatBelow(box.getMinX()));
      covering[1].addFloat(Box.floatBelow(box.getMinY()));
      covering[2].addFloat(Box.floatAbove(box.getMaxX()));
      covering[3].addFloat(Box.floatAbove(box.getMaxY()));
    }
  }

  private void endPages() throws IOException {
    pageBytes = 0;
    geometry.endPage(rows);
    for (ColumnEncoder member : covering) {
      member.endPage(rows);
    }
    for (ColumnEncoder column : columns.values()) {
      if (column.pageBytes() >= pageRows * ATTRIBUTE_BYTES
          || rows - column.firstRowOfPage() >= pageRows * GEOMETRY_PAGES_PER_ATTRIBUTE_PAGE) {
        column.endPage(rows);
      }
    }
  }

  /** Returns the rows added since the last call, of which there must be some. */
  public EncodedRowGroup finish() throws IOException {
    Map<String, GeometrySummary> summaries = new HashMap<>();
    for (Cell cell : cells) {
      if (cell.geometries != null) {
        summaries.put(cell.leaf.fieldName(), cell.geometries);
        cell.geometries = new GeometrySummary();
      }
    }
    List<EncodedChunk> chunks = new ArrayList<>();
    for (Map.Entry<List<String>, ColumnEncoder> column : columns.entrySet()) {
      EncodedChunk chunk = column.getValue().finish(rows);
      String name = column.getKey().get(0);
      GeometrySummary summary = summaries.get(name);
      if (summary != null && layout.version() == GeoParquetVersion.V2_0) {
        boolean planar = layout.schema().geometry(name).orElseThrow().edges().equals("planar");
        chunk.metadata().setGeospatial_statistics(summary.statistics(planar));
      }
      chunks.add(chunk);
    }
    EncodedRowGroup group = new EncodedRowGroup(rows, chunks, summaries);
    rows = 0;
    pageBytes = 0;
    return group;
  }

  @Override
  public void close() {
    attributePages.close();
    spatialPages.close();
  }
}
