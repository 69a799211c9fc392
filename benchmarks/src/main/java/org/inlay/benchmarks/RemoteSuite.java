package org.inlay.benchmarks;

import static org.inlay.benchmarks.QueriesSuite.hasKey;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.geotools.api.data.Query;
import org.inlay.testkit.FileServer;
import org.locationtech.jts.geom.Envelope;

/**
 * Reading over HTTP with latency. Each reader opens the dataset and is then asked only what it has
 * not been asked before, since a repeated request would time Inlay's cache.
 */
final class RemoteSuite implements Suite {
  private static final int FILES = 44;
  private static final Duration LATENCY = Duration.ofMillis(30);
  static final String TABLE = "With " + LATENCY.toMillis() + " ms of latency, ms each";
  private static final String PEER = "parquet-java";
  private static final int TILES = 12;

  /** The peer reads a key column of ten million rows for each. */
  private static final int KEYS = 1;

  /** Answers the two kinds of request. */
  interface Reader {
    void tile(Envelope box, boolean allAttributes, Tally tally) throws Exception;

    void key(String key, Tally tally) throws Exception;
  }

  private interface Job {
    void run(Reader reader, int number, Tally tally) throws Exception;
  }

  private record Kind(String name, int requests, Job job) {}

  @Override
  public void run(Settings settings, Report report) throws Exception {
    Path dataset = settings.buildings().haystack(FILES);
    if (settings.loadOnly()) {
      return;
    }

    List<Tile> tiles = Tile.onBuildings(14, 4 * TILES).stream().distinct().toList();
    List<String> keys = QueriesSuite.keys(2L * settings.rows());
    int count = Math.min(TILES, tiles.size());
    List<Kind> kinds =
        List.of(
            new Kind(
                "z14 tile, geometry",
                count,
                (reader, i, tally) -> reader.tile(tiles.get(i).degrees(), false, tally)),
            new Kind(
                "z14 tile, all attributes",
                count,
                (reader, i, tally) -> reader.tile(tiles.get(i).degrees(), true, tally)),
            new Kind("One key", KEYS, (reader, i, tally) -> reader.key(keys.get(i), tally)));
    try (FileServer server = new FileServer(dataset.resolveSibling(""))) {
      String uri = server.uri(BuildingData.LAYER);
      Map<String, Callable<Reader>> contenders = new LinkedHashMap<>();
      contenders.put(Report.INLAY, () -> inlay(uri));
      contenders.put(PEER, () -> new ParquetJavaReader(uri));
      contenders.keySet().removeIf(name -> !settings.selects(name));
      List<Measurement> measurements = new ArrayList<>();
      for (var contender : contenders.entrySet()) {
        // Without latency, for the JIT compiler.
        server.delayBy(Duration.ZERO);
        pass(contender.getValue().call(), kinds.get(1), Tally.checking());
        for (Kind kind : kinds) {
          measurements.add(measure(contender.getKey(), contender.getValue(), kind, server));
        }
      }
      report.tables(measurements, Report.Answers.ROWS);
      if (settings.selects(Report.INLAY)) {
        countRequests(uri, tiles.subList(0, count), keys, server, report);
      }
    }
  }

  private static Measurement measure(
      String contender, Callable<Reader> opener, Kind kind, FileServer server) throws Exception {
    Tally checked = Tally.checking();
    Reader reader = opener.call();
    server.delayBy(LATENCY);
    long start = System.nanoTime();
    pass(reader, kind, checked);
    double millis = (System.nanoTime() - start) / 1e6 / kind.requests;
    return new Measurement(
        new Cell(TABLE, contender, kind.name),
        millis,
        (double) checked.size() / kind.requests,
        checked.digest());
  }

  private static void pass(Reader reader, Kind kind, Tally tally) throws Exception {
    for (int i = 0; i < kind.requests; i++) {
      kind.job.run(reader, i, tally);
    }
  }

  private static void countRequests(
      String uri, List<Tile> tiles, List<String> keys, FileServer server, Report report)
      throws Exception {
    server.delayBy(LATENCY);
    Worst key = new Worst(server);
    Worst cold = new Worst(server);
    Worst repeated = new Worst(server);
    for (String wanted : keys.subList(0, Math.min(TILES, keys.size()))) {
      key.count(tally -> inlay(uri).key(wanted, tally));
    }
    for (Tile tile : tiles) {
      List<Reader> opened = new ArrayList<>();
      cold.count(
          tally -> {
            opened.add(inlay(uri));
            opened.get(0).tile(tile.degrees(), true, tally);
          });
      repeated.count(tally -> opened.get(0).tile(tile.degrees(), true, tally));
    }
    report.paragraph(
        "| Inlay at the server, worst of %d | Requests | Round trips | KiB |%n|---|--:|--:|--:|%n"
            + "| One key from cold, with the index | %s |%n"
            + "| A z14 tile from cold, with the index | %s |%n"
            + "| The same tile again | %s |",
        tiles.size(), key, cold, repeated);
  }

  /** The most that any of some requests cost. */
  private static final class Worst {
    private final FileServer server;
    private long requests;
    private long roundTrips;
    private long bytes;

    Worst(FileServer server) {
      this.server = server;
    }

    void count(Request request) throws Exception {
      server.reset();
      request.run(Tally.timing());
      requests = Math.max(requests, server.served().size());
      roundTrips = Math.max(roundTrips, server.roundTrips());
      bytes = Math.max(bytes, server.bytes());
    }

    @Override
    public String toString() {
      return requests + " | " + roundTrips + " | " + Report.whole(bytes / 1024.0);
    }
  }

  private static Reader inlay(String uri) throws IOException {
    Store store = Store.open(Map.of("dbtype", "inlay", "remote_uri", uri), BuildingData.LAYER);
    return new Reader() {
      @Override
      public void tile(Envelope box, boolean allAttributes, Tally tally) throws IOException {
        Query query = store.query(store.box(box));
        query.setPropertyNames(allAttributes ? Query.ALL_NAMES : new String[] {"geometry"});
        store.read(query, feature -> tally.addDrawn(feature, box));
      }

      @Override
      public void key(String key, Tally tally) throws IOException {
        store.read(store.query(hasKey(key)), tally::add);
      }
    };
  }
}
