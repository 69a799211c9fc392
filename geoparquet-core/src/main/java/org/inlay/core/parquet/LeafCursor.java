package org.inlay.core.parquet;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.inlay.core.cache.DataCache.Kind;
import org.inlay.core.memory.WorkingSet;
import org.jspecify.annotations.Nullable;

/**
 * Random access to the rows of a column chunk. A page is fetched only when one of its rows is asked
 * for, which is what keeps pages without a surviving row from being read. A page that the request
 * has no memory for is read in slices from the spill file. For one thread.
 */
public final class LeafCursor {
  /** A slice of a spilled page would be no smaller than this. */
  private static final int SMALL_PAGE = 8 << 10;

  /** A larger page is not decoded again while a spilled copy of it exists. */
  private static final int COSTLY_PAGE = 64 << 10;

  private final ColumnChunk chunk;
  private final WorkingSet.Pin pin;
  private @Nullable LargePageReader largePages;
  private @Nullable SpilledPageReader spilledPages;
  private @Nullable ColumnPage page;
  private @Nullable PhysicalValues values;
  private int firstRow;
  private int endRow;

  public LeafCursor(ColumnChunk chunk) {
    this.chunk = chunk;
    this.pin = chunk.memory().pin(this::release);
  }

  public ColumnChunk chunk() {
    return chunk;
  }

  /** For a column that does not repeat: the row's place in {@link #values()}, or -1 for null. */
  public int indexOf(int row) throws IOException {
    return pageOf(row).index(row - firstRow);
  }

  /** Moves to the page that holds the row. */
  public ColumnPage pageOf(int row) throws IOException {
    if (row < firstRow || row >= endRow) {
      load(row);
    }
    return requireNonNull(page);
  }

  /** The first row of the current page. */
  public int firstRow() {
    return firstRow;
  }

  /** The row after the current page's last. */
  public int endRow() {
    return endRow;
  }

  /** What the current page's indexes point into: its own values, or the chunk's dictionary. */
  public PhysicalValues values() {
    return requireNonNull(values);
  }

  public boolean isDictionaryPage() {
    return requireNonNull(page).values() == null;
  }

  private void load(int row) throws IOException {
    PageDirectory pages = chunk.pages();
    int number = pages.pageOf(row);
    int rows = pages.endRow(number) - pages.firstRow(number);
    page = null;
    values = null;
    endRow = 0;
    if (!holdsWhole(number)) {
      if (spilledPages == null) {
        largePages = null;
        chunk.releaseDictionary();
        spilledPages = new SpilledPageReader(chunk, pin);
      }
      SpilledPageReader.Rows some = spilledPages.holding(number, row);
      moveTo(some.page(), some.firstRow());
      return;
    }
    spilledPages = null;
    if (LargePageReader.isLarge(chunk, rows)) {
      largePages = largePages == null ? new LargePageReader(chunk) : largePages;
      ColumnPage found = largePages.holding(number, row);
      moveTo(found, found.rows() == rows ? pages.firstRow(number) : row);
    } else {
      largePages = null;
      moveTo(chunk.page(number), pages.firstRow(number));
    }
  }

  /** Reserves the memory for a whole page, unless it is better read from the spill file. */
  private boolean holdsWhole(int number) throws IOException {
    long bytes = chunk.decodedBytes(number);
    if (bytes <= SMALL_PAGE) {
      pin.resize(bytes, "reading it");
      return true;
    }
    boolean spilled =
        (spilledPages != null && spilledPages.isOn(number))
            || (bytes > COSTLY_PAGE
                && chunk.isCached(Kind.SPILLED_PAGE, number)
                && !chunk.isCached(Kind.PAGE, number));
    return !spilled && bytes <= chunk.largestPage() && pin.tryResize(bytes);
  }

  private void moveTo(ColumnPage rows, int first) throws IOException {
    if (rows.bytes() > pin.bytes()) {
      pin.resize(rows.bytes(), "a page");
    }
    page = rows;
    values = rows.values() == null ? chunk.dictionary() : rows.values();
    firstRow = first;
    endRow = first + rows.rows();
  }

  private void release() {
    page = null;
    values = null;
    endRow = 0;
    largePages = null;
    spilledPages = null;
    chunk.releaseDictionary();
  }
}
