package org.inlay.tools.overview;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.inlay.core.geometry.FlatGeometry;
import org.inlay.core.geometry.Wkb;
import org.inlay.core.overview.SimplifiedPages;
import org.inlay.core.read.GeometryReader;
import org.inlay.core.read.OpenFile;
import org.inlay.core.schema.Attribute;
import org.inlay.core.sidecar.SidecarWriter;

/** Writes the {@link SimplifiedPages} of a file. */
final class SimplifiedPageWriter {
  /** A level is kept if it has at most this share of the vertices of the next finer one. */
  private static final double REDUCTION = 0.6;

  private static final int ENTRY_OVERHEAD = 24;

  private SimplifiedPageWriter() {}

  /**
   * A page's copies take at most a share of its stored size, and what earlier pages have left of
   * the dictionary's share. Returns the bytes that they add to the sidecar.
   */
  static long write(OpenFile file, Attribute geometry, double share, SidecarWriter sidecar)
      throws IOException {
    RankedPage ranked = new RankedPage();
    long written = 0;
    for (int rowGroup = 0; rowGroup < file.rowGroups(); rowGroup++) {
      GeometryReader geometries = file.rowGroup(rowGroup).geometries(geometry);
      if (geometries == null || geometries.pages().size() == 0) {
        continue;
      }
      long spare = (long) (share * geometries.chunk().dictionaryLength());
      for (int page = 0; page < geometries.pages().size(); page++) {
        if (!SimplifiedPages.mayHaveLevels(geometries, page)) {
          continue;
        }
        long room = spare + (long) (share * geometries.pages().length(page));
        read(geometries, page, ranked);
        for (int exponent : levels(ranked)) {
          byte[] copy = ranked.simplify(Math.scalb(1.0, exponent));
          int bytes = copy.length + ENTRY_OVERHEAD;
          if (bytes > room) {
            break;
          }
          sidecar.put(SimplifiedPages.key(rowGroup, page, exponent), copy);
          room -= bytes;
          written += bytes;
        }
        spare = Math.min(spare, room);
      }
    }
    return written;
  }

  private static void read(GeometryReader geometries, int page, RankedPage ranked)
      throws IOException {
    FlatGeometry geometry = new FlatGeometry();
    ranked.clear();
    int end = geometries.pages().endRow(page);
    for (int row = geometries.pages().firstRow(page); row < end; row++) {
      Wkb wkb = geometries.wkb(row);
      try {
        ranked.add(wkb == null ? null : geometry.read(wkb));
      } catch (IllegalArgumentException e) {
        throw geometries.fault(row, "is not valid WKB: " + e.getMessage(), e);
      }
    }
  }

  /** The exponents of the tolerances that are worth a copy, the coarsest first. */
  private static Deque<Integer> levels(RankedPage page) {
    Deque<Integer> levels = new ArrayDeque<>();
    int vertices = page.vertices();
    for (int exponent = Math.getExponent(page.finestTolerance());
        exponent < Math.getExponent(page.size());
        exponent++) {
      int left = page.verticesAt(Math.scalb(1.0, exponent));
      if (left <= REDUCTION * vertices) {
        vertices = left;
        levels.push(exponent);
      }
    }
    return levels;
  }
}
