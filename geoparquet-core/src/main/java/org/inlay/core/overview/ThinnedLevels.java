package org.inlay.core.overview;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.inlay.core.cache.DataCache;
import org.inlay.core.geometry.Box;
import org.inlay.core.read.DataFile;
import org.inlay.core.read.FileEntry;
import org.inlay.core.read.FileSidecar.Section;
import org.inlay.core.sidecar.Sidecar;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.ReadPlan;
import org.jspecify.annotations.Nullable;

/**
 * A file's overview levels for zoomed-out maps, each of which keeps only a few of the tiny features
 * in every cell of a grid. A level holds the numbers and boxes of its rows, in row order, cut into
 * blocks. Long files are thinned a segment at a time. An instance gives one map the levels that
 * suit its pixels.
 *
 * @param span in both directions, what is smaller than this is drawn as a dot
 * @param localSpans for a file's box, a size that is under a pixel anywhere in it. It may exceed
 *     the span, which must hold where the map's pixels are smallest
 */
public record ThinnedLevels(double span, ToDoubleFunction<Box> localSpans, IoCounters io) {
  /** Bounds the memory for thinning, at under 40 bytes a row. */
  public static final int SEGMENT_ROWS = 1 << 21;

  public static final int ROW_BYTES = 20;
  public static final int LINE_BYTES = 24;

  /** A file spread over more pixels than this for each row has no level worth asking for. */
  private static final int PIXELS_PER_ROW = 1024;

  /** Some rows of a level, counted from the start of their segment, with four floats for each. */
  public record Block(long firstRow, int[] rows, float[] boxes) implements DataCache.Weighed {
    @Override
    public long bytes() {
      return (long) ROW_BYTES * rows.length;
    }
  }

  /** A block's line in the directory; its position there is its key. */
  public record Line(int segment, int exponent, Box box) {}

  /** No row of the file is as wide or as high as {@code largest}, which may be infinite. */
  private record Directory(List<Line> lines, float largest) implements DataCache.Weighed {
    @Override
    public long bytes() {
      return 80L * lines.size();
    }
  }

  /** The blocks that stand for a file's rows within some windows; null if it has none. */
  public @Nullable List<Block> read(DataFile file, List<Box> windows) {
    Sidecar sidecar = file.sidecar();
    Map<Long, Line> lines = linesFor(file, windows);
    if (sidecar == null || lines == null) {
      return null;
    }
    List<Block> blocks = new ArrayList<>();
    for (Map.Entry<Long, Line> line : lines.entrySet()) {
      Block block = sidecar.get(line.getKey(), bytes -> decodeBlock(line.getValue(), bytes), io);
      if (block == null) {
        return null;
      }
      blocks.add(block);
    }
    return blocks;
  }

  /** Adds to a plan what {@link #plan} needs to know. */
  public void planDirectory(DataFile file, ReadPlan plan) {
    Sidecar sidecar = sidecarWorthAsking(file);
    if (sidecar != null) {
      sidecar.planEntry(Section.THINNED_DIRECTORY.key(0), plan, io);
    }
  }

  /** Adds to a plan the blocks that {@link #read} would return; false if it would return null. */
  public boolean plan(DataFile file, List<Box> windows, ReadPlan plan) {
    Sidecar sidecar = file.sidecar();
    Map<Long, Line> lines = linesFor(file, windows);
    return sidecar != null
        && lines != null
        && lines.keySet().stream().allMatch(key -> sidecar.planEntry(key, plan, io));
  }

  private @Nullable Sidecar sidecarWorthAsking(DataFile file) {
    Box box = file.entry().extent().box();
    double pixels = (box.maxX() - box.minX()) / span * ((box.maxY() - box.minY()) / span);
    return pixels > (double) PIXELS_PER_ROW * file.entry().rows() ? null : file.sidecar();
  }

  /** In order, by the keys of their blocks. */
  private @Nullable Map<Long, Line> linesFor(DataFile file, List<Box> windows) {
    Sidecar sidecar = sidecarWorthAsking(file);
    Directory directory =
        sidecar == null
            ? null
            : sidecar.get(Section.THINNED_DIRECTORY.key(0), ThinnedLevels::decodeDirectory, io);
    int[] exponents = directory == null ? null : choose(directory, file.entry());
    if (directory == null || exponents == null) {
      return null;
    }
    Map<Long, Line> lines = new LinkedHashMap<>();
    for (int key = 0; key < directory.lines.size(); key++) {
      Line line = directory.lines.get(key);
      if (line.exponent == exponents[line.segment]
          && windows.stream().anyMatch(line.box::intersects)) {
        lines.put(Section.THINNED_BLOCK.key(key), line);
      }
    }
    return lines;
  }

  /**
   * For each segment, the coarsest level whose cells fit in a pixel; null if any has none. A level
   * leaves out rows that are smaller than its cells, and those must all be dots.
   */
  private int @Nullable [] choose(Directory directory, FileEntry file) {
    double cell = directory.largest <= span ? localSpans.applyAsDouble(file.extent().box()) : span;
    int[] exponents = new int[segments(file.rows())];
    BitSet served = new BitSet();
    for (Line line : directory.lines) {
      if (line.exponent <= Math.getExponent(cell)) {
        exponents[line.segment] = line.exponent;
        served.set(line.segment);
      }
    }
    return served.cardinality() == exponents.length ? exponents : null;
  }

  public static int segments(long rows) {
    return (int) ((rows + SEGMENT_ROWS - 1) / SEGMENT_ROWS);
  }

  /** A directory that does not end with the size of its largest row may have rows of any size. */
  private static Directory decodeDirectory(ByteBuffer bytes) {
    List<Line> lines = new ArrayList<>();
    while (bytes.remaining() >= LINE_BYTES) {
      int segment = bytes.getInt();
      int exponent = bytes.getInt();
      Box box = new Box(bytes.getFloat(), bytes.getFloat(), bytes.getFloat(), bytes.getFloat());
      lines.add(new Line(segment, exponent, box));
    }
    return new Directory(lines, bytes.hasRemaining() ? bytes.getFloat() : Float.POSITIVE_INFINITY);
  }

  private static Block decodeBlock(Line line, ByteBuffer bytes) {
    int[] rows = new int[bytes.remaining() / ROW_BYTES];
    float[] boxes = new float[4 * rows.length];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = bytes.getInt();
      for (int side = 0; side < 4; side++) {
        boxes[4 * i + side] = bytes.getFloat();
      }
    }
    return new Block(line.segment * (long) SEGMENT_ROWS, rows, boxes);
  }
}
