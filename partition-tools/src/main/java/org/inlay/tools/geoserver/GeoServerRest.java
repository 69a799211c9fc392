package org.inlay.tools.geoserver;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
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
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The part of GeoServer's REST API that publishes vector layers. Each {@code put} method creates
 * its object or updates the one that exists, so it can be repeated. Safe for concurrent use.
 */
public final class GeoServerRest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String SLD = "application/vnd.ogc.sld+xml";

  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(Duration.ofSeconds(20))
          .build();
  private final String url;
  private final String authorization;

  /** Talks to the GeoServer at {@code url}, such as {@code http://localhost:8080/geoserver}. */
  public GeoServerRest(URI url, String user, String password) {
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

  /** The address of a workspace's own service, such as {@code wms} or {@code wfs}. */
  public URI service(String workspace, String service) {
    return URI.create(url + "/" + encode(workspace) + "/" + service);
  }

  /** GeoServer's version. */
  public String version() throws IOException {
    for (JsonNode part : items(get("rest/about/version").at("/about/resource"))) {
      if (part.path("@name").asText().equals("GeoServer")) {
        return part.path("Version").asText();
      }
    }
    throw new IOException(url + ": this server does not call itself GeoServer");
  }

  /** The names of the modules on GeoServer's About page. */
  public List<String> modules() throws IOException {
    return get("rest/about/status").findValuesAsText("name");
  }

  /** Creates a workspace, unless it exists. */
  public void putWorkspace(String name) throws IOException {
    if (!exists("rest/workspaces/" + encode(name))) {
      sendJson("POST", "rest/workspaces", Map.of("workspace", Map.of("name", name)));
    }
  }

  /** Creates or updates a vector store of any kind, and its workspace. */
  public void putStore(String workspace, String store, Map<String, ?> parameters)
      throws IOException {
    putWorkspace(workspace);
    List<Map<String, String>> entries = new ArrayList<>();
    parameters.forEach((key, value) -> entries.add(Map.of("@key", key, "$", value.toString())));
    put(
        "rest/workspaces/" + encode(workspace) + "/datastores",
        store,
        "dataStore",
        Map.of("name", store, "enabled", true, "connectionParameters", Map.of("entry", entries)));
  }

  /** Removes a store that has no layers. */
  public void deleteStore(String workspace, String store) throws IOException {
    send("DELETE", storePath(workspace, store) + ".json", "application/json", "");
  }

  /** A store's connection parameters, with secrets encrypted; empty if there is no such store. */
  public Map<String, String> storeParameters(String workspace, String store) throws IOException {
    Map<String, String> parameters = new HashMap<>();
    if (exists(storePath(workspace, store))) {
      JsonNode saved = get(storePath(workspace, store));
      for (JsonNode entry : items(saved.at("/dataStore/connectionParameters/entry"))) {
        parameters.put(entry.path("@key").asText(), entry.path("$").asText());
      }
    }
    return parameters;
  }

  /** The names of a store's layers in GeoServer's catalog. */
  public List<String> publishedLayers(String workspace, String store) throws IOException {
    return layerNames(workspace, store, "configured");
  }

  /** The names that a store offers and that no layer uses yet. GeoServer opens the store. */
  public List<String> unpublishedLayers(String workspace, String store) throws IOException {
    return layerNames(workspace, store, "available");
  }

  /**
   * Publishes a layer, or updates it.
   *
   * @param settings fields of GeoServer's {@code featureType}, such as {@code nativeName} or {@code
   *     srs}; GeoServer works out the rest from the store
   */
  public void putLayer(String workspace, String store, String layer, Map<String, ?> settings)
      throws IOException {
    Map<String, Object> fields = new HashMap<>(Map.of("name", layer, "enabled", true));
    fields.putAll(settings);
    put(storePath(workspace, store) + "/featuretypes", layer, "featureType", fields);
  }

  /** GeoServer's {@code featureType} for a layer. */
  public JsonNode layer(String workspace, String store, String layer) throws IOException {
    return get(layerPath(workspace, store, layer)).path("featureType");
  }

  /** Turns on a layer's {@code time} or {@code elevation}, and keeps its other metadata. */
  public void putDimension(
      String workspace, String store, String layer, String dimension, String column)
      throws IOException {
    List<Object> entries = new ArrayList<>();
    for (JsonNode entry : items(layer(workspace, store, layer).at("/metadata/entry"))) {
      if (!entry.path("@key").asText().equals(dimension)) {
        entries.add(entry);
      } else if (entry.at("/dimensionInfo/enabled").asBoolean()
          && entry.at("/dimensionInfo/attribute").asText().equals(column)) {
        return;
      }
    }
    Map<String, Object> info =
        Map.of(
            "enabled",
            true,
            "attribute",
            column,
            "presentation",
            "CONTINUOUS_INTERVAL",
            "units",
            dimension.equals("time") ? "ISO8601" : "EPSG:5030");
    entries.add(Map.of("@key", dimension, "dimensionInfo", info));
    putLayer(workspace, store, layer, Map.of("metadata", Map.of("entry", entries)));
  }

  /**
   * Makes a workspace's WFS describe columns called {@code name} or {@code description}, which
   * GeoServer otherwise takes for GML's own and hides from clients. A workspace without WFS
   * settings gets a copy of the global ones.
   *
   * @return whether that changed anything
   */
  public boolean overrideGmlAttributes(String workspace) throws IOException {
    String own = "rest/services/wfs/workspaces/" + encode(workspace) + "/settings";
    String current = exists(own) ? own : "rest/services/wfs/settings";
    String settings = send("GET", current + ".xml", "text/xml", "");
    String off = "<overrideGMLAttributes>false";
    if (!settings.contains(off)) {
      return false;
    }
    send(
        "PUT",
        own + ".xml",
        "text/xml; charset=UTF-8",
        settings.replace(off, "<overrideGMLAttributes>true").replaceFirst("<id>[^<]*</id>", ""));
    return true;
  }

  /** The names of a workspace's vector stores. */
  public List<String> stores(String workspace) throws IOException {
    return get("rest/workspaces/" + encode(workspace) + "/datastores").findValuesAsText("name");
  }

  /** Creates or replaces a workspace's style from SLD 1.0 text. */
  public void putStyle(String workspace, String style, String sld) throws IOException {
    String styles = "rest/workspaces/" + encode(workspace) + "/styles";
    if (exists(styles + "/" + encode(style))) {
      send("PUT", styles + "/" + encode(style), SLD, sld);
    } else {
      send("POST", styles + "?name=" + encode(style), SLD, sld);
    }
  }

  /** Makes one of the workspace's styles a layer's default. */
  public void putDefaultStyle(String workspace, String layer, String style) throws IOException {
    sendJson(
        "PUT",
        "rest/workspaces/" + encode(workspace) + "/layers/" + encode(layer) + ".json",
        Map.of("layer", Map.of("defaultStyle", Map.of("name", workspace + ":" + style))));
  }

  /** Makes GeoServer close a store and forget the schemas that it read from it. */
  public void resetStore(String workspace, String store) throws IOException {
    send("POST", storePath(workspace, store) + "/reset", "application/json", "");
  }

  /** Recomputes a layer's bounds from its data. */
  public void recomputeBounds(String workspace, String store, String layer) throws IOException {
    sendJson(
        "PUT",
        layerPath(workspace, store, layer) + ".json?recalculate=nativebbox,latlonbbox",
        Map.of("featureType", Map.of("name", layer)));
  }

  /** Empties a layer's tile cache, if it has one. */
  public void emptyTiles(String workspace, String layer) throws IOException {
    String name = workspace + ":" + layer;
    for (JsonNode cached : JSON.readTree(send("GET", "gwc/rest/layers.json", "text/plain", ""))) {
      if (cached.asText().equals(name)) {
        String text = name.replace("&", "&amp;").replace("<", "&lt;");
        send(
            "POST",
            "gwc/rest/masstruncate",
            "text/xml",
            "<truncateLayer><layerName>" + text + "</layerName></truncateLayer>");
      }
    }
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

  private List<String> layerNames(String workspace, String store, String list) throws IOException {
    JsonNode names = getJson(storePath(workspace, store) + "/featuretypes.json?list=" + list);
    return list.equals("configured")
        ? names.findValuesAsText("name")
        : items(names.at("/list/string")).stream().map(JsonNode::asText).toList();
  }

  private JsonNode getJson(String pathAndQuery) throws IOException {
    String body = send("GET", pathAndQuery, "application/json", "");
    if (!body.startsWith("{")) {
      throw new IOException(url + ": this address does not answer as GeoServer does");
    }
    return JSON.readTree(body);
  }

  private void put(String collection, String name, String kind, Map<String, ?> fields)
      throws IOException {
    String path = collection + "/" + encode(name);
    if (exists(path)) {
      sendJson("PUT", path + ".json", Map.of(kind, fields));
    } else {
      sendJson("POST", collection, Map.of(kind, fields));
    }
  }

  private boolean exists(String path) throws IOException {
    try {
      get(path);
      return true;
    } catch (RestException e) {
      if (e.status() == 404) {
        return false;
      }
      throw e;
    }
  }

  private void sendJson(String method, String path, Object body) throws IOException {
    send(method, path, "application/json; charset=UTF-8", JSON.writeValueAsString(body));
  }

  /** GeoServer writes a list of one as the item alone. */
  private static List<JsonNode> items(JsonNode node) {
    List<JsonNode> items = new ArrayList<>();
    if (node.isArray()) {
      node.forEach(items::add);
    } else if (!node.isMissingNode()) {
      items.add(node);
    }
    return items;
  }

  private static String storePath(String workspace, String store) {
    return "rest/workspaces/" + encode(workspace) + "/datastores/" + encode(store);
  }

  private static String layerPath(String workspace, String store, String layer) {
    return storePath(workspace, store) + "/featuretypes/" + encode(layer);
  }

  private static String encode(String segment) {
    return URLEncoder.encode(segment, UTF_8).replace("+", "%20");
  }
}
