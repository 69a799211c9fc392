package org.inlay.core.map;

import java.util.BitSet;
import org.inlay.core.geometry.Box;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * Records which pixels already show a line or polygon smaller than a pixel, and so are claimed, in
 * each pass of a style. It mirrors the screen maps of GeoTools' renderer, so that a row is left out
 * only if the renderer would drop it. For one thread.
 */
final class PixelOccupancy {
  /** Features this many pixels outside the image are read too, for the width of their strokes. */
  private static final int MARGIN = 16;

  private final Screen screen;
  private final PixelGrid grid;
  private final int width;
  private final int height;
  private final @Nullable BitSet[] claimed = new BitSet[Long.SIZE];

  PixelOccupancy(Screen screen, PixelGrid grid) {
    this.screen = screen;
    this.grid = grid;
    this.width = screen.width() + 2 * MARGIN;
    this.height = screen.height() + 2 * MARGIN;
  }

  /** Whether a pixel is claimed in all of some passes. One far outside the image never is. */
  boolean isClaimed(long pixel, long passes) {
    int bit = bitOf(pixel);
    for (long left = passes; left != 0; left &= left - 1) {
      BitSet pass = claimed[Long.numberOfTrailingZeros(left)];
      if (bit < 0 || pass == null || !pass.get(bit)) {
        return false;
      }
    }
    return true;
  }

  /** Returns false for a pixel far outside the image, which cannot be claimed. */
  boolean claim(long pixel, long passes) {
    int bit = bitOf(pixel);
    for (long left = passes; left != 0 && bit >= 0; left &= left - 1) {
      int number = Long.numberOfTrailingZeros(left);
      BitSet pass = claimed[number];
      if (pass == null) {
        pass = new BitSet();
        claimed[number] = pass;
      }
      pass.set(bit);
    }
    return bit >= 0;
  }

  /** Whether a box is tiny, and every pixel under it is claimed in all of some passes. */
  boolean isClaimed(Box box, long passes) {
    if (!isTiny(box, screen)) {
      return false;
    }
    Envelope pixels = new Envelope();
    for (int corner = 0; corner < 4; corner++) {
      double x = (corner & 1) == 0 ? box.minX() : box.maxX();
      long pixel = grid.pixelAt(x, corner < 2 ? box.minY() : box.maxY());
      if (!isClaimed(pixel, passes)) {
        return false;
      }
      pixels.expandToInclude(PixelGrid.column(pixel), PixelGrid.row(pixel));
    }
    // A projection that turns the box can put its middle in pixels that hold no corner.
    for (int x = (int) pixels.getMinX(); x <= pixels.getMaxX() && passes != 0; x++) {
      for (int y = (int) pixels.getMinY(); y <= pixels.getMaxY(); y++) {
        if (!isClaimed(PixelGrid.pixel(x, y), passes)) {
          return false;
        }
      }
    }
    return true;
  }

  static boolean isTiny(Box box, Screen screen) {
    return box.maxX() - box.minX() < screen.spanX()
        && box.maxY() - box.minY() < screen.spanY()
        && !box.isEmpty();
  }

  private int bitOf(long pixel) {
    long x = (long) PixelGrid.column(pixel) + MARGIN;
    long y = (long) PixelGrid.row(pixel) + MARGIN;
    return x < 0 || x >= width || y < 0 || y >= height ? -1 : (int) (y * width + x);
  }
}
