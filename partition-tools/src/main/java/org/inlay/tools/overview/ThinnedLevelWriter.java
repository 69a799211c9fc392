package org.inlay.tools.overview;

import static org.inlay.core.overview.ThinnedLevels.LINE_BYTES;
import static org.inlay.core.overview.ThinnedLevels.ROW_BYTES;
import static org.inlay.core.overview.ThinnedLevels.SEGMENT_ROWS;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.inlay.core.geometry.Box;
import org.inlay.core.overview.ThinnedLevels;
import org.inlay.core.overview.ThinnedLevels.Line;
import org.inlay.core.read.FileSidecar.Section;
import org.inlay.core.sidecar.SidecarWriter;

/** Writes the {@link ThinnedLevels} of a file, as many as fit in a budget of bytes. */
final class ThinnedLevelWriter {
  private static final int BLOCK_ROWS = 2048;

  /** With the sidecar's own line for a block. */
  private static final int BLOCK_OVERHEAD = 2 * LINE_BYTES;

  private static final int FEWEST_ROWS = 64;

  private ThinnedLevelWriter() {}

  static void write(long rows, RowBoxSource known, long budget, SidecarWriter sidecar)
      throws IOException {
    if (rows < GridThinner.MIN_ROWS) {
      return;
    }
    List<Line> lines = new ArrayList<>();
    float largest = 0;
    int segments = ThinnedLevels.segments(rows);
    for (int segment = 0; segment < segments; segment++) {
      long first = segment * (long) SEGMENT_ROWS;
      float[] boxes = known.read(first, (int) Math.min(SEGMENT_ROWS, rows - first));
      long share = (long) ((double) budget * (boxes.length / 4.0) / rows);
      writeSegment(segment, boxes, share, lines, sidecar);
      largest = Math.max(largest, largestSide(boxes));
    }
    ByteBuffer directory = ByteBuffer.allocate(LINE_BYTES * lines.size() + Float.BYTES);
    float[] sides = new float[4];
    for (Line line : lines) {
      line.box().store(sides, 0);
      directory.putInt(line.segment()).putInt(line.exponent());
      directory.putFloat(sides[0]).putFloat(sides[1]).putFloat(sides[2]).putFloat(sides[3]);
    }
    sidecar.put(Section.THINNED_DIRECTORY.key(0), directory.putFloat(largest).array());
  }

  /** Rounded up. An empty box has no side that counts. */
  private static float largestSide(float[] boxes) {
    float largest = 0;
    for (int at = 0; at < boxes.length; at += 4) {
      float side = Math.max(boxes[at + 2] - boxes[at], boxes[at + 3] - boxes[at + 1]);
      largest = side > largest ? side : largest;
    }
    return Math.nextUp(largest);
  }

  /** Each level that is kept is at most half of the one before, so all take twice the first. */
  private static void writeSegment(
      int segment, float[] boxes, long budget, List<Line> lines, SidecarWriter sidecar)
      throws IOException {
    GridThinner thinner = new GridThinner(boxes);
    long overhead = BLOCK_OVERHEAD * (Integer.SIZE + boxes.length / 4L / BLOCK_ROWS);
    long room = Math.min(boxes.length / 4 / 4, (budget - overhead) / ROW_BYTES / 2);
    for (int exponent = thinner.finestUsefulExponent();
        exponent <= thinner.coarsestExponent() && room >= FEWEST_ROWS;
        exponent++) {
      if (thinner.thin(exponent) <= room) {
        int[] rows = thinner.rows();
        room = rows.length / 2;
        for (int first = 0; first == 0 || first < rows.length; first += BLOCK_ROWS) {
          int count = Math.min(BLOCK_ROWS, rows.length - first);
          int[] words = new int[ROW_BYTES / Integer.BYTES * count];
          Box box = fillBlock(rows, first, count, boxes, words);
          ByteBuffer block = ByteBuffer.allocate(ROW_BYTES * count);
          block.asIntBuffer().put(words);
          sidecar.put(Section.THINNED_BLOCK.key(lines.size()), block.array());
          lines.add(new Line(segment, exponent, box));
        }
      }
    }
  }

  /** Lists some rows, each with its box, and returns the box of them all. */
  private static Box fillBlock(int[] rows, int first, int count, float[] boxes, int[] words) {
    float[] bounds = new float[4];
    Box.EMPTY.store(bounds, 0);
    for (int i = first, at = 0; i < first + count; i++) {
      words[at++] = rows[i];
      for (int side = 0; side < 4; side++) {
        float value = boxes[4 * rows[i] + side];
        words[at++] = Float.floatToRawIntBits(value);
        bounds[side] = side < 2 ? Math.min(bounds[side], value) : Math.max(bounds[side], value);
      }
    }
    return Box.load(bounds, 0);
  }
}
