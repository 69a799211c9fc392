package org.inlay.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.Socket;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the preview server refuses, and how it says so. */
class PreviewIT {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          width=5000             | WIDTH must be a whole number from 1 to 4096
          bbox=1,2,3             | BBOX must be a lower and an upper corner
          bbox=0,0,1,NaN         | BBOX must be a lower and an upper corner
          bbox=a,b,c,d           | BBOX must hold numbers
          bbox=1,1,1,1           | BBOX has no area
          srs=EPSG:1             | EPSG:1 is not a known coordinate system
          srs=EPSG:27700         | places is not drawn in EPSG:27700
          format=image/gif       | FORMAT must be image/png
          cql_filter=name =      | CQL_FILTER
          cql_filter=nmae = 1    | nmae
          time=2024              | TIME needs GeoServer
          layers=<b>             | there is no layer <b>
          """)
  void explainsABadMapRequest(String parameter, String message) throws Exception {
    // Of two values for one name, the server takes the later.
    Answer answer =
        Answer.map(Server.PREVIEW, "layers=places", "srs=EPSG:4326", "bbox=0,0,1,1", parameter);
    assertThat(answer.response().statusCode()).isEqualTo(400);
    assertThat(answer.elements("ServiceException")).singleElement().asString().contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          count=-1                          | COUNT must be a whole number
          version=1.1.0                     | VERSION must be 2.0.0
          sortBy=size                       | places has no attribute size
          outputFormat=csv                  | the format must be
          filter=<Filter><Not/></Filter>    | use CQL_FILTER for Not
          filter=<Filter>                   | not well-formed
          """)
  void explainsABadFeatureRequest(String parameter, String message) throws Exception {
    Answer answer = Answer.features(Server.PREVIEW, "places", parameter);
    assertThat(answer.response().statusCode()).isEqualTo(400);
    assertThat(answer.elements("ExceptionText")).singleElement().asString().contains(message);
  }

  @Test
  void answersEvenAFilterThatOverflowsTheParser() throws Exception {
    String nested = "(".repeat(20_000) + "name = 'Lyon'" + ")".repeat(20_000);
    assertThat(
            Answer.features(Server.PREVIEW, "places", "cql_filter=" + nested)
                .elements("ExceptionText"))
        .containsExactly("CQL_FILTER: it nests too deeply");
  }

  @Test
  void answersOnLoopbackOnlyUnderItsOwnName() throws Exception {
    URI url = Server.preview();
    for (String host : List.of("localhost", "maps.example")) {
      try (Socket socket = new Socket(url.getHost(), url.getPort())) {
        String request = "GET /layers HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n";
        socket.getOutputStream().write(request.getBytes(UTF_8));
        assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
            .startsWith(host.equals("localhost") ? "HTTP/1.1 200" : "HTTP/1.1 400");
      }
    }
  }
}
