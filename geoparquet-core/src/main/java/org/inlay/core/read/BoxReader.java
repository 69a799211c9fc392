package org.inlay.core.read;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.inlay.core.cache.DataCache;
import org.inlay.core.cache.DataCache.Kind;
import org.inlay.core.geometry.Box;
import org.inlay.core.geometry.BoxTree;
import org.inlay.core.memory.WorkingSet;
import org.inlay.core.parquet.PageDirectory;
import org.inlay.core.schema.Covering;
import org.jspecify.annotations.Nullable;

/**
 * The boxes of one geometry column of one row group, by page and by row. They come from the sidecar
 * or the file's own statistics and covering, and what those lack is learned from the geometries on
 * first use and kept in the cache. For one thread.
 */
public final class BoxReader {
  /** Below this, a geometry page that is needed anyway is cheaper than four covering pages. */
  private static final int SMALL_GEOMETRY_BYTES = 512;

  /** A page of this many rows is large: Inlay's own have a few hundred. */
  public static final int MANY_ROWS = 4096;

  /** A row's four floats, and its share of the tree and of the sort that builds that. */
  private static final int ROW_BYTES = 48;

  private final WorkingSet.Pin pin;
  private final OpenFile file;
  private final int rowGroup;
  private final GeometryReader geometries;
  private final Extent fileExtent;
  private @Nullable PageBoxes pageBoxes;
  private @Nullable CoveringReader covering;
  private @Nullable BoxTree rows;
  private int firstRow;
  private int endRow;

  /** The tree holds what was known at first; an extent is replaced when a better one is learned. */
  private record PageBoxes(BoxTree tree, AtomicReferenceArray<Extent> extents)
      implements DataCache.Weighed {
    @Override
    public long bytes() {
      return tree.bytes() + 80L * tree.size();
    }
  }

  BoxReader(OpenFile file, int rowGroup, GeometryReader geometries, Extent fileExtent) {
    this.pin = file.source().memory().pin(() -> rows = null);
    this.file = file;
    this.rowGroup = rowGroup;
    this.geometries = geometries;
    this.fileExtent = fileExtent;
  }

  public PageDirectory pages() throws IOException {
    return geometries.pages();
  }

  /** The pages that may hold a geometry in any of the windows, in order. */
  public int[] pagesIn(List<Box> windows) throws IOException {
    return pageBoxes().tree.search(windows);
  }

  public Extent extent(int page) throws IOException {
    return pageBoxes().extents.get(page).within(fileExtent);
  }

  /** The rows of a range whose boxes meet any of the windows, in order. */
  public int[] rowsIn(List<Box> windows, int first, int end) throws IOException {
    int[] found = {};
    for (int row = first; row < end; row = endRow) {
      int[] hits = treeOf(row).search(windows);
      int count = found.length;
      found = count == 0 ? hits : Arrays.copyOf(found, count + hits.length);
      for (int hit : hits) {
        if (firstRow + hit >= first && firstRow + hit < end) {
          found[count++] = firstRow + hit;
        }
      }
      found = count == found.length ? found : Arrays.copyOf(found, count);
    }
    return found;
  }

  /** Whether the boxes of a row's page are in neither the cache nor a sidecar. */
  public boolean mustMeasure(int row) throws IOException {
    return file.foreignSidecar() == null
        && !geometries.chunk().isCached(Kind.ROW_BOXES, pages().pageOf(row));
  }

  /** Holds the row's geometry, and is empty exactly when that is null or empty. */
  public Box box(int row) throws IOException {
    BoxTree tree = treeOf(row);
    return tree.box(row - firstRow);
  }

  /** Copies the boxes of a range of rows into a packed array, from a position on. */
  public void copy(int first, int end, float[] boxes, int position) throws IOException {
    for (int row = first; row < end; row = endRow) {
      float[] page = treeOf(row).boxes();
      int count = Math.min(end, endRow) - row;
      System.arraycopy(page, 4 * (row - firstRow), boxes, 4 * (position + row - first), 4 * count);
    }
  }

  private PageBoxes pageBoxes() throws IOException {
    if (pageBoxes == null) {
      pageBoxes = geometries.chunk().cached(Kind.PAGE_BOXES, 0, this::findPageBoxes);
    }
    return pageBoxes;
  }

  private PageBoxes findPageBoxes() throws IOException {
    ByteBuffer saved = saved(FileSidecar.Section.PAGE_EXTENTS, 0);
    Extent[] extents =
        saved != null
            ? FileSidecar.decodeExtents(saved)
            : new GeometryStatistics(file.layout().parquet(), geometries.column())
                .ofPages(file.source(), rowGroup, pages());
    float[] boxes = new float[4 * extents.length];
    for (int page = 0; page < extents.length; page++) {
      extents[page].box().store(boxes, page);
    }
    return new PageBoxes(new BoxTree(boxes), new AtomicReferenceArray<>(extents));
  }

  private BoxTree treeOf(int row) throws IOException {
    if (rows == null || row < firstRow || row >= endRow) {
      int page = pages().pageOf(row);
      firstRow = pages().firstRow(page);
      endRow = pages().endRow(page);
      reserveBoxes(page);
      rows = geometries.chunk().cached(Kind.ROW_BOXES, page, () -> findRowBoxes(page));
      reserveBoxes(page);
    }
    return rows;
  }

  /** Boxes that are in the cache are paid for there, and only a search's result is added. */
  private void reserveBoxes(int page) throws IOException {
    long count = (long) endRow - firstRow;
    if (count >= MANY_ROWS) {
      boolean cached = geometries.chunk().isCached(Kind.ROW_BOXES, page);
      pin.resize(count * (cached ? Integer.BYTES : ROW_BYTES), "the boxes of a page");
    }
  }

  private BoxTree findRowBoxes(int page) throws IOException {
    ByteBuffer saved = saved(FileSidecar.Section.ROW_BOXES, page);
    if (saved != null) {
      return new BoxTree(FileSidecar.decodeBoxes(saved));
    }
    float[] boxes = new float[4 * (endRow - firstRow)];
    CoveringReader claims = coveringWorthReading(page);
    if (claims != null && geometries.column().hasExactBoxes()) {
      claims.copy(firstRow, boxes);
      return new BoxTree(boxes);
    }
    boolean complete = true;
    for (int row = firstRow; row < endRow; row++) {
      Box claimed = claims == null ? null : claims.box(row);
      Box box = claimed == null ? measure(row) : claimed;
      box.store(boxes, row - firstRow);
      complete &= !box.isEmpty();
    }
    BoxTree tree = new BoxTree(boxes);
    if (!geometries.column().hasExactBoxes()) {
      pageBoxes().extents.set(page, new Extent(tree.bounds(), complete, false));
    }
    return tree;
  }

  private Box measure(int row) throws IOException {
    Box box = geometries.envelope(row);
    Box promised = fileExtent.box();
    if (!promised.contains(box) && !promised.wraps()) {
      throw geometries.fault(
          row, "lies outside the box stated for the file; `inlay index` computes true boxes", null);
    }
    return box;
  }

  boolean readsCovering(int page) throws IOException {
    int bytesPerRow = pages().length(page) / (pages().endRow(page) - pages().firstRow(page));
    return geometries.column().covering() != null
        && (!file.readsGeometry() || bytesPerRow >= SMALL_GEOMETRY_BYTES);
  }

  private @Nullable CoveringReader coveringWorthReading(int page) throws IOException {
    Covering columns = geometries.column().covering();
    if (columns == null || !readsCovering(page)) {
      return null;
    }
    if (covering == null) {
      covering = new CoveringReader(file.source(), rowGroup, geometries.column(), columns);
    }
    return covering;
  }

  private @Nullable ByteBuffer saved(FileSidecar.Section section, int page) {
    return file.saved(section, rowGroup, geometries.chunk().leaf(), page);
  }
}
