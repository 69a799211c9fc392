package org.inlay.output.screen;

import static org.geotools.referencing.crs.DefaultGeographicCRS.WGS84;

import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.util.ArrayList;
import java.util.List;
import org.geotools.api.referencing.FactoryException;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.geotools.api.referencing.crs.GeographicCRS;
import org.geotools.api.referencing.operation.MathTransform;
import org.geotools.api.referencing.operation.TransformException;
import org.geotools.geometry.jts.Decimator;
import org.geotools.geometry.jts.ReferencedEnvelope;
import org.geotools.referencing.CRS;
import org.geotools.referencing.operation.projection.Mercator;
import org.geotools.referencing.operation.transform.AffineTransform2D;
import org.geotools.referencing.operation.transform.ConcatenatedTransform;
import org.geotools.renderer.crs.ProjectionHandlerFinder;
import org.inlay.core.geometry.Box;
import org.inlay.core.map.Screen;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * Where a layer's data falls on an image: the boxes to read, and the way from there to pixels. The
 * map is in the layer's own system, in longitude and latitude, or in Web Mercator. Other systems
 * hold only in part of the world, and data would first have to be cut to that.
 */
public final class Viewport implements Screen {
  /** GeoTools' renderer takes anything smaller than this many pixels for a dot. */
  public static final double DETAIL_PIXELS = 0.8;

  /** GeoServer repeats the world no more often than this on either side of a map's centre. */
  private static final int MAX_REPEATS = 10;

  private final int width;
  private final int height;
  private final double margin;
  private final Projection projection;
  private final List<Envelope> boxes;
  private final boolean keepsAxes;
  private final double[] spans;

  /** On a Web Mercator map of degrees, the span in latitude at the equator; else 0. */
  private final double equatorSpan;

  private final double worldPixels;
  private final double northmostRow;
  private final double southmostRow;

  /**
   * @param margin the pixels around the image from which a symbol can reach into it
   * @param repeats whether the world repeats east and west, where the map's system allows that
   * @param extent a box around all the data. A world map can then leave out more, since its pixels
   *     span the least near the poles, and next to nothing far from a projection's own area
   * @throws TransformException if the map is in a system that is not {@link #supports supported}
   */
  public Viewport(
      ReferencedEnvelope map,
      int width,
      int height,
      CoordinateReferenceSystem data,
      double margin,
      boolean repeats,
      Box extent)
      throws FactoryException, TransformException {
    this.width = width;
    this.height = height;
    this.margin = margin;
    ReferencedEnvelope area = eastFirst(map);
    CoordinateReferenceSystem crs = area.getCoordinateReferenceSystem();
    double scaleX = width / area.getWidth();
    double scaleY = height / area.getHeight();
    var toPixels =
        new AffineTransform(
            scaleX, 0, 0, -scaleY, -area.getMinX() * scaleX, area.getMaxY() * scaleY);
    area.expandBy(margin / scaleX, margin / scaleY);

    boolean own = CRS.equalsIgnoreMetadata(data, crs);
    boolean mercator = isWebMercator(crs);
    double world = !repeats ? 0 : mercator ? 2 * Math.PI * WebMercator.RADIUS : worldWidth(crs);
    worldPixels = world * scaleX;
    double polar =
        mercator && !own
            ? WebMercator.northing(WebMercator.MAX_LATITUDE)
            : Double.POSITIVE_INFINITY;
    northmostRow = toPixels.getTranslateY() - polar * scaleY;
    southmostRow = toPixels.getTranslateY() + polar * scaleY;

    keepsAxes = own || (mercator && isLonLat(data));
    equatorSpan =
        keepsAxes && !own ? Math.toDegrees(DETAIL_PIXELS / WebMercator.RADIUS) / scaleY : 0;
    if (own) {
      projection = Projection.affine(toPixels);
      boxes = repeated(area, world);
      spans = new double[] {DETAIL_PIXELS / scaleX, DETAIL_PIXELS / scaleY};
    } else if (keepsAxes) {
      Envelope degrees = inDegrees(area, polar);
      projection = new WebMercator(toPixels, degrees.getMinY(), degrees.getMaxY());
      boxes = degrees.getHeight() > 0 ? repeated(degrees, repeats ? 360 : 0) : List.of();
      // A pixel spans the fewest degrees of latitude at the edge that is nearer to a pole.
      Envelope image = inDegrees(eastFirst(map), Double.POSITIVE_INFINITY);
      Envelope occupied = extent.isFinite() ? extent.toEnvelope() : image;
      Envelope shown = occupied.intersects(image) ? occupied.intersection(image) : image;
      double steepest = Math.toRadians(Math.max(-shown.getMinY(), shown.getMaxY()));
      spans = new double[] {equatorSpan * scaleY / scaleX, equatorSpan * Math.cos(steepest)};
    } else if (mercator || isLonLat(crs)) {
      MathTransform whole =
          ConcatenatedTransform.create(
              CRS.findMathTransform(data, crs, true), new AffineTransform2D(toPixels));
      projection = Projection.general(whole);
      boxes =
          inDataUnits(repeated(mercator ? inDegrees(area, polar) : area, repeats ? 360 : 0), data);
      Rectangle shown = new Rectangle(width, height);
      if (extent.isFinite() && !boxes.stream().allMatch(extent.toEnvelope()::contains)) {
        Projection ofDegrees =
            mercator ? new WebMercator(toPixels, 0, 1) : Projection.affine(toPixels);
        shown = covered(shown, new ReferencedEnvelope(extent.toEnvelope(), data), ofDegrees);
      }
      spans = Decimator.computeGeneralizationDistances(whole.inverse(), shown, DETAIL_PIXELS);
    } else {
      throw new TransformException("the data is not drawn in " + CRS.toSRS(crs));
    }
  }

  /** The part of an image that data can fall on, or all of it if that is not known. */
  private static Rectangle covered(Rectangle image, ReferencedEnvelope extent, Projection ofDegrees)
      throws FactoryException {
    try {
      Envelope degrees = extent.transform(WGS84, true, 20);
      double[] xy = {degrees.getMinX(), degrees.getMaxY(), degrees.getMaxX(), degrees.getMinY()};
      ofDegrees.project(xy, 2);
      Rectangle covered = new Rectangle();
      covered.setFrameFromDiagonal(xy[0], xy[1], xy[2], xy[3]);
      return covered.intersects(image) ? covered.intersection(image) : image;
    } catch (TransformException offTheEarth) {
      return image;
    }
  }

  /** Whether there is a viewport for data in one system on a map in another. */
  public static boolean supports(ReferencedEnvelope map, @Nullable CoordinateReferenceSystem data) {
    CoordinateReferenceSystem crs;
    try {
      crs = eastFirst(map).getCoordinateReferenceSystem();
    } catch (FactoryException noEastFirstTwin) {
      return false;
    }
    return data != null
        && data.getCoordinateSystem().getDimension() == 2
        && (isWebMercator(crs) || isLonLat(crs) || CRS.equalsIgnoreMetadata(data, crs));
  }

  /** The same box in a system whose first axis points east. */
  public static ReferencedEnvelope eastFirst(ReferencedEnvelope map) throws FactoryException {
    CoordinateReferenceSystem crs = map.getCoordinateReferenceSystem();
    if (CRS.getAxisOrder(crs) != CRS.AxisOrder.NORTH_EAST) {
      return new ReferencedEnvelope(map);
    }
    CoordinateReferenceSystem flipped = CRS.decode("EPSG:" + CRS.lookupEpsgCode(crs, false), true);
    return new ReferencedEnvelope(
        map.getMinY(), map.getMaxY(), map.getMinX(), map.getMaxX(), flipped);
  }

  private static boolean isLonLat(CoordinateReferenceSystem crs) {
    return CRS.equalsIgnoreMetadata(crs, WGS84);
  }

  private static boolean isWebMercator(CoordinateReferenceSystem crs) {
    return crs.getIdentifiers().stream()
        .anyMatch(id -> id.getCode().equals("3857") || id.getCode().equals("900913"));
  }

  /** The width of the world in a system's units, or 0 if the world does not repeat in it. */
  private static double worldWidth(CoordinateReferenceSystem crs) throws TransformException {
    if (CRS.getMapProjection(crs) instanceof Mercator mercator) {
      double centre = mercator.getParameterValues().parameter("central_meridian").doubleValue();
      double[] quarter = {centre, 0, centre > 0 ? centre - 90 : centre + 90, 0};
      mercator.transform(quarter, 0, quarter, 0, 2);
      return 4 * Math.abs(quarter[2] - quarter[0]);
    }
    return crs instanceof GeographicCRS ? 360 : 0;
  }

  private static Envelope inDegrees(Envelope metres, double polar) {
    return new Envelope(
        Math.toDegrees(metres.getMinX() / WebMercator.RADIUS),
        Math.toDegrees(metres.getMaxX() / WebMercator.RADIUS),
        WebMercator.latitude(Math.max(-polar, Math.min(polar, metres.getMinY()))),
        WebMercator.latitude(Math.max(-polar, Math.min(polar, metres.getMaxY()))));
  }

  /** GeoTools knows in which part of the world each projection holds, and cuts the boxes to it. */
  private static List<Envelope> inDataUnits(List<Envelope> degrees, CoordinateReferenceSystem data)
      throws FactoryException, TransformException {
    List<Envelope> boxes = new ArrayList<>();
    for (Envelope box : degrees) {
      var onEarth =
          new ReferencedEnvelope(box.intersection(new Envelope(-180, 180, -90, 90)), WGS84);
      if (onEarth.getArea() > 0) {
        boxes.addAll(ProjectionHandlerFinder.getHandler(onEarth, data, false).getQueryEnvelopes());
      }
    }
    return boxes;
  }

  /** The box itself, and the parts of the world that it shows again beyond the dateline. */
  private static List<Envelope> repeated(Envelope box, double world) {
    double half = world / 2;
    if (world == 0 || (box.getMinX() >= -half && box.getMaxX() <= half)) {
      return List.of(new Envelope(box));
    }
    double west = box.getMinX() - world * Math.floor((box.getMinX() + half) / world);
    double east = west + Math.min(world, box.getWidth());
    List<Envelope> boxes = new ArrayList<>(List.of(new Envelope(box)));
    boxes.add(new Envelope(west, Math.min(east, half), box.getMinY(), box.getMaxY()));
    if (east > half) {
      boxes.add(new Envelope(-half, east - world, box.getMinY(), box.getMaxY()));
    }
    boxes.subList(1, boxes.size()).removeIf(box::contains);
    return boxes;
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public int height() {
    return height;
  }

  /** The boxes, in the data's units, outside which nothing shows. */
  public List<Envelope> boxes() {
    return boxes;
  }

  /** Whether a pixel's column depends on the data's x alone, and its row on y alone. */
  public boolean keepsAxes() {
    return keepsAxes;
  }

  /** The width, in the data's units, under which detail is not drawn. */
  @Override
  public double spanX() {
    return spans[0];
  }

  @Override
  public double spanY() {
    return spans[1];
  }

  @Override
  public double spanWithin(Box box) {
    double steepest = Math.toRadians(Math.min(90, Math.max(-box.minY(), box.maxY())));
    double local = equatorSpan * Math.cos(steepest);
    return Math.min(spans[0], local > spans[1] ? local : spans[1]);
  }

  /** Replaces the first vertices of an array of x and y by pixels, or by NaN if they have none. */
  public void project(double[] xy, int vertices) {
    projection.project(xy, vertices);
  }

  /** Projects one point, to the westmost of its repeats that is near the image. */
  @Override
  public void project(double[] point) {
    projection.project(point, 1);
    point[0] += firstRepeat(point[0], margin) * worldPixels;
  }

  /** The distance in pixels after which the world repeats, or 0 if it does not. */
  public double worldPixels() {
    return worldPixels;
  }

  /**
   * How many worlds to the east a shape that ends at a column must move to be at or past the
   * image's left margin. This is its westmost copy; others follow at {@link #worldPixels}.
   */
  public int firstRepeat(double maxX, double margin) {
    return worldPixels == 0 ? 0 : (int) Math.ceil((visibleEdge(-1, margin) - maxX) / worldPixels);
  }

  /** The same for the eastmost copy of a shape that starts at a column. */
  public int lastRepeat(double minX, double margin) {
    return worldPixels == 0 ? 0 : (int) Math.floor((visibleEdge(1, margin) - minX) / worldPixels);
  }

  private double visibleEdge(int side, double margin) {
    return width / 2.0 + side * (Math.min(width / 2.0, MAX_REPEATS * worldPixels) + margin);
  }

  /** The top of the image less a margin, or the northern end of the map's system if lower. */
  public double top(double margin) {
    return Math.max(-margin, northmostRow);
  }

  public double bottom(double margin) {
    return Math.min(height + margin, southmostRow);
  }
}
