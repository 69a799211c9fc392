package org.inlay.tools.partition.key;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One row from each stretch of the input, chosen by row number alone, so that it is the same
 * whichever thread reads what. Threads may offer different rows at once.
 */
public final class RowSample implements Serializable {
  private static final long serialVersionUID = 1;

  private final long stride;
  private final @Nullable Entry[] entries;

  /** A placed row: the middle and longer side of its box, and the length of its WKB. */
  record Entry(double x, double y, double size, int wkbBytes) implements Serializable {}

  public RowSample(long rows, int maxSize) {
    stride = Math.max(1, (rows + maxSize - 1) / maxSize);
    entries = new Entry[(int) (rows / stride) + 1];
  }

  /** The first row at or after this one that the sample takes. */
  public long nextChosen(long rowNumber) {
    long chosen = chosenIn(rowNumber / stride);
    return chosen >= rowNumber ? chosen : chosenIn(rowNumber / stride + 1);
  }

  /** A varying place in the stretch, in case the input repeats with the stride's period. */
  private long chosenIn(long stretch) {
    return stretch * stride + ((stretch * 0x9E3779B97F4A7C15L) >>> 20) % stride;
  }

  public void offer(long rowNumber, RowGeometry shape) {
    long stretch = rowNumber / stride;
    if (rowNumber == chosenIn(stretch) && shape.isPlaced()) {
      entries[(int) stretch] =
          new Entry(shape.midX(), shape.midY(), shape.size(), shape.wkbLength());
    }
  }

  /** Takes in a sample of other rows of the same input. */
  public void addAll(RowSample other) {
    for (int i = 0; i < entries.length; i++) {
      if (other.entries[i] != null) {
        entries[i] = other.entries[i];
      }
    }
  }

  /** Whether the coordinates can be degrees. A few strays do not count. */
  public boolean isMostlyOnGlobe() {
    List<Entry> placed = entries();
    return 2 * placed.stream().filter(entry -> Math.abs(entry.y) <= 90).count() >= placed.size();
  }

  /** How many rows each entry stands for. */
  long weight() {
    return stride;
  }

  List<Entry> entries() {
    return Arrays.stream(entries).filter(Objects::nonNull).toList();
  }
}
