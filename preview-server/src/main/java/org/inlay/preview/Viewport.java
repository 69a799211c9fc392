package org.inlay.preview;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.geotools.api.filter.Filter;
import org.geotools.api.referencing.FactoryException;
import org.geotools.api.referencing.operation.MathTransform;
import org.geotools.factory.CommonFactoryFinder;
import org.geotools.referencing.CRS;
import org.geotools.referencing.operation.transform.AffineTransform2D;
import org.geotools.referencing.operation.transform.ConcatenatedTransform;
import org.locationtech.jts.geom.Envelope;

/**
 * The part of the map that an image shows. Longitude/latitude and web maps repeat east and west.
 */
record Viewport(Srs srs, Envelope box, int width, int height) {
  private static final int MAX_SIDE = 4096;
  private static final int MAX_REPEATS = 5;
  private static final double EARTH_RADIUS = 6378137;

  /** A box in a layer's coordinates that is on screen, and how to get it there. */
  record Window(Envelope box, MathTransform toScreen) {}

  static Viewport of(Request request) {
    boolean authorityOrder = request.optional("VERSION").orElse("1.3.0").equals("1.3.0");
    Srs srs = Srs.parse(request.required("CRS", "SRS"), authorityOrder);
    Envelope box = Request.box(request.list("BBOX"), srs);
    if (box.getArea() == 0) {
      throw BadRequest.invalid("BBOX has no area");
    }
    return new Viewport(
        srs, box, request.integer(1, MAX_SIDE, "WIDTH"), request.integer(1, MAX_SIDE, "HEIGHT"));
  }

  /** Where a layer shows within a rectangle of pixels: more than once across the dateline. */
  List<Window> windows(Layer layer, Envelope pixels) throws IOException {
    double pixelX = box.getWidth() / width;
    double pixelY = box.getHeight() / height;
    Envelope area =
        new Envelope(
            box.getMinX() + pixels.getMinX() * pixelX,
            box.getMinX() + pixels.getMaxX() * pixelX,
            box.getMaxY() - pixels.getMinY() * pixelY,
            box.getMaxY() - pixels.getMaxY() * pixelY);
    boolean mercator = srs.epsg() == Srs.WEB_MERCATOR;
    if (!mercator && srs.epsg() != Srs.LON_LAT.epsg()) {
      if (srs.epsg() != layer.epsg()) {
        throw new BadRequest("InvalidCRS", layer.name() + " is not drawn in EPSG:" + srs.epsg());
      }
      return List.of(new Window(area, toScreen(layer, 0)));
    }
    // A projection holds only near its own area, so the view is first cut down to the data.
    Envelope data = layer.bounds(Srs.LON_LAT.crs());
    data.expandBy(0.5);
    data = data.intersection(new Envelope(-720, 720, -90, 90));
    List<Window> windows = new ArrayList<>();
    for (int world = -MAX_REPEATS; world <= MAX_REPEATS; world++) {
      Envelope degrees = mercator ? mercatorToDegrees(area) : new Envelope(area);
      degrees.translate(-360.0 * world, 0);
      if (degrees.intersects(data)) {
        windows.add(
            new Window(
                Layer.transform(degrees.intersection(data), Srs.LON_LAT.crs(), layer.crs()),
                toScreen(layer, world * (mercator ? 2 * Math.PI * EARTH_RADIUS : 360))));
      }
    }
    return windows;
  }

  /** What GeoServer asks for: the request's filter, and one box for each window. */
  static Filter filter(Layer layer, List<Window> windows, Filter requested) throws IOException {
    var filters = CommonFactoryFinder.getFilterFactory();
    List<Filter> boxes = new ArrayList<>();
    for (Window window : windows) {
      boxes.add(layer.within(window.box()));
    }
    if (boxes.isEmpty()) {
      return Filter.EXCLUDE;
    }
    Filter spatial = boxes.size() == 1 ? boxes.get(0) : filters.or(boxes);
    return requested.equals(Filter.INCLUDE) ? spatial : filters.and(spatial, requested);
  }

  double degreesPerPixel() {
    double unitsPerDegree = srs.epsg() == Srs.LON_LAT.epsg() ? 1 : Math.toRadians(EARTH_RADIUS);
    return box.getWidth() / width / unitsPerDegree;
  }

  private MathTransform toScreen(Layer layer, double shift) throws IOException {
    double scaleX = width / box.getWidth();
    double scaleY = height / box.getHeight();
    try {
      return ConcatenatedTransform.create(
          CRS.findMathTransform(layer.crs(), srs.crs(), true),
          new AffineTransform2D(
              scaleX, 0, 0, -scaleY, (shift - box.getMinX()) * scaleX, box.getMaxY() * scaleY));
    } catch (FactoryException e) {
      throw new IOException(layer.name() + ": " + e.getMessage(), e);
    }
  }

  /** Unlike the library's inverse, this keeps longitudes beyond 180 and stays off the poles. */
  private static Envelope mercatorToDegrees(Envelope metres) {
    return new Envelope(
        Math.toDegrees(metres.getMinX() / EARTH_RADIUS),
        Math.toDegrees(metres.getMaxX() / EARTH_RADIUS),
        latitude(metres.getMinY()),
        latitude(metres.getMaxY()));
  }

  private static double latitude(double northing) {
    double degrees = Math.toDegrees(Math.atan(Math.sinh(northing / EARTH_RADIUS)));
    return Math.max(-89.9, Math.min(89.9, degrees));
  }
}
