package org.inlay.output.raster;

import java.awt.Rectangle;
import org.jspecify.annotations.Nullable;

/**
 * A small picture that is drawn in many places. It is rasterised once for each position within a
 * pixel, in eighths, and from then on only blended. For one thread.
 */
public final class Stamp {
  private static final int STEP_BITS = 3;
  private static final int STEPS = 1 << STEP_BITS;

  /** A larger picture is seldom drawn often enough in one image to repay keeping it. */
  private static final int MAX_REACH = 24;

  /** Draws the picture around a point. */
  public interface Picture {
    void draw(Canvas canvas, double x, double y);
  }

  /** The pixels that several stamps may keep between them. Beyond it, they rasterise each time. */
  public static final class Allowance {
    /** The most that one allowance holds. */
    public static final int BYTES = 2 << 20;

    /** What a kept position costs besides its pixels. */
    private static final int OVERHEAD_BYTES = 400;

    private int bytes = BYTES;
  }

  private record Impression(Canvas pixels, int left, int top) {}

  private final Picture picture;
  private final int reach;
  private final Allowance allowance;
  private final @Nullable Impression[] impressions = new Impression[STEPS * STEPS];

  /** No part of the picture is further from its point than the reach, along either axis. */
  public Stamp(double reach, Allowance allowance, Picture picture) {
    this.picture = picture;
    this.reach = (int) Math.ceil(reach);
    this.allowance = allowance;
  }

  public void press(Canvas canvas, double x, double y) {
    if (!(x > -reach && y > -reach && x - reach < canvas.width && y - reach < canvas.height)) {
      return;
    }
    int stepX = (int) Math.rint(x * STEPS);
    int stepY = (int) Math.rint(y * STEPS);
    Impression kept = impression(stepX & STEPS - 1, stepY & STEPS - 1);
    if (kept == null) {
      picture.draw(canvas, (double) stepX / STEPS, (double) stepY / STEPS);
    } else {
      canvas.draw(kept.pixels, (stepX >> STEP_BITS) + kept.left, (stepY >> STEP_BITS) + kept.top);
    }
  }

  private @Nullable Impression impression(int stepX, int stepY) {
    int position = stepY * STEPS + stepX;
    if (impressions[position] != null || reach > MAX_REACH || allowance.bytes <= 0) {
      return impressions[position];
    }
    Canvas whole = new Canvas(2 * reach + 1, 2 * reach + 1);
    picture.draw(whole, reach + (double) stepX / STEPS, reach + (double) stepY / STEPS);
    Rectangle inked = whole.inked();
    Canvas trimmed = new Canvas(inked.width, inked.height);
    trimmed.draw(whole, -inked.x, -inked.y);
    allowance.bytes -= Integer.BYTES * inked.width * inked.height + Allowance.OVERHEAD_BYTES;
    impressions[position] = new Impression(trimmed, inked.x - reach, inked.y - reach);
    return impressions[position];
  }
}
