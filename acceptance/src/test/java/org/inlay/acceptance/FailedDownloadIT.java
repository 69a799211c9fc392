package org.inlay.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.inlay.rest.GeoServerRest;
import org.inlay.rest.RestClient;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A download that meets a damaged row after its first bytes ends in a broken connection. */
class FailedDownloadIT {
  private static final String WORKSPACE = "damaged";
  private static final int GOOD_ROWS = 6000;
  private static final int FILES = 6;
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private static URI wfs;

  /** The good rows fill more than one row group of a GeoParquet download. */
  @BeforeAll
  static void publish() throws IOException {
    GeoServerRest rest = Server.geoserver().rest();
    Path dataset = Files.createDirectories(Datasets.path("junk-row/damaged"));
    for (int file = 0; file < FILES; file++) {
      Path written = Datasets.path("junk-row/written");
      Datasets.write(
          """
          SELECT n, %2$d AS file, repeat(md5(n::VARCHAR), 30) AS filler,
                 CASE WHEN n < %1$d THEN 'POINT (1 2)'::GEOMETRY::BLOB ELSE 'junk'::BLOB END AS geometry
          FROM range(%1$d + 1) a(n)"""
              .formatted(GOOD_ROWS, file),
          written,
          """
          , KV_METADATA {geo: '{"version": "1.1.0", "primary_column": "geometry", "columns": {"geometry":
            {"encoding": "WKB", "geometry_types": ["Point"], "bbox": [1, 2, 1, 2]}}}'}""");
      Files.move(written.resolve("0.parquet"), dataset.resolve(file + ".parquet"));
    }
    rest.putStore(WORKSPACE, "damaged", Server.parameters(dataset));
    Map<String, Object> box =
        Map.of("minx", 0, "miny", 0, "maxx", 3, "maxy", 3, "crs", "EPSG:4326");
    rest.putLayer(
        WORKSPACE,
        "damaged",
        "damaged",
        Map.of("nativeBoundingBox", box, "latLonBoundingBox", box));
    // With boxes, GML would meet the damage while it measures the collection, before any output.
    EncodersIT.configureWfs(rest, WORKSPACE, false, false);
    wfs = rest.service(WORKSPACE, "wfs");
  }

  @ParameterizedTest
  @CsvSource({
    "json, inlay, identity",
    "json, inlay, gzip",
    "json, geoserver, identity",
    "gml32, inlay, identity",
    "gml32, geoserver, identity",
    "csv, any, identity",
    "geoparquet, any, identity"
  })
  void aLateFailureBreaksTheConnection(String format, String encoder, String encoding)
      throws Exception {
    HttpResponse<InputStream> response =
        get("outputFormat=" + format + "&format_options=encoder:" + encoder, encoding);
    assertThat(response.statusCode()).isEqualTo(200);
    assertThatIOException()
        .isThrownBy(() -> response.body().transferTo(OutputStream.nullOutputStream()));
  }

  @Test
  void anEarlyFailureIsReportedByName() throws Exception {
    for (String format : new String[] {"json", "gml32", "geoparquet"}) {
      var response = get("outputFormat=" + format + "&startIndex=" + GOOD_ROWS, "identity");
      assertThat(response.statusCode()).isGreaterThanOrEqualTo(400);
      assertThat(response.body().readAllBytes()).asString().contains("0.parquet", "not valid WKB");
    }
  }

  /**
   * Each case fails on a file of its own, as the extension meets the first when it measures bounds.
   */
  @ParameterizedTest
  @CsvSource({
    "1, service=WFS&version=2.0.0&request=GetFeature&typeNames=damaged&outputFormat=json",
    "2, service=WFS&version=2.0.0&request=GetFeature&typeNames=damaged&outputFormat=geoparquet",
    "3, service=WMS&request=GetMap&format=image/png",
    "4, service=WMS&request=GetMap&format=application/vnd.mapbox-vector-tile",
    "5, service=WFS&version=2.0.0&request=GetFeature&typeNames=damaged&outputFormat=csv"
  })
  void theServerStatusShowsTheFailure(int file, String request) throws Exception {
    RestClient rest = Server.geoserver().rest().client();
    String map = "&layers=damaged&srs=EPSG:4326&bbox=0,0,3,3&width=64&height=64";
    URI failing =
        wfs.resolve(
            "ows?"
                + request
                + (request.contains("GetMap") ? map : "")
                + "&cql_filter=file="
                + file);
    Eventually.holds(
        () -> {
          CLIENT
              .sendAsync(HttpRequest.newBuilder(failing).build(), BodyHandlers.discarding())
              .exceptionally(cutOff -> null)
              .join();
          assertThat(rest.send("GET", "rest/about/status/inlay.html", "text/html", ""))
              .containsPattern(
                  "Store damaged:damaged: open[^:]*Last failed read: [^&]*%d.parquet[^&]*not valid WKB"
                      .formatted(file));
        });
  }

  private static HttpResponse<InputStream> get(String parameters, String encoding)
      throws Exception {
    String query = "?service=WFS&version=2.0.0&request=GetFeature&typeNames=damaged&";
    return CLIENT.send(
        HttpRequest.newBuilder(URI.create(wfs + query + parameters))
            .header("Accept-Encoding", encoding)
            .build(),
        BodyHandlers.ofInputStream());
  }
}
