package org.inlay.preview;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.geotools.api.data.Query;
import org.geotools.api.data.SimpleFeatureReader;
import org.geotools.api.filter.Filter;
import org.geotools.api.referencing.operation.TransformException;
import org.geotools.data.util.ScreenMap;
import org.geotools.geometry.jts.GeometryClipper;
import org.geotools.geometry.jts.JTS;
import org.geotools.geometry.jts.LiteCoordinateSequenceFactory;
import org.geotools.util.factory.Hints;
import org.inlay.core.scan.Plan;
import org.inlay.datastore.InlayHints;
import org.inlay.preview.Viewport.Window;
import org.locationtech.jts.awt.ShapeWriter;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryCollection;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;

/** Draws one layer in the default style, reading it with the hints that GeoServer sends. */
final class Painter {
  private static final int[] INKS = {0x7a8f66, 0x1f5fa8, 0x8a4f9e, 0x0f8b8d, 0xa8671f, 0xb23a62};
  private static final int DOT_PIXELS = 9;
  private static final int SYMBOL_MARGIN = 6;
  private static final double GENERALISATION_PIXELS = 0.8;
  private static final GeometryFactory LITE =
      new GeometryFactory(new LiteCoordinateSequenceFactory());

  private final Viewport view;
  private final Graphics2D graphics;
  private final ShapeWriter shapes = new ShapeWriter();
  private final Color ink;
  private final Color fill;
  private final BufferedImage dot;

  /** What the store read for a layer, and how much of the time went into drawing it. */
  record Work(Plan plan, long totalNanos, long drawingNanos) {}

  Painter(Viewport view, BufferedImage image, int layerPosition) {
    this.view = view;
    ink = ink(layerPosition);
    fill = new Color(tint(ink.getRed()), tint(ink.getGreen()), tint(ink.getBlue()));
    // Dots grow as the map zooms in and they thin out.
    double radius = Math.max(0.8, Math.min(4, -0.7 - 1.3 * Math.log10(view.degreesPerPixel())));
    // Stamping one dot is many times faster than filling a circle for each point.
    dot = new BufferedImage(DOT_PIXELS, DOT_PIXELS, BufferedImage.TYPE_INT_ARGB);
    double corner = DOT_PIXELS / 2.0 - radius;
    pen(dot).fill(new Ellipse2D.Double(corner, corner, 2 * radius, 2 * radius));
    graphics = pen(image);
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    graphics.setStroke(new BasicStroke(1, BasicStroke.CAP_ROUND, BasicStroke.JOIN_BEVEL));
    shapes.setDecimation(0.5);
  }

  static Color ink(int layerPosition) {
    return new Color(INKS[layerPosition % INKS.length]);
  }

  Work paint(Layer layer, Filter filter) throws IOException {
    Envelope pixels = new Envelope(0, view.width(), 0, view.height());
    pixels.expandBy(SYMBOL_MARGIN);
    List<Window> windows = view.windows(layer, pixels);
    Query query =
        new Query(
            layer.name(),
            Viewport.filter(layer, windows, filter),
            layer.schema().getGeometryDescriptor().getLocalName());
    Plan plan = new Plan();
    long start = System.nanoTime();
    long drawing = 0;
    Hints hints = new Hints(InlayHints.PLAN, plan);
    hints.put(Hints.JTS_COORDINATE_SEQUENCE_FACTORY, LITE.getCoordinateSequenceFactory());
    hints.put(Hints.JTS_GEOMETRY_FACTORY, LITE);
    hints.put(Hints.FEATURE_2D, true);
    try {
      if (!windows.isEmpty()) {
        addResolution(hints, layer.source().getSupportedHints(), windows.get(0));
      }
      query.setHints(hints);
      try (SimpleFeatureReader features = layer.read(query)) {
        while (features.hasNext()) {
          if (features.next().getDefaultGeometry() instanceof Geometry geometry) {
            drawing -= System.nanoTime();
            for (Window window : windows) {
              draw(geometry, window);
            }
            drawing += System.nanoTime();
          }
        }
      }
    } catch (TransformException e) {
      throw new IOException(layer.name() + ": " + e.getMessage(), e);
    }
    return new Work(plan, System.nanoTime() - start, drawing);
  }

  private void addResolution(Hints hints, Set<RenderingHints.Key> supported, Window window)
      throws TransformException {
    Envelope onScreen = JTS.transform(window.box(), window.toScreen());
    double spanX = GENERALISATION_PIXELS * window.box().getWidth() / onScreen.getWidth();
    double spanY = GENERALISATION_PIXELS * window.box().getHeight() / onScreen.getHeight();
    if (supported.contains(Hints.GEOMETRY_DISTANCE)) {
      hints.put(Hints.GEOMETRY_DISTANCE, Math.min(spanX, spanY));
    }
    if (supported.contains(Hints.SCREENMAP)) {
      ScreenMap taken = new ScreenMap(0, 0, view.width(), view.height(), window.toScreen());
      taken.setSpans(spanX, spanY);
      hints.put(Hints.SCREENMAP, taken);
    }
  }

  private void draw(Geometry geometry, Window window) throws TransformException {
    if (!window.box().intersects(geometry.getEnvelopeInternal())) {
      return;
    }
    if (geometry instanceof GeometryCollection parts) {
      for (int i = 0; i < parts.getNumGeometries(); i++) {
        draw(parts.getGeometryN(i), window);
      }
      return;
    }
    // Clipping first keeps the poles out of Mercator, and far-away vertices out of the rasteriser.
    Geometry visible = new GeometryClipper(window.box()).clip(geometry, false);
    if (visible == null) {
      return;
    }
    Geometry onScreen = JTS.transform(visible, window.toScreen());
    Envelope pixels = onScreen.getEnvelopeInternal();
    int x = (int) Math.floor(pixels.getMinX());
    int y = (int) Math.floor(pixels.getMinY());
    if (onScreen instanceof Point) {
      graphics.drawImage(dot, x - DOT_PIXELS / 2, y - DOT_PIXELS / 2, null);
      return;
    }
    if (pixels.maxExtent() < 1) {
      graphics.fillRect(x, y, 1, 1);
      return;
    }
    Shape shape = shapes.toShape(onScreen);
    if (geometry instanceof Polygon) {
      graphics.setColor(fill);
      graphics.fill(shape);
      graphics.setColor(ink);
    }
    graphics.draw(shape);
  }

  private Graphics2D pen(BufferedImage image) {
    Graphics2D pen = image.createGraphics();
    pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    pen.setColor(ink);
    return pen;
  }

  private static int tint(int channel) {
    return 255 - (255 - channel) / 5;
  }
}
