package org.inlay.preview;

import org.inlay.core.geometry.Box;
import org.inlay.core.map.Screen;
import org.inlay.output.screen.Viewport;

/**
 * The preview's map image, which accepts coarser overviews than GeoServer's maps do, as it need not
 * match that renderer. A thinned level keeps the outermost rows of each cell, and their marks still
 * cover a cell that is as large as they are.
 */
record PreviewScreen(Viewport viewport, double markPixels) implements Screen {
  @Override
  public int width() {
    return viewport.width();
  }

  @Override
  public int height() {
    return viewport.height();
  }

  @Override
  public double spanX() {
    return viewport.spanX();
  }

  @Override
  public double spanY() {
    return viewport.spanY();
  }

  @Override
  public double spanWithin(Box box) {
    return viewport.spanWithin(box) * markPixels / Viewport.DETAIL_PIXELS;
  }

  @Override
  public boolean blursTypes() {
    return true;
  }

  @Override
  public void project(double[] xy) {
    viewport.project(xy);
  }
}
