package org.inlay.output.mvt;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.inlay.core.geometry.Box;
import org.inlay.core.map.Screen;
import org.inlay.core.memory.MemoryBudget;
import org.inlay.core.write.ByteBuilder;
import org.inlay.output.mvt.LayerEncoder.Detail;
import org.inlay.output.screen.Viewport;

/**
 * Encodes layers as one tile of bounded size. A layer that does not fit gives up its small rows'
 * ids and values first, and their shapes next, but not their places. So a crowded tile and its
 * sparse neighbour look equally dense where their data is.
 */
public final class VectorTile {
  public static final String TYPE = "application/vnd.mapbox-vector-tile";

  /** The width and height of a tile in its own units. */
  public static final int EXTENT = 4096;

  /** The usual number of units that are kept around a tile. */
  public static final int BUFFER = 64;

  private static final int FAR_BYTES = 500_000;

  /** Clients enlarge their closest tiles, so those hold every row as long as memory allows. */
  private static final int CLOSE_BYTES = 16_000_000;

  /** This lies between zoom levels 13 and 14 of Web Mercator. */
  private static final double CLOSE_SCALE = 50_000;

  /** A small polygon with a few tags takes this much, so more rows than fit at it become dots. */
  private static final int ROW_BYTES = 25;

  /** A tile with a dot in every cell of this size still fits. */
  private static final int CELL = 24;

  private static final int BLOCK = 128;

  /** After this many rows it is clear whether all the others could fit. */
  private static final int SAMPLE_ROWS = 500;

  private static final int RESERVATION_STEP = 1 << 20;

  private final TileLayer layer;
  private final int mostBytes;
  private final MemoryBudget.Reservation memory;

  /** The number of rows, up to the most that can keep their shapes; or 0 if not counted. */
  private int rows;

  private VectorTile(TileLayer layer, int mostBytes, MemoryBudget.Reservation memory) {
    this.layer = layer;
    this.mostBytes = mostBytes;
    this.memory = memory;
  }

  /** The layers, whose names must differ, have equal shares of the tile's size. */
  public static byte[] encode(List<TileLayer> layers, double scaleDenominator) throws IOException {
    ByteBuilder tile = new ByteBuilder();
    boolean close = scaleDenominator < CLOSE_SCALE;
    for (TileLayer layer : layers) {
      try (var memory = MemoryBudget.shared().open(layer.name(), "a vector tile")) {
        int share = (close ? CLOSE_BYTES : FAR_BYTES) / layers.size();
        int cell = (int) (CELL * Math.sqrt(layers.size()));
        new VectorTile(layer, share, memory).fit(close, cell).writeTo(tile);
      }
    }
    return tile.toArray();
  }

  private LayerMessage fit(boolean close, int cell) throws IOException {
    List<Detail> details = new ArrayList<>();
    if (close || hasFewRows()) {
      details.addAll(List.of(Detail.FULL, new Detail(BLOCK, 0), new Detail(4 * BLOCK, 0)));
    }
    details.add(new Detail(BLOCK, Detail.PIXEL));
    details.add(new Detail(Math.max(BLOCK, cell), cell));
    for (int size = cell; size <= EXTENT / 4; size *= 2) {
      details.add(new Detail(20 * size, size));
    }
    boolean needsDots = false;
    for (Detail detail : details) {
      if (needsDots && detail.cell() == 0) {
        continue;
      }
      LayerEncoder encoder = new LayerEncoder(layer, detail);
      LayerMessage message = addRows(encoder, detail, mostBytes) ? encoder.finish() : null;
      if (message != null && message.size() <= mostBytes) {
        return message;
      }
      needsDots = message == null && encoder.isMostlyShapes();
    }
    // Thousands of shapes, each a large part of the tile, lie on top of each other.
    Detail least = details.get(details.size() - 1);
    LayerEncoder encoder = new LayerEncoder(layer, least);
    addRows(encoder, least, mostBytes / 2);
    return encoder.finish();
  }

  /** Counting reads only boxes. */
  private boolean hasFewRows() throws IOException {
    int most = mostBytes / ROW_BYTES;
    try (TileRows all = layer.rows().open(layer.viewport(), false)) {
      while (rows <= most && all.next()) {
        rows++;
      }
    }
    return rows <= most;
  }

  /** Stops, and returns false, once it is clear that the rows take more than some bytes. */
  private boolean addRows(LayerEncoder encoder, Detail detail, int bytes) throws IOException {
    Screen screen =
        detail.cell() == 0 ? layer.viewport() : new Coarse(layer.viewport(), detail.pixel());
    try (TileRows cursor = layer.rows().open(screen, detail.cell() > 0)) {
      int sampleBytes = 0;
      for (int read = 1; encoder.leastBytes() <= bytes && cursor.next(); read++) {
        encoder.add(cursor);
        if (encoder.heapBytes() > memory.bytes() + RESERVATION_STEP) {
          memory.resize(encoder.heapBytes() + RESERVATION_STEP);
        }
        // The first rows are the largest and bring most of the distinct values, so they don't
        // count.
        if (read == SAMPLE_ROWS) {
          sampleBytes = encoder.leastBytes();
        } else if (read == 2 * SAMPLE_ROWS && detail.block() == 0) {
          long expected = (long) (encoder.leastBytes() - sampleBytes) * rows / SAMPLE_ROWS;
          if (expected > 1.5 * bytes) {
            return false;
          }
        }
      }
    }
    return encoder.leastBytes() <= bytes;
  }

  /** The tile as an image whose pixels are several units wide. */
  private record Coarse(Viewport units, double pixel) implements Screen {
    @Override
    public int width() {
      return (int) Math.ceil(EXTENT / pixel);
    }

    @Override
    public int height() {
      return width();
    }

    @Override
    public double spanX() {
      return units.spanX() * pixel;
    }

    @Override
    public double spanY() {
      return units.spanY() * pixel;
    }

    @Override
    public double spanWithin(Box box) {
      return units.spanWithin(box) * pixel;
    }

    @Override
    public void project(double[] xy) {
      units.project(xy, 1);
      xy[0] /= pixel;
      xy[1] /= pixel;
    }
  }
}
