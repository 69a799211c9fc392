package org.inlay.benchmarks;

import java.util.List;
import java.util.function.Consumer;
import org.geotools.api.feature.simple.SimpleFeature;
import org.locationtech.jts.geom.Envelope;

/** Turns the rows whose box meets a tile into GeoTools features, ready for the renderer. */
interface TileReader {
  void read(Envelope tile, boolean allAttributes, Consumer<SimpleFeature> sink) throws Exception;

  default List<Request> requests(List<Tile> tiles, boolean allAttributes) {
    return tiles.stream()
        .map(Tile::degrees)
        .<Request>map(box -> tally -> read(box, allAttributes, row -> tally.addDrawn(row, box)))
        .toList();
  }
}
