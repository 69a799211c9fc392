package org.inlay.preview;

import java.io.IOException;
import org.geotools.api.referencing.FactoryException;
import org.geotools.api.referencing.operation.TransformException;
import org.geotools.geometry.jts.ReferencedEnvelope;
import org.inlay.output.screen.Viewport;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/** The part of the map that an image shows. */
record MapFrame(Srs srs, Envelope box, int width, int height) {
  private static final int MAX_SIDE = 4096;
  private static final double METRES_PER_DEGREE = 111_319.49;

  static MapFrame of(Request request) {
    boolean authorityOrder = request.optional("VERSION").orElse("1.3.0").equals("1.3.0");
    Srs srs = Srs.parse(request.required("CRS", "SRS"), authorityOrder);
    Envelope box = Request.box(request.list("BBOX"), srs);
    if (box.getArea() == 0) {
      throw BadRequest.invalid("BBOX has no area");
    }
    return new MapFrame(
        srs, box, request.integer(1, MAX_SIDE, "WIDTH"), request.integer(1, MAX_SIDE, "HEIGHT"));
  }

  /** The square that reaches so many pixels from the centre of one. */
  MapFrame around(int column, int row, double pixels) {
    double across = box.getWidth() / width;
    double down = box.getHeight() / height;
    var square =
        new Envelope(
            new Coordinate(
                box.getMinX() + (column + 0.5) * across, box.getMaxY() - (row + 0.5) * down));
    square.expandBy(pixels * across, pixels * down);
    return new MapFrame(srs, square, 1, 1);
  }

  /** Where a layer falls on this frame and on a margin of pixels around it. */
  Viewport viewport(Layer layer, double margin) throws IOException {
    ReferencedEnvelope area = new ReferencedEnvelope(box, srs.crs());
    if (!Viewport.supports(area, layer.crs())) {
      throw new BadRequest("InvalidCRS", layer.name() + " is not drawn in EPSG:" + srs.epsg());
    }
    try {
      return new Viewport(area, width, height, layer.crs(), margin, true, layer.statedExtent());
    } catch (FactoryException | TransformException e) {
      throw new IOException(layer.name() + ": " + e.getMessage(), e);
    }
  }

  double degreesPerPixel() {
    return box.getWidth() / width / (srs.epsg() == Srs.LON_LAT.epsg() ? 1 : METRES_PER_DEGREE);
  }
}
