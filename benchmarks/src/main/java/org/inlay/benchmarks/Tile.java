package org.inlay.benchmarks;

import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/** A tile of the usual Web Mercator pyramid. */
record Tile(int zoom, int x, int y) {
  private static final double EARTH_RADIUS = 6_378_137;

  static Tile at(int zoom, Coordinate place) {
    double northing = Math.log(Math.tan(Math.PI / 4 + Math.toRadians(place.y) / 2));
    return new Tile(
        zoom,
        (int) ((place.x + 180) / 360 * (1 << zoom)),
        (int) ((1 - northing / Math.PI) / 2 * (1 << zoom)));
  }

  static List<Tile> onBuildings(int zoom, int count) {
    return Buildings.places(count).stream().map(place -> at(zoom, place)).toList();
  }

  Envelope degrees() {
    return new Envelope(
        Math.toDegrees(radians(x)), Math.toDegrees(radians(x + 1)), latitude(y), latitude(y + 1));
  }

  Envelope metres() {
    return new Envelope(
        EARTH_RADIUS * radians(x),
        EARTH_RADIUS * radians(x + 1),
        -EARTH_RADIUS * radians(y),
        -EARTH_RADIUS * radians(y + 1));
  }

  private double latitude(int edge) {
    return Math.toDegrees(Math.atan(Math.sinh(-radians(edge))));
  }

  private double radians(int edge) {
    return Math.PI * (2.0 * edge / (1 << zoom) - 1);
  }
}
