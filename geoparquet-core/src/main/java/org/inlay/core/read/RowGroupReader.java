package org.inlay.core.read;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.inlay.core.cache.DataCache.Kind;
import org.inlay.core.parquet.ColumnChunk;
import org.inlay.core.parquet.PageDirectory;
import org.inlay.core.read.ColumnStatistics.PageRanges;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.Column;
import org.jspecify.annotations.Nullable;

/**
 * One row group in the terms of the dataset's attributes: a hive key is a constant, and a column
 * that the file lacks is null. Nothing is read until it is asked for. For one thread.
 */
public final class RowGroupReader {
  private final OpenFile file;
  private final int rowGroup;
  private final Map<String, ColumnReader> readers = new HashMap<>();
  private final Map<String, BoxReader> boxReaders = new HashMap<>();
  private final Map<String, PageRanges> pageRanges = new HashMap<>();
  private final Map<Object, Object> memos = new HashMap<>();

  RowGroupReader(OpenFile file, int rowGroup) {
    this.file = file;
    this.rowGroup = rowGroup;
  }

  public OpenFile file() {
    return file;
  }

  public int number() {
    return rowGroup;
  }

  public int rows() {
    return file.layout().parquet().rows(rowGroup);
  }

  public long firstId() {
    return file.file().entry().firstId() + file.layout().parquet().firstRow(rowGroup);
  }

  public ColumnReader column(Attribute attribute) throws IOException {
    ColumnReader reader = readers.get(attribute.name());
    if (reader == null) {
      reader = open(attribute);
      readers.put(attribute.name(), reader);
    }
    return reader;
  }

  private ColumnReader open(Attribute attribute) throws IOException {
    Column column = file.layout().column(attribute.name());
    if (column instanceof Column.Geometries geometries) {
      return new GeometryReader(
          file.source(), rowGroup, geometries, attribute.geometryInfo().onlyType());
    }
    if (column instanceof Column.Flat flat) {
      ColumnChunk chunk = new ColumnChunk(file.source(), rowGroup, flat.field());
      return new FlatReader(chunk, flat.scalar(), attribute.type());
    }
    return column == null
        ? ColumnReader.constant(file.file().keys().get(attribute.name()))
        : new JsonReader(file.source(), rowGroup, column.field());
  }

  /** What an owner keeps from page to page of this row group. */
  @SuppressWarnings("unchecked") // An owner always keeps the same class.
  public <T> T memo(Object owner, Supplier<T> initial) {
    return (T) memos.computeIfAbsent(owner, unused -> initial.get());
  }

  public void forgetMemos() {
    memos.clear();
  }

  /** Null where the file lacks the column. */
  public @Nullable GeometryReader geometries(Attribute geometry) throws IOException {
    return column(geometry) instanceof GeometryReader reader ? reader : null;
  }

  /** Null where the file lacks the column. */
  public @Nullable BoxReader boxes(Attribute geometry) throws IOException {
    BoxReader boxes = boxReaders.get(geometry.name());
    if (boxes == null && column(geometry) instanceof GeometryReader geometries) {
      boxes = new BoxReader(file, rowGroup, geometries, file.file().extent(geometry));
      boxReaders.put(geometry.name(), boxes);
    }
    return boxes;
  }

  /** The attribute's pages, where something is or can come to be known about each. */
  public @Nullable PageDirectory describedPages(Attribute attribute) throws IOException {
    ColumnReader reader = column(attribute);
    if (reader instanceof GeometryReader geometries) {
      return geometries.pages();
    }
    return reader instanceof FlatReader flat && flat.chunk().hasColumnIndex()
        ? flat.chunk().pages()
        : null;
  }

  public Extent extent(Attribute geometry) {
    return file.extent(geometry, rowGroup);
  }

  public Extent extent(Attribute geometry, int firstRow, int endRow) throws IOException {
    BoxReader boxes = boxes(geometry);
    if (boxes == null) {
      return Extent.NONE;
    }
    PageDirectory pages = boxes.pages();
    int page = pages.pageOf(firstRow);
    if (pages.firstRow(page) == firstRow && pages.endRow(page) == endRow) {
      return boxes.extent(page);
    }
    Extent outer = endRow <= pages.endRow(page) ? boxes.extent(page) : extent(geometry);
    return new Extent(outer.box(), outer.complete(), false);
  }

  public ValueRange range(Attribute attribute) {
    if (attribute.isGeometry()) {
      return extent(attribute).nullness();
    }
    return file.file().keys().containsKey(attribute.name())
        ? file.file().range(attribute)
        : refine(attribute, file.layout().range(attribute.name(), rowGroup));
  }

  public ValueRange range(Attribute attribute, int firstRow, int endRow) throws IOException {
    PageRanges ranges = pageRanges.get(attribute.name());
    if (ranges == null) {
      if (!(column(attribute) instanceof FlatReader flat && flat.chunk().hasColumnIndex())) {
        return endRow - firstRow == rows() ? range(attribute) : range(attribute).inexact();
      }
      ColumnChunk chunk = flat.chunk();
      var statistics = new ColumnStatistics(chunk.parquet(), chunk.leaf(), flat.scalar());
      ranges = chunk.cached(Kind.PAGE_RANGES, 0, () -> statistics.ofPages(chunk));
      pageRanges.put(attribute.name(), ranges);
    }
    return refine(attribute, ranges.of(firstRow, endRow));
  }

  /** Parquet's statistics leave NaN out, but the index may know that the file has none. */
  private ValueRange refine(Attribute attribute, ValueRange range) {
    ValueRange widened = range.as(attribute.type());
    return widened.nans() && !file.file().range(attribute).nans() ? widened.withoutNans() : widened;
  }

  /** The means to rule values out that ranges cannot; null where the column has none. */
  public @Nullable MembershipFilter membership(Attribute attribute) throws IOException {
    return column(attribute) instanceof FlatReader flat ? new MembershipFilter(flat) : null;
  }
}
