package org.inlay.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.inlay.tools.geoserver.ScratchGeoServer;
import org.locationtech.jts.geom.Envelope;

/** Times GetMap on several stores in one scratch GeoServer, with its default styles. */
final class MapServer {
  private static final String WORKSPACE = "bench";

  /** A whole server warms up more slowly than a store. */
  private static final int TIME_FACTOR = 2;

  private record Layer(
      String table,
      String contender,
      String nativeName,
      Map<String, String> store,
      List<List<Tile>> zooms) {}

  private final Settings settings;
  private final List<Layer> layers = new ArrayList<>();

  MapServer(Settings settings) {
    this.settings = settings;
  }

  void add(
      String table,
      String contender,
      String nativeName,
      Callable<Map<String, String>> store,
      List<List<Tile>> zooms)
      throws Exception {
    if (settings.selects(contender)) {
      layers.add(new Layer(table, contender, nativeName, store.call(), zooms));
    }
  }

  void measure(Report report) throws Exception {
    if (settings.loadOnly()) {
      return;
    }
    try (ScratchGeoServer server =
        ScratchGeoServer.start(
            ScratchGeoServer.home().orElseThrow(),
            List.of(ScratchGeoServer.pluginJar(Programs.root())),
            0,
            settings.measuredJvmOptions())) {
      Map<Cell, List<Request>> cells = new LinkedHashMap<>();
      URI wms = server.rest().service(WORKSPACE, "wms");
      for (int i = 0; i < layers.size(); i++) {
        Layer layer = layers.get(i);
        String name = "layer" + i;
        server.rest().putStore(WORKSPACE, name, layer.store());
        server
            .rest()
            .putLayer(
                WORKSPACE,
                name,
                name,
                Map.of("nativeName", layer.nativeName(), "srs", "EPSG:4326"));
        for (List<Tile> tiles : layer.zooms()) {
          cells.put(
              new Cell(layer.table(), layer.contender(), "z" + tiles.get(0).zoom()),
              tiles.stream().map(tile -> getMap(wms, name, tile)).toList());
        }
      }
      report.paragraph("GeoServer %s.", server.rest().version());
      report.tables(
          Stopwatch.measure(cells, TIME_FACTOR * settings.secondsPerCell()),
          Report.Answers.PICTURES);
    }
  }

  private static Request getMap(URI wms, String layer, Tile tile) {
    Envelope box = tile.metres();
    URI url =
        URI.create(
            wms
                + "?service=WMS&version=1.1.1&request=GetMap&styles=&srs=EPSG:3857"
                + "&width=256&height=256&format=image/png&transparent=true"
                + "&layers=%s&bbox=%s,%s,%s,%s"
                    .formatted(layer, box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY()));
    return tally -> {
      URLConnection connection = url.toURL().openConnection();
      try (InputStream in = connection.getInputStream()) {
        byte[] body = in.readAllBytes();
        if (!"image/png".equals(connection.getContentType())) {
          throw new IOException(url + ": " + new String(body, UTF_8));
        }
        tally.addPicture(body);
      }
    };
  }
}
