package org.inlay.tools.inspect;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.geometry.Box;
import org.inlay.core.scan.Scan;
import org.inlay.core.scan.ScanRequest;
import org.inlay.core.schema.Attribute;
import org.locationtech.jts.geom.Geometry;

/**
 * Estimates for {@code inlay inspect} how much a map tile would read, on tiles of every zoom over a
 * few sampled rows. Thread-safe.
 */
final class TileSample {
  private static final int ZOOMS = 19;
  private static final int PLACES = 15;
  private static final double EQUATOR_METRES = 40_075_016.7;

  /** For each place, its tiles from zoom 0 on. Each lies in the one before. */
  private final List<Tile[]> places = new ArrayList<>();

  enum Work {
    FILES,
    ROW_GROUPS,
    PAGES,
    ROWS,
    BYTES
  }

  private record Tile(Box box, Map<Work, Long> work) {}

  TileSample(List<Report.Place> at, boolean inDegrees) {
    at.forEach(place -> places.add(tilesAt(place, inDegrees ? 360 : EQUATOR_METRES)));
  }

  /** A vertex from each of a few rows, spread evenly through a dataset. */
  static List<Report.Place> placesIn(Snapshot snapshot, Attribute geometry) throws IOException {
    List<Report.Place> found = new ArrayList<>();
    long rows = snapshot.files().stream().mapToLong(file -> file.entry().rows()).sum();
    int count = (int) Math.min(PLACES, rows);
    try (Scan scan = new Scan(new ScanRequest(snapshot), List.of(geometry))) {
      long position = 0;
      for (int i = 0; i < count; i++) {
        position += scan.skip((2 * i + 1) * rows / (2L * count) - position) + 1;
        if (scan.next() && scan.value(0) instanceof Geometry shape && !shape.isEmpty()) {
          found.add(new Report.Place(shape.getCoordinate().x, shape.getCoordinate().y));
        }
      }
    }
    return found;
  }

  private static Tile[] tilesAt(Report.Place place, double world) {
    Tile[] tiles = new Tile[ZOOMS];
    for (int zoom = 0; zoom < ZOOMS; zoom++) {
      double side = Math.scalb(world, -zoom);
      double x = Math.floor((place.x() + world / 2) / side) * side - world / 2;
      double y = Math.floor((place.y() + world / 2) / side) * side - world / 2;
      tiles[zoom] = new Tile(new Box(x, y, x + side, y + side), new ConcurrentHashMap<>());
    }
    return tiles;
  }

  /** Charges some work to every tile that cannot rule this box out. */
  void charge(Box box, Work work, long amount) {
    for (Tile[] tiles : places) {
      for (int zoom = 0; zoom < ZOOMS && box.intersects(tiles[zoom].box); zoom++) {
        tiles[zoom].work.merge(work, amount, Long::sum);
      }
    }
  }

  List<Report.Tile> medians() {
    List<Report.Tile> medians = new ArrayList<>();
    for (int zoom = 0; zoom < ZOOMS && !places.isEmpty(); zoom++) {
      medians.add(
          new Report.Tile(
              zoom,
              median(zoom, Work.FILES),
              median(zoom, Work.ROW_GROUPS),
              median(zoom, Work.PAGES),
              median(zoom, Work.ROWS),
              median(zoom, Work.BYTES)));
    }
    return medians;
  }

  private long median(int zoom, Work work) {
    return places.stream()
        .mapToLong(tiles -> tiles[zoom].work.getOrDefault(work, 0L))
        .sorted()
        .toArray()[places.size() / 2];
  }
}
