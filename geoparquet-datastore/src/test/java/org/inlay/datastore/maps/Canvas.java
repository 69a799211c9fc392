package org.inlay.datastore.maps;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Point;
import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.geotools.api.data.Query;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.api.filter.Filter;
import org.geotools.api.filter.FilterFactory;
import org.geotools.api.filter.expression.Expression;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.geotools.api.referencing.operation.MathTransform;
import org.geotools.api.referencing.operation.TransformException;
import org.geotools.api.style.Style;
import org.geotools.data.util.ScreenMap;
import org.geotools.factory.CommonFactoryFinder;
import org.geotools.feature.simple.SimpleFeatureTypeBuilder;
import org.geotools.filter.LiteralExpressionImpl;
import org.geotools.filter.spatial.BBOXImpl;
import org.geotools.geometry.jts.Decimator;
import org.geotools.geometry.jts.JTS;
import org.geotools.geometry.jts.LiteCoordinateSequenceFactory;
import org.geotools.geometry.jts.ReferencedEnvelope;
import org.geotools.referencing.CRS;
import org.geotools.referencing.operation.transform.AffineTransform2D;
import org.geotools.referencing.operation.transform.ConcatenatedTransform;
import org.geotools.styling.StyleBuilder;
import org.geotools.util.factory.Hints;
import org.inlay.core.geometry.Box;
import org.inlay.core.map.Screen;
import org.inlay.datastore.MapHint;
import org.inlay.output.screen.Viewport;
import org.inlay.output.style.ActiveStyle;
import org.inlay.output.style.ProjectedScreen;
import org.inlay.output.style.TileSymbology;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

/**
 * A square image of longitude and latitude data, which makes queries as GeoTools' renderer does.
 */
final class Canvas {
  static final FilterFactory FILTERS = CommonFactoryFinder.getFilterFactory();
  static final StyleBuilder STYLES = new StyleBuilder();
  static final SimpleFeatureType TYPE = type();

  private final Rectangle image;
  private final MathTransform toScreen;
  private final double[] spans;
  private final List<Envelope> windows;

  /** The store knows the renderer's box filter by this name. */
  private static final class FastBBOX extends BBOXImpl {
    private final Envelope box;

    FastBBOX(Envelope box) {
      super(FILTERS.property("geometry"), FILTERS.literal(box));
      this.box = box;
    }

    @Override
    public Expression getExpression2() {
      return new LiteralExpressionImpl() {
        @Override
        public Object getValue() {
          return box;
        }
      };
    }
  }

  /** Centred on a longitude at 50 N, with pixels of a size in the units of the map's CRS. */
  Canvas(String crs, double longitude, double pixel, int side) throws Exception {
    MathTransform toMap =
        CRS.findMathTransform(CRS.decode("EPSG:4326", true), CRS.decode(crs, true), true);
    Coordinate centre = JTS.transform(new Coordinate(longitude, 50), null, toMap);
    AffineTransform toPixels = AffineTransform.getTranslateInstance(side / 2.0, side / 2.0);
    toPixels.scale(1 / pixel, -1 / pixel);
    toPixels.translate(-centre.x, -centre.y);
    image = new Rectangle(side, side);
    toScreen = ConcatenatedTransform.create(toMap, new AffineTransform2D(toPixels));
    spans = Decimator.computeGeneralizationDistances(toScreen.inverse(), image, 0.8);
    Envelope box = new Envelope();
    for (int i = 0; i < 9; i++) {
      Coordinate edge = new Coordinate(i % 3 * side / 2.0, Math.floorDiv(i, 3) * side / 2.0);
      JTS.transform(edge, edge, toScreen.inverse());
      box.expandToInclude(edge.x < longitude - 180 ? edge.x + 360 : edge.x, edge.y);
    }
    windows =
        box.getMaxX() <= 180
            ? List.of(box)
            : List.of(
                new Envelope(box.getMinX(), 180, box.getMinY(), box.getMaxY()),
                new Envelope(-180, box.getMaxX() - 360, box.getMinY(), box.getMaxY()));
  }

  /** 256 pixels of longitude and latitude around 10 E. */
  static Canvas degrees(double pixel) throws Exception {
    return new Canvas("EPSG:4326", 10, pixel, 256);
  }

  Filter box() {
    List<Filter> boxes = windows.stream().<Filter>map(FastBBOX::new).toList();
    return boxes.size() == 1 ? boxes.get(0) : FILTERS.or(boxes);
  }

  /** A map's query, for a plain opaque style, with some attributes besides the geometry. */
  Query query(Filter filter, String... attributes) {
    return query(STYLES.createStyle(STYLES.createLineSymbolizer()), filter, attributes);
  }

  Query query(Style style, Filter filter, String... attributes) {
    Query query = new Query(null, filter == Filter.INCLUDE ? box() : FILTERS.and(box(), filter));
    query.setPropertyNames(Stream.concat(Stream.of("geometry"), Stream.of(attributes)).toList());
    LiteCoordinateSequenceFactory sequences = new LiteCoordinateSequenceFactory();
    ActiveStyle active = ActiveStyle.of(style, TYPE, 1);
    assertThat(active.refusal()).isNull();
    Hints hints = new Hints(MapHint.KEY, new MapHint(active, this::screen));
    hints.put(Hints.JTS_COORDINATE_SEQUENCE_FACTORY, sequences);
    hints.put(Hints.JTS_GEOMETRY_FACTORY, new GeometryFactory(sequences));
    hints.put(Hints.FEATURE_2D, true);
    query.setHints(hints);
    return query;
  }

  Query query() {
    return query(Filter.INCLUDE);
  }

  /** As for a vector tile: all properties, an ordinary box, and no factories. */
  Query tileQuery() {
    Envelope box = windows.get(0);
    Query query =
        new Query(
            null,
            FILTERS.bbox(
                "geometry", box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY(), null));
    query.setHints(new Hints(MapHint.KEY, new MapHint(TileSymbology.SIMPLIFIED, this::screen)));
    return query;
  }

  /** The same as {@link #query()}, on the screen that the painter has for a Web Mercator map. */
  Query paintersQuery() throws Exception {
    var degrees = CRS.decode("EPSG:4326", true);
    var area =
        new ReferencedEnvelope(windows.get(0), degrees).transform(CRS.decode("EPSG:3857"), true);
    Viewport viewport =
        new Viewport(area, image.width, image.height, degrees, 0, false, Box.EVERYWHERE);
    Query query = query();
    MapHint hint = (MapHint) query.getHints().get(MapHint.KEY);
    query.getHints().put(MapHint.KEY, new MapHint(hint.symbology(), () -> viewport));
    return query;
  }

  private Screen screen() {
    return new ProjectedScreen(image.width, image.height, spans[0], spans[1], toScreen);
  }

  /** The hints that the renderer itself sends, which say nothing of the style. */
  Hints renderersHints() {
    ScreenMap screen = new ScreenMap(0, 0, image.width, image.height, toScreen);
    screen.setSpans(spans[0], spans[1]);
    return new Hints(Hints.SCREENMAP, screen, Hints.GEOMETRY_DISTANCE, distance());
  }

  private static SimpleFeatureType type() {
    SimpleFeatureTypeBuilder type = new SimpleFeatureTypeBuilder();
    type.setName("shapes");
    type.add("n", Integer.class);
    type.add("kind", Integer.class);
    type.add("label", String.class);
    type.add("geometry", Geometry.class, (CoordinateReferenceSystem) null);
    return type.buildFeatureType();
  }

  double distance() {
    return Math.min(spans[0], spans[1]);
  }

  boolean shows(Geometry geometry) {
    return windows.stream().anyMatch(geometry.getEnvelopeInternal()::intersects);
  }

  /** Under the span by more than the rounding of a stored box. */
  boolean isTiny(Geometry geometry) {
    Envelope box = geometry.getEnvelopeInternal();
    return box.getWidth() < 0.98 * spans[0] && box.getHeight() < 0.98 * spans[1];
  }

  Point pixel(Geometry geometry) {
    return pixel(geometry.getEnvelopeInternal().centre());
  }

  /** Null where rounding the centre to floats could put it in another pixel. */
  Point certainPixel(Geometry geometry) {
    Coordinate centre = geometry.getEnvelopeInternal().centre();
    Set<Point> pixels = new HashSet<>();
    for (int corner = 0; corner < 4; corner++) {
      pixels.add(
          pixel(
              new Coordinate(
                  centre.x + (corner % 2 == 0 ? -0.5 : 0.5) * Math.ulp((float) centre.x),
                  centre.y + (corner < 2 ? -0.5 : 0.5) * Math.ulp((float) centre.y))));
    }
    return pixels.size() == 1 ? pixels.iterator().next() : null;
  }

  boolean contains(Point pixel) {
    return image.contains(pixel);
  }

  private Point pixel(Coordinate place) {
    try {
      Coordinate position = JTS.transform(place, null, toScreen);
      return new Point((int) position.x, (int) position.y);
    } catch (TransformException e) {
      throw new AssertionError(e);
    }
  }
}
