package org.inlay.preview;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.geotools.api.feature.simple.SimpleFeature;
import org.inlay.core.scan.Plan;
import org.locationtech.jts.geom.Envelope;

/** The map page's files, and the JSON that it reads. */
record MapPage(Catalog catalog) {
  private static final String OPENLAYERS = "/META-INF/resources/webjars/ol/10.7.0/";

  Reply answer(String path, Request request) throws IOException {
    return switch (path) {
      case "/" -> resource("index.html", "text/html");
      case "/map.js" -> resource("map.js", "text/javascript");
      case "/map.css" -> resource("map.css", "text/css");
      case "/ol.js" -> resource(OPENLAYERS + "dist/ol.js", "text/javascript");
      case "/ol.css" -> resource(OPENLAYERS + "ol.css", "text/css");
      case "/layers" -> Reply.json(layers());
      case "/view" -> Reply.json(view(request));
      case "/identify" -> identify(request);
      default -> throw new BadRequest(BadRequest.NOT_FOUND, "there is nothing at " + path);
    };
  }

  private List<Object> layers() throws IOException {
    List<Object> layers = new ArrayList<>();
    for (Layer layer : catalog.layers()) {
      Map<String, double[]> files = new TreeMap<>();
      for (var file : layer.store().fileBounds(layer.name()).entrySet()) {
        if (!file.getValue().isNull()) {
          Envelope degrees = Layer.transform(file.getValue(), layer.crs(), Srs.LON_LAT.crs());
          files.put(file.getKey(), corners(degrees));
        }
      }
      String colour = "#%06x".formatted(layer.ink().getRGB() & 0xffffff);
      double[] bounds = corners(layer.bounds(Srs.LON_LAT.crs()));
      layers.add(Map.of("name", layer.name(), "colour", colour, "bounds", bounds, "files", files));
    }
    return layers;
  }

  /** Answers a GetMap with both the image and what was read for it. */
  private Map<String, Object> view(Request request) throws IOException {
    long start = System.nanoTime();
    Plan plan = new Plan();
    return Map.of(
        "png", new Wms(catalog).draw(request, plan),
        "ms", (System.nanoTime() - start) / 1e6,
        "files", List.of(plan.files().read(), plan.files().considered()),
        "overviews", plan.files().summarised(),
        "pages", List.of(plan.pages().read(), plan.pages().considered()),
        "rows", List.of(plan.rows().read(), plan.rows().considered()),
        "bytes", plan.bytesRead(),
        "touched", plan.filesRead());
  }

  private Reply identify(Request request) throws IOException {
    List<IdentifiedFeature> features = new ArrayList<>();
    for (SimpleFeature feature : new Wms(catalog).nearest(request)) {
      features.add(IdentifiedFeature.of(feature));
    }
    return Reply.of("application/json", IdentifiedFeature.WRITER.writeValueAsBytes(features));
  }

  static double[] corners(Envelope box) {
    return new double[] {box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY()};
  }

  private static Reply resource(String name, String type) throws IOException {
    try (InputStream in = MapPage.class.getResourceAsStream(name)) {
      return Reply.of(type + "; charset=utf-8", Objects.requireNonNull(in, name).readAllBytes());
    }
  }
}
