package org.inlay.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import org.locationtech.jts.geom.Envelope;

/** One layer of a server that has {@code /wms} and {@code /wfs} below its address. */
record Service(String address, String layer) {

  /** A map around the tile's centre, at its scale. An empty style is the default. */
  Request getMap(Tile tile, String style, int pixels) {
    Envelope box = tile.metres();
    box.expandBy(box.getWidth() * (pixels - 256) / 512);
    return getMap("EPSG:3857", box, style, pixels);
  }

  Request getWorld(String style, int width) {
    return getMap("EPSG:4326", new Envelope(-180, 180, -90, 90), style, width);
  }

  Request getMap(String srs, Envelope box, String style, int width) {
    String query = mapQuery(srs, box, style, width) + "&format=image/png";
    return tally -> tally.addPicture(get(query, "png"));
  }

  Request getVectorTile(Tile tile) {
    String query =
        mapQuery("EPSG:3857", tile.metres(), "", 256)
            + "&format=application/vnd.mapbox-vector-tile";
    return tally -> tally.addVectorTile(get(query, "vector-tile"));
  }

  private String mapQuery(String srs, Envelope box, String style, int width) {
    long height = Math.round(width * box.getHeight() / box.getWidth());
    return "/wms?service=WMS&version=1.1.1&request=GetMap&transparent=true"
        + "&srs=%s&layers=%s&styles=%s&width=%d&height=%d"
            .formatted(srs, layer, style, width, height)
        + "&bbox=%s,%s,%s,%s".formatted(box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY());
  }

  Request getGeoJson(Tile tile) {
    String query = getFeature(tile) + "&outputFormat=application/json";
    return tally -> tally.addGeoJson(get(query, "json"));
  }

  Request getGml(Tile tile) {
    String query = getFeature(tile);
    return tally -> tally.addGml(get(query, "gml"));
  }

  /** The layer's first rows, as they arrive. */
  InputStream download(int rows, String format) throws IOException {
    String query =
        "/wfs?service=WFS&version=2.0.0&request=GetFeature&typeNames=%s&count=%d&outputFormat=%s"
            .formatted(layer, rows, format);
    return URI.create(address + query).toURL().openStream();
  }

  private String getFeature(Tile tile) {
    Envelope box = tile.degrees();
    return "/wfs?service=WFS&version=2.0.0&request=GetFeature"
        + "&typeNames=%s&bbox=%s,%s,%s,%s,urn:ogc:def:crs:EPSG::4326"
            .formatted(layer, box.getMinY(), box.getMinX(), box.getMaxY(), box.getMaxX());
  }

  private byte[] get(String query, String format) throws IOException {
    URLConnection connection = URI.create(address + query).toURL().openConnection();
    try (InputStream in = connection.getInputStream()) {
      byte[] body = in.readAllBytes();
      if (!connection.getContentType().contains(format)) {
        throw new IOException(address + query + ": " + new String(body, UTF_8));
      }
      return body;
    }
  }
}
