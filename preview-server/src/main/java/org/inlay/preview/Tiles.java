package org.inlay.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.geotools.api.data.Query;
import org.geotools.geometry.jts.ReferencedEnvelope;
import org.inlay.datastore.TileLayers;
import org.inlay.output.mvt.VectorTile;
import org.inlay.output.paint.Units;
import org.locationtech.jts.geom.Envelope;

/**
 * Vector tiles of Web Mercator at {@code /tiles/LAYER/z/x/y.pbf}, and their TileJSON at {@code
 * /tiles/LAYER.json}.
 */
record Tiles(Catalog catalog) {
  static final String PATH = "/tiles/";

  private static final Pattern TILE =
      Pattern.compile(PATH + "(.+)/(\\d{1,2})/(\\d{1,9})/(\\d{1,9})\\.(?:pbf|mvt)");
  private static final Pattern TILE_JSON = Pattern.compile(PATH + "(.+)\\.json");
  private static final Srs MERCATOR = Srs.of(Srs.WEB_MERCATOR, false);
  private static final double WORLD_METRES = 2 * Math.PI * 6_378_137;
  private static final Envelope WORLD_DEGREES = new Envelope(-180, 180, -85.0511, 85.0511);
  private static final int MAX_ZOOM = 24;

  /** A unit is 4 cm here, so clients lose nothing by enlarging these tiles. */
  private static final int ADVERTISED_ZOOM = 18;

  private static final double PIXELS = 256;

  Reply answer(String path, Request request) throws IOException {
    Matcher tile = TILE.matcher(path);
    Matcher description = TILE_JSON.matcher(path);
    if (tile.matches()) {
      int zoom = Integer.parseInt(tile.group(2));
      int x = Integer.parseInt(tile.group(3));
      int y = Integer.parseInt(tile.group(4));
      if (zoom > MAX_ZOOM || Math.max(x, y) >= 1 << zoom) {
        throw BadRequest.invalid("there is no tile " + zoom + "/" + x + "/" + y);
      }
      return Reply.of(VectorTile.TYPE, encode(catalog.layer(tile.group(1)), zoom, x, y, request));
    }
    if (description.matches()) {
      return Reply.json(describe(catalog.layer(description.group(1)), request));
    }
    throw new BadRequest(
        BadRequest.NOT_FOUND, "ask for /tiles/LAYER/{z}/{x}/{y}.pbf or /tiles/LAYER.json");
  }

  private static byte[] encode(Layer layer, int zoom, int x, int y, Request request)
      throws IOException {
    double side = WORLD_METRES / (1 << zoom);
    double west = x * side - WORLD_METRES / 2;
    double north = WORLD_METRES / 2 - y * side;
    var area = new ReferencedEnvelope(west, west + side, north - side, north, MERCATOR.crs());
    Query query = new Query(layer.name(), request.ecql(layer));
    List<String> properties = properties(layer, request);
    properties.add(layer.geometry().getLocalName());
    query.setPropertyNames(properties);
    return VectorTile.encode(
        List.of(new TileLayers(area, VectorTile.BUFFER).of(layer.name(), layer.source(), query)),
        side / PIXELS * Units.STANDARD_DPI / 0.0254);
  }

  private static List<String> properties(Layer layer, Request request) throws IOException {
    List<String> keys = new ArrayList<>(TileLayers.keysOf(layer.schema()));
    if (request.optional("PROPERTYNAME").isPresent()) {
      keys.retainAll(layer.attributes(request.required("PROPERTYNAME")));
    }
    return keys;
  }

  /** TileJSON 3.0.0. The request's filter and properties are passed on to the tiles. */
  private static Map<String, Object> describe(Layer layer, Request request) throws IOException {
    request.ecql(layer);
    Map<String, String> fields = new LinkedHashMap<>();
    for (String key : properties(layer, request)) {
      Class<?> type = layer.schema().getType(key).getBinding();
      fields.put(
          key,
          Number.class.isAssignableFrom(type)
              ? "Number"
              : type == Boolean.class ? "Boolean" : "String");
    }
    String name = URLEncoder.encode(layer.name(), UTF_8).replace("+", "%20");
    Envelope bounds = layer.bounds(Srs.LON_LAT.crs()).intersection(WORLD_DEGREES);
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("tilejson", "3.0.0");
    json.put("name", layer.name());
    json.put("tiles", List.of(request.addressOf(PATH + name + "/{z}/{x}/{y}.pbf")));
    json.put("minzoom", 0);
    json.put("maxzoom", ADVERTISED_ZOOM);
    if (!bounds.isNull()) {
      json.put("bounds", MapPage.corners(bounds));
    }
    json.put("vector_layers", List.of(Map.of("id", layer.name(), "fields", fields)));
    return json;
  }
}
