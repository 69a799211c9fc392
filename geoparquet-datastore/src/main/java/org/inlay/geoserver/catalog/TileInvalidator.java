package org.inlay.geoserver.catalog;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.geoserver.catalog.LayerInfo;
import org.geoserver.gwc.layer.GeoServerTileLayer;
import org.geotools.api.referencing.FactoryException;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.geotools.api.referencing.crs.GeographicCRS;
import org.geotools.api.referencing.operation.TransformException;
import org.geotools.geometry.jts.ReferencedEnvelope;
import org.geotools.referencing.CRS;
import org.geowebcache.grid.BoundingBox;
import org.geowebcache.grid.GridSubset;
import org.geowebcache.grid.GridSubsetFactory;
import org.geowebcache.mime.MimeType;
import org.geowebcache.storage.StorageBroker;
import org.geowebcache.storage.TileRange;
import org.inlay.core.geometry.Box;
import org.jspecify.annotations.Nullable;

/**
 * Empties the cached tiles that changed rows can show in, in every grid, format and style.
 * GeoServer's own truncation by a box leaves the tiles that a symbol or label reaches into.
 */
final class TileInvalidator {
  /** Each box takes a pass over the cache's folders, so more are merged with their neighbours. */
  private static final int MOST_BOXES = 32;

  /** Mercator stretches the ground by less than this as far as its grid goes. */
  private static final double LARGEST_STRETCH = 12;

  private static final double METRES_PER_DEGREE = 111_000;
  private static final int POINTS_PER_EDGE = 100;

  private final StorageBroker storage;

  TileInvalidator(StorageBroker storage) {
    this.storage = storage;
  }

  void empty(Publications shown, List<Box> changes, @Nullable CoordinateReferenceSystem crs)
      throws IOException {
    if (changes.isEmpty()) {
      return;
    }
    int buffer = 0;
    for (LayerInfo layer : shown.layers()) {
      Integer own = layer.getMetadata().get("buffer", Integer.class);
      buffer = Math.max(buffer, Objects.requireNonNullElse(own, 0));
    }
    List<Box> boxes = merged(changes);
    for (GeoServerTileLayer layer : shown.tileLayers()) {
      StyleReach style = StyleReach.of(shown.stylesIn(layer.getPublishedInfo()));
      double pixels = Math.max(style.pixels(), buffer) + layer.getInfo().getGutter();
      for (String grid : layer.getGridSubsets()) {
        List<long[][]> ranges =
            ranges(layer, grid, boxes, crs, new StyleReach(pixels, style.metres()));
        if (ranges == null) {
          storage.deleteByGridSetId(layer.getName(), grid);
        } else {
          delete(layer, grid, ranges);
        }
      }
    }
  }

  /** Files are in the order of a space-filling curve, so those that follow each other lie close. */
  private static List<Box> merged(List<Box> boxes) {
    int run = (boxes.size() + MOST_BOXES - 1) / MOST_BOXES;
    List<Box> merged = new ArrayList<>();
    for (int start = 0; start < boxes.size(); start += run) {
      List<Box> neighbours = boxes.subList(start, Math.min(start + run, boxes.size()));
      merged.add(neighbours.stream().reduce(Box::union).orElseThrow());
    }
    return merged;
  }

  /** For each box, its tiles at each level. Null if they cannot be told from the others. */
  private static @Nullable List<long[][]> ranges(
      GeoServerTileLayer layer,
      String gridName,
      List<Box> boxes,
      @Nullable CoordinateReferenceSystem crs,
      StyleReach reach) {
    GridSubset subset = layer.getGridSubset(gridName);
    if (subset == null
        || crs == null
        || Double.isInfinite(reach.pixels())
        || !boxes.stream().allMatch(Box::isFinite)) {
      return null;
    }
    // The layer's own part of the grid moves with its bounds, and tiles may be left outside it.
    GridSubset grid = GridSubsetFactory.createGridSubSet(subset.getGridSet());
    List<long[][]> ranges = new ArrayList<>();
    try {
      CoordinateReferenceSystem target = CRS.decode(grid.getSRS().toString(), true);
      double ground =
          reach.metres()
              * LARGEST_STRETCH
              / (target instanceof GeographicCRS ? METRES_PER_DEGREE : 1);
      for (Box box : boxes) {
        Box projected =
            Box.of(
                new ReferencedEnvelope(box.toEnvelope(), crs)
                    .transform(target, true, POINTS_PER_EDGE));
        if (!projected.isFinite()) {
          return null;
        }
        // Labels give way to each other across all the tiles that are drawn as one image.
        long[][] levels = levels(grid, projected.grownBy(ground), reach.pixels());
        ranges.add(grid.expandToMetaFactors(levels, layer.getMetaTilingFactors()));
      }
    } catch (FactoryException | TransformException outsideTheProjection) {
      return null;
    }
    return ranges;
  }

  /** A tile is added all round, for labels, sizes from the data and the border of vector tiles. */
  private static long[][] levels(GridSubset grid, Box box, double pixels) {
    double[] world = grid.getGridSetBounds().getCoords();
    double[] resolutions = grid.getResolutions();
    long[][] levels = new long[resolutions.length][];
    for (int level = 0; level < levels.length; level++) {
      Box reached = box.grownBy((pixels + grid.getTileWidth()) * resolutions[level]);
      // What passes the antimeridian is drawn at the other edge too.
      boolean wraps = reached.minX() < world[0] || reached.maxX() > world[2];
      levels[level] =
          grid.getCoverageIntersection(
              level,
              new BoundingBox(
                  wraps ? world[0] : reached.minX(),
                  reached.minY(),
                  wraps ? world[2] : reached.maxX(),
                  reached.maxY()));
    }
    return levels;
  }

  @SuppressWarnings("NullAway") // Null is the id of the default parameters.
  private void delete(GeoServerTileLayer layer, String grid, List<long[][]> ranges)
      throws IOException {
    List<String> variants = new ArrayList<>(storage.getCachedParameterIds(layer.getName()));
    variants.add(null);
    for (String variant : variants) {
      for (MimeType format : layer.getMimeTypes()) {
        for (long[][] levels : ranges) {
          storage.delete(
              new TileRange(
                  layer.getName(), grid, 0, levels.length - 1, levels, format, null, variant));
        }
      }
    }
  }
}
