package org.inlay.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import org.inlay.core.Json;

/** Sends authenticated requests to one GeoServer, and words its failures. Thread-safe. */
public final class RestClient {
  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(Duration.ofSeconds(20))
          .build();
  private final String url;
  private final String authorization;

  RestClient(URI url, String user, String password) {
    if (url.getHost() == null || !String.valueOf(url.getScheme()).matches("https?")) {
      throw new IllegalArgumentException(
          url + ": GeoServer's address looks like http://localhost:8080/geoserver");
    }
    if (url.getUserInfo() != null) {
      throw new IllegalArgumentException("GeoServer's address must not hold a user or password");
    }
    // People paste the address of the page they have open.
    this.url = url.toString().replaceFirst("(/web(/.*|\\?.*)?|/rest/?|/+)$", "");
    this.authorization =
        "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
  }

  /** Without a final slash. */
  String url() {
    return url;
  }

  /** Reads a resource below GeoServer's address, such as {@code rest/layers}, as JSON. */
  public JsonNode get(String path) throws IOException {
    return getJson(path + ".json?quietOnNotFound=true");
  }

  /** Sends any request below GeoServer's address and returns the body of a successful answer. */
  public String send(String method, String path, String contentType, String body)
      throws IOException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url + "/" + path))
            .method(method, BodyPublishers.ofString(body))
            .header("Authorization", authorization)
            .header("Content-Type", contentType)
            .timeout(Duration.ofMinutes(10))
            .build();
    HttpResponse<String> response;
    try {
      response = client.send(request, BodyHandlers.ofString());
    } catch (ConnectException e) {
      throw new IOException(url + ": nothing answers at this address", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException(url + ": interrupted");
    }
    if (response.statusCode() >= 300) {
      throw new RestException(
          method + " " + url + "/" + path.replaceFirst("\\?.*", ""),
          response.statusCode(),
          response
              .headers()
              .firstValue("Location")
              .map("moved to "::concat)
              .orElse(response.body()));
    }
    return response.body();
  }

  JsonNode getJson(String pathAndQuery) throws IOException {
    String body = send("GET", pathAndQuery, "application/json", "");
    if (!body.startsWith("{")) {
      throw new IOException(url + ": this address does not answer as GeoServer does");
    }
    return Json.MAPPER.readTree(body);
  }

  /** Creates the named member of a collection, or updates it. */
  void put(String collection, String name, String kind, Map<String, ?> fields) throws IOException {
    String path = collection + "/" + encode(name);
    if (exists(path)) {
      sendJson("PUT", path + ".json", Map.of(kind, fields));
    } else {
      sendJson("POST", collection, Map.of(kind, fields));
    }
  }

  boolean exists(String path) throws IOException {
    return find(path + ".json").isPresent();
  }

  /** The text of a resource, whose path ends in its format; empty if there is no such resource. */
  Optional<String> find(String path) throws IOException {
    try {
      return Optional.of(send("GET", path + "?quietOnNotFound=true", "text/plain", ""));
    } catch (RestException e) {
      if (e.status() == 404) {
        return Optional.empty();
      }
      throw e;
    }
  }

  void sendXml(String method, String path, String body) throws IOException {
    send(method, path, "text/xml; charset=UTF-8", body);
  }

  void sendJson(String method, String path, Object body) throws IOException {
    send(method, path, "application/json; charset=UTF-8", Json.MAPPER.writeValueAsString(body));
  }

  static String encode(String segment) {
    return URLEncoder.encode(segment, UTF_8).replace("+", "%20");
  }
}
