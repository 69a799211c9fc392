package org.inlay.preview;

import static org.inlay.preview.Layer.FILTERS;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.geotools.api.data.Query;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.api.feature.type.AttributeDescriptor;
import org.geotools.api.feature.type.GeometryDescriptor;
import org.geotools.api.filter.Filter;
import org.geotools.data.collection.ListFeatureCollection;
import org.geotools.feature.simple.SimpleFeatureBuilder;
import org.geotools.feature.simple.SimpleFeatureTypeBuilder;
import org.geotools.util.factory.Hints;
import org.inlay.core.memory.MemoryBudget;
import org.inlay.core.scan.Plan;
import org.inlay.datastore.Handoff;
import org.inlay.datastore.InlayHints;
import org.inlay.output.features.GeoJson;
import org.inlay.output.paint.Painter;
import org.inlay.output.paint.Units;
import org.inlay.output.png.PngWriter;
import org.inlay.output.screen.Viewport;
import org.inlay.output.style.ActiveStyle;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Puntal;

/** WMS 1.1.1 and 1.3.0. */
record Wms(Catalog catalog) {
  private static final String PNG = "image/png";
  private static final int CLICK_PIXELS = 4;
  private static final int MAX_CLICK_PIXELS = 100;
  private static final int MAX_IDENTIFIED = 1000;

  private record Hit(SimpleFeature feature, double distance) {}

  Reply answer(Request request) throws IOException {
    return switch (request.operation()) {
      case "getcapabilities" -> Capabilities.wms(catalog, request);
      case "getmap" -> {
        if (!request.optional("FORMAT").orElse(PNG).startsWith(PNG)) {
          throw new BadRequest("InvalidFormat", "FORMAT must be " + PNG);
        }
        yield Reply.of(PNG, draw(request, new Plan()));
      }
      case "getfeatureinfo" -> identify(request);
      default -> throw request.unsupported("WMS");
    };
  }

  /** Returns a PNG, and records in the plan what was read for it. */
  @SuppressWarnings("try")
  byte[] draw(Request request, Plan plan) throws IOException {
    request.refuse("TIME", "ELEVATION", "FILTER", "SLD", "SLD_BODY");
    MapFrame frame = MapFrame.of(request);
    List<Layer> layers = catalog.named(request.list("LAYERS"));
    long bytes = (long) Integer.BYTES * frame.width() * frame.height();
    try (var reserved =
        MemoryBudget.shared().reserve(bytes, request.required("LAYERS"), "an image")) {
      var image = new BufferedImage(frame.width(), frame.height(), BufferedImage.TYPE_4BYTE_ABGR);
      Graphics2D graphics = image.createGraphics();
      if (!Boolean.parseBoolean(request.optional("TRANSPARENT").orElse(""))) {
        graphics.setColor(Color.WHITE);
        graphics.fillRect(0, 0, frame.width(), frame.height());
      }
      for (Layer layer : layers) {
        paint(layer, request.ecql(layer), frame, graphics, plan);
      }
      ByteArrayOutputStream png = new ByteArrayOutputStream();
      PngWriter.write(image, png);
      return png.toByteArray();
    }
  }

  private static void paint(
      Layer layer, Filter filter, MapFrame frame, Graphics2D graphics, Plan plan)
      throws IOException {
    Query query = new Query(layer.name(), filter, layer.geometry().getLocalName());
    query.setHints(new Hints(InlayHints.PLAN, plan));
    Handoff rows = Handoff.of(layer.source(), query);
    double dot = PreviewStyle.dotSize(frame.degreesPerPixel());
    // The style has no scale ranges and no sizes on the ground, so any scale will do.
    ActiveStyle style = ActiveStyle.of(PreviewStyle.of(layer.ink(), dot), layer.schema(), 1);
    Painter painter = new Painter(style, new Units(Units.STANDARD_DPI, 1), 0);
    Viewport viewport = frame.viewport(layer, painter.margin());
    boolean ofPoints = Puntal.class.isAssignableFrom(layer.geometry().getType().getBinding());
    var screen = new PreviewScreen(viewport, ofPoints ? dot : PreviewStyle.SMALLEST_MARK);
    painter.paint(
        layer.name(),
        () -> rows.mapRows(viewport.boxes(), Filter.INCLUDE, style, screen),
        viewport,
        graphics,
        () -> false);
  }

  private Reply identify(Request request) throws IOException {
    List<SimpleFeature> features = nearest(request).stream().map(Wms::withGeometriesLast).toList();
    Layer first = catalog.layer(request.list("QUERY_LAYERS").get(0));
    var found = new ListFeatureCollection(first.schema(), features);
    String format = request.optional("INFO_FORMAT").orElse(GeoJson.TYPE);
    return WfsDocuments.features(found, format, MapFrame.of(request).srs(), Map.of());
  }

  /** QGIS takes a multi-geometry's members for features, and drops the attributes after them. */
  private static SimpleFeature withGeometriesLast(SimpleFeature feature) {
    SimpleFeatureType type = feature.getFeatureType();
    List<String> names =
        type.getAttributeDescriptors().stream()
            .sorted(Comparator.comparing(attribute -> attribute instanceof GeometryDescriptor))
            .map(AttributeDescriptor::getLocalName)
            .toList();
    return SimpleFeatureBuilder.retype(feature, SimpleFeatureTypeBuilder.retype(type, names));
  }

  /** The features nearest to the pixel of a GetFeatureInfo, from the top layer down. */
  List<SimpleFeature> nearest(Request request) throws IOException {
    MapFrame view = MapFrame.of(request);
    int count = request.integerOr(1, 1, MAX_IDENTIFIED, "FEATURE_COUNT");
    int column = request.integer(0, view.width(), "I", "X");
    int row = request.integer(0, view.height(), "J", "Y");
    int reach = request.integerOr(CLICK_PIXELS, 1, MAX_CLICK_PIXELS, "BUFFER");
    List<SimpleFeature> found = new ArrayList<>();
    for (Layer layer : catalog.named(request.list("QUERY_LAYERS"))) {
      Filter filter = request.ecql(layer);
      List<Hit> hits = new ArrayList<>();
      // Far out, a whole dataset can lie under the click, so the search widens from its centre.
      for (int narrowing = 64; narrowing > 0 && hits.size() < count; narrowing /= 4) {
        hits = hits(layer, filter, view.around(column, row, (double) reach / narrowing));
      }
      hits.sort(Comparator.comparing(Hit::distance));
      found.addAll(0, hits.stream().map(Hit::feature).limit(count).toList());
    }
    return found.subList(0, Math.min(count, found.size()));
  }

  /** Some of the features in an area, with their distances from its centre. */
  private static List<Hit> hits(Layer layer, Filter filter, MapFrame area) throws IOException {
    List<Hit> hits = new ArrayList<>();
    for (Envelope box : area.viewport(layer, 0).boxes()) {
      Query query = new Query(layer.name(), FILTERS.and(layer.within(box), filter));
      query.setMaxFeatures(MAX_IDENTIFIED);
      try (var features = layer.source().getFeatures(query).features()) {
        while (features.hasNext()) {
          SimpleFeature feature = features.next();
          Geometry shape = (Geometry) feature.getDefaultGeometry();
          hits.add(new Hit(feature, shape.distance(shape.getFactory().createPoint(box.centre()))));
        }
      }
    }
    return hits;
  }
}
