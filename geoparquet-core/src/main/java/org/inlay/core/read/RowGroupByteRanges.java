package org.inlay.core.read;

import java.io.IOException;
import java.util.List;
import org.inlay.core.cache.DataCache.Kind;
import org.inlay.core.parquet.ChunkByteRanges;
import org.inlay.core.parquet.ColumnChunk;
import org.inlay.core.parquet.Field;
import org.inlay.core.parquet.PageDirectory;
import org.inlay.core.read.FileSidecar.Section;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.Column;
import org.inlay.core.schema.Covering;
import org.inlay.core.sidecar.Sidecar;
import org.inlay.core.storage.ReadPlan;

/** Adds to a {@link ReadPlan} the byte ranges that reading a row group's attributes will take. */
public record RowGroupByteRanges(RowGroupReader reader, ReadPlan plan) {
  /** Where an attribute's pages lie and what they hold, as far as indexes and the sidecar tell. */
  public void indexes(Attribute attribute) throws IOException {
    for (Field leaf : leaves(attribute)) {
      ChunkByteRanges ranges = rangesOf(leaf);
      if (ranges.chunk().hasOffsetIndex()) {
        ranges.pagePositions();
      } else if (!ranges.knowsPages()) {
        planSaved(Section.PAGE_DIRECTORY, leaf, 0);
      }
    }
    GeometryReader geometries = attribute.isGeometry() ? reader.geometries(attribute) : null;
    if (geometries != null
        && !geometries.chunk().isCached(Kind.PAGE_BOXES, 0)
        && !planSaved(Section.PAGE_EXTENTS, geometries.chunk().leaf(), 0)) {
      for (Field side : sides(geometries)) {
        if (rangesOf(side).chunk().hasOffsetIndex()) {
          rangesOf(side).pagePositions();
        }
      }
    }
  }

  /** Where an attribute's pages lie, even if that takes its whole chunks. */
  public void pagePositions(Attribute attribute) throws IOException {
    for (Field leaf : leaves(attribute)) {
      pagePositions(leaf);
    }
  }

  /** False if the chunk itself had to be planned. */
  private boolean pagePositions(Field leaf) throws IOException {
    ChunkByteRanges ranges = rangesOf(leaf);
    boolean indexed = ranges.chunk().hasOffsetIndex();
    if (ranges.knowsPages() || (!indexed && planSaved(Section.PAGE_DIRECTORY, leaf, 0))) {
      return true;
    }
    ranges.pagePositions();
    return indexed;
  }

  /** What {@link MembershipFilter} consults. */
  public void membership(Attribute attribute, boolean seeksValues) throws IOException {
    if (reader.column(attribute) instanceof FlatReader flat && pagePositions(flat.chunk().leaf())) {
      ChunkByteRanges ranges = new ChunkByteRanges(flat.chunk(), plan);
      if (MembershipFilter.readsDictionary(flat.chunk())) {
        ranges.dictionary();
      } else if (seeksValues) {
        ranges.bloomFilter();
      }
    }
  }

  public void values(Attribute attribute, int firstRow, int endRow) throws IOException {
    values(leaves(attribute), firstRow, endRow);
  }

  private void values(List<Field> leaves, int firstRow, int endRow) throws IOException {
    for (Field leaf : leaves) {
      if (pagePositions(leaf)) {
        rangesOf(leaf).rows(firstRow, endRow);
      }
    }
  }

  /** What {@link BoxReader} takes the boxes of rows from. */
  public void boxes(Attribute geometry, int firstRow, int endRow) throws IOException {
    GeometryReader geometries = reader.geometries(geometry);
    BoxReader boxes = reader.boxes(geometry);
    if (geometries == null || boxes == null) {
      return;
    }
    PageDirectory pages = geometries.pages();
    for (int row = firstRow; row < endRow; ) {
      int page = pages.pageOf(row);
      row = pages.endRow(page);
      if (!geometries.chunk().isCached(Kind.ROW_BOXES, page)
          && !planSaved(Section.ROW_BOXES, geometries.chunk().leaf(), page)) {
        List<Field> source = boxes.readsCovering(page) ? sides(geometries) : leaves(geometry);
        values(source, pages.firstRow(page), row);
      }
    }
  }

  /** The mean stored size of a row's value. */
  public double bytesPerRow(Attribute attribute) throws IOException {
    double bytes = 0;
    for (Field leaf : leaves(attribute)) {
      bytes += rangesOf(leaf).chunk().metadata().total_compressed_size;
    }
    return bytes / reader.rows();
  }

  private boolean planSaved(Section section, Field leaf, int page) {
    Sidecar sidecar = reader.file().foreignSidecar();
    return sidecar != null
        && sidecar.planEntry(
            section.key(reader.number(), leaf, page), plan, reader.file().source().io());
  }

  private List<Field> leaves(Attribute attribute) {
    Column column = reader.file().layout().column(attribute.name());
    return column == null ? List.of() : column.field().leaves();
  }

  private static List<Field> sides(GeometryReader geometries) {
    Covering covering = geometries.column().covering();
    return covering == null ? List.of() : covering.sides();
  }

  private ChunkByteRanges rangesOf(Field leaf) throws IOException {
    return new ChunkByteRanges(
        new ColumnChunk(reader.file().source(), reader.number(), leaf), plan);
  }
}
