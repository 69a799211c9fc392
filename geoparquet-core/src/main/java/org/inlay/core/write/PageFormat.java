package org.inlay.core.write;

/**
 * The size and compression of the pages in which a geometry and its covering are written.
 *
 * @param rows the most rows in a page
 * @param quick whether to leave out Zstandard's entropy coding. On building footprints that makes
 *     these columns a fifth larger, twice as fast to write and three times as fast to read.
 * @param raw whether all columns go without compression and dictionaries
 */
public record PageFormat(int rows, boolean quick, boolean raw) {
  /** A page is the least that a map request reads. */
  public static final PageFormat SERVING = new PageFormat(256, true, false);

  /** For a temporary file that is read from front to back. Long pages keep its indexes small. */
  public static final PageFormat SCRATCH = new PageFormat(2048, true, true);
}
