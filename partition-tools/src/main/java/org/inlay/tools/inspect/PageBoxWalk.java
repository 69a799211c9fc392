package org.inlay.tools.inspect;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageType;
import org.inlay.core.geometry.Box;
import org.inlay.core.geometry.GeometryType;
import org.inlay.core.parquet.ColumnChunk;
import org.inlay.core.parquet.PageDirectory;
import org.inlay.core.read.DataFile;
import org.inlay.core.read.GeometryReader;
import org.inlay.core.read.OpenFile;
import org.inlay.core.read.RowGroupReader;
import org.inlay.core.schema.Attribute;
import org.inlay.core.storage.IoCounters;
import org.inlay.tools.inspect.TileSample.Work;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.util.LinearComponentExtracter;

/**
 * Finds a file's bounds, antimeridian crossings and sample points for {@code inlay inspect},
 * reading only the pages whose boxes leave a doubt.
 */
final class PageBoxWalk {
  /** Data cut at the antimeridian ends about this near to it. */
  private static final double SEAM = 179.999;

  private final Attribute geometry;
  private final TileSample tiles;
  private final boolean seeksCrossings;
  private final long sampleStride;
  private final List<Report.Place> sample = new ArrayList<>();
  private final OpenFile file;
  private Box bounds = Box.EMPTY;
  private long crossings;

  /** The next row to sample, counted from the start of the current row group. */
  private long nextSampled;

  /** One row in every {@code sampleStride} is sampled, or none if that is 0. */
  PageBoxWalk(
      DataFile data, Attribute geometry, TileSample tiles, boolean inDegrees, long sampleStride)
      throws IOException {
    this.geometry = geometry;
    this.tiles = tiles;
    this.seeksCrossings = inDegrees && geometry.geometryInfo().onlyType() != GeometryType.POINT;
    this.sampleStride = sampleStride;
    this.file = data.open(new IoCounters(), true);
    Box claimed = data.extent(geometry).box();
    tiles.charge(claimed, Work.FILES, 1);
    for (int rowGroup = 0; rowGroup < file.rowGroups(); rowGroup++) {
      RowGroupReader group = file.rowGroup(rowGroup);
      GeometryReader geometries = group.rows() == 0 ? null : group.geometries(geometry);
      if (geometries != null) {
        walk(group, geometries, claimed);
        sampleRows(geometries, group.rows());
      }
    }
    bounds = claimed.isFinite() ? claimed : bounds;
  }

  private void walk(RowGroupReader group, GeometryReader geometries, Box fileBox)
      throws IOException {
    Box groupBox = narrower(group.extent(geometry).box(), fileBox);
    tiles.charge(groupBox, Work.ROW_GROUPS, 1);
    PageDirectory pages = geometries.pages();
    int codedPages = codedPages(geometries.chunk());
    Box codedBox = Box.EMPTY;
    for (int page = 0; page < pages.size(); page++) {
      int first = pages.firstRow(page);
      int end = pages.endRow(page);
      Box box = narrower(group.extent(geometry, first, end).box(), groupBox);
      tiles.charge(box, Work.PAGES, 1);
      tiles.charge(box, Work.ROWS, end - first);
      tiles.charge(box, Work.BYTES, pages.length(page));
      codedBox = page < codedPages ? codedBox.union(box) : codedBox;
      if (box.isFinite() && !mayCross(box)) {
        bounds = bounds.union(box);
      } else if (!box.isEmpty()) {
        for (int row = first; row < end; row++) {
          read(geometries, row);
        }
      }
    }
    // Those pages hold only positions in the dictionary, which a tile reads once for all of them.
    tiles.charge(codedBox, Work.BYTES, geometries.chunk().dictionaryLength());
  }

  /** Writers use the dictionary from the first page on, until it is full. */
  private static int codedPages(ColumnChunk chunk) {
    List<PageEncodingStats> counts = chunk.metadata().encoding_stats;
    return counts == null
        ? Integer.MAX_VALUE
        : counts.stream()
            .filter(count -> count.page_type != PageType.DICTIONARY_PAGE)
            .filter(
                count ->
                    count.encoding == Encoding.RLE_DICTIONARY
                        || count.encoding == Encoding.PLAIN_DICTIONARY)
            .mapToInt(count -> count.count)
            .sum();
  }

  private static Box narrower(Box inner, Box outer) {
    return inner.equals(Box.EVERYWHERE) ? outer : inner;
  }

  private void read(GeometryReader geometries, int row) throws IOException {
    Box box = geometries.envelope(row);
    if (!box.isFinite()) {
      return;
    }
    bounds = bounds.union(box);
    if (mayCross(box) && geometries.get(row) instanceof Geometry shape && crosses(shape)) {
      crossings++;
    }
  }

  private void sampleRows(GeometryReader geometries, int rows) throws IOException {
    for (; sampleStride > 0 && nextSampled < rows; nextSampled += sampleStride) {
      Box box = geometries.envelope((int) nextSampled);
      if (box.isFinite()) {
        sample.add(new Report.Place((box.minX() + box.maxX()) / 2, (box.minY() + box.maxY()) / 2));
      }
    }
    nextSampled -= rows;
  }

  private boolean mayCross(Box box) {
    return seeksCrossings && (box.maxX() - box.minX() > 180 || runsPast(box.minX(), box.maxX()));
  }

  private static boolean runsPast(double west, double east) {
    return (west < SEAM && east > 360 - SEAM) || (west < SEAM - 360 && east > -SEAM);
  }

  /** An edge from one side of the map right to the other, as round a pole, is no crossing. */
  private static boolean crosses(Geometry shape) {
    for (Object line : LinearComponentExtracter.getLines(shape)) {
      Envelope box = ((Geometry) line).getEnvelopeInternal();
      if (runsPast(box.getMinX(), box.getMaxX())) {
        return true;
      }
      Coordinate[] vertices = ((Geometry) line).getCoordinates();
      for (int i = 1; i < vertices.length; i++) {
        double jump = Math.abs(vertices[i].x - vertices[i - 1].x);
        if (jump > 180 && jump < 2 * SEAM) {
          return true;
        }
      }
    }
    return false;
  }

  int rowGroups() {
    return file.rowGroups();
  }

  Box bounds() {
    return bounds;
  }

  long crossings() {
    return crossings;
  }

  List<Report.Place> sample() {
    return sample;
  }
}
