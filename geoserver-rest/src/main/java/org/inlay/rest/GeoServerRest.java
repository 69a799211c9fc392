package org.inlay.rest;

import static org.inlay.rest.RestClient.encode;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The part of GeoServer's REST API that publishes vector layers. Each {@code put} method creates
 * its object or updates the one that exists, so it can be repeated. Safe for concurrent use.
 */
public final class GeoServerRest {
  private static final String SLD = "application/vnd.ogc.sld+xml";
  private static final String GML_NAMES_HIDDEN = "<overrideGMLAttributes>false";
  private static final String VECTOR_TILES = "<string>application/vnd.mapbox-vector-tile</string>";

  private final RestClient client;

  /** Talks to the GeoServer at {@code url}, such as {@code http://localhost:8080/geoserver}. */
  public GeoServerRest(URI url, String user, String password) {
    client = new RestClient(url, user, password);
  }

  /** For requests that have no method here. */
  public RestClient client() {
    return client;
  }

  /** The address of a workspace's own service, such as {@code wms} or {@code wfs}. */
  public URI service(String workspace, String service) {
    return URI.create(client.url() + "/" + encode(workspace) + "/" + service);
  }

  /** GeoServer's version. */
  public String version() throws IOException {
    for (JsonNode part : items(client.get("rest/about/version").at("/about/resource"))) {
      if (part.path("@name").asText().equals("GeoServer")) {
        return part.path("Version").asText();
      }
    }
    throw new IOException(client.url() + ": this server does not call itself GeoServer");
  }

  /** The names of the modules on GeoServer's About page. */
  List<String> modules() throws IOException {
    return client.get("rest/about/status").findValuesAsText("name");
  }

  /** Creates a workspace, unless it exists. */
  public void putWorkspace(String name) throws IOException {
    if (!client.exists("rest/workspaces/" + encode(name))) {
      client.sendJson("POST", "rest/workspaces", Map.of("workspace", Map.of("name", name)));
    }
  }

  /** Creates or updates a vector store of any kind, and its workspace. */
  public void putStore(String workspace, String store, Map<String, ?> parameters)
      throws IOException {
    putWorkspace(workspace);
    List<Map<String, String>> entries = new ArrayList<>();
    parameters.forEach((key, value) -> entries.add(Map.of("@key", key, "$", value.toString())));
    client.put(
        "rest/workspaces/" + encode(workspace) + "/datastores",
        store,
        "dataStore",
        Map.of("name", store, "enabled", true, "connectionParameters", Map.of("entry", entries)));
  }

  /** Removes a store that has no layers. */
  void deleteStore(String workspace, String store) throws IOException {
    client.send("DELETE", storePath(workspace, store) + ".json", "application/json", "");
  }

  /** A store's connection parameters, with secrets encrypted; empty if there is no such store. */
  public Map<String, String> storeParameters(String workspace, String store) throws IOException {
    Map<String, String> parameters = new HashMap<>();
    if (client.exists(storePath(workspace, store))) {
      JsonNode saved = client.get(storePath(workspace, store));
      for (JsonNode entry : items(saved.at("/dataStore/connectionParameters/entry"))) {
        parameters.put(entry.path("@key").asText(), entry.path("$").asText());
      }
    }
    return parameters;
  }

  /** The names of a store's layers in GeoServer's catalog. */
  List<String> publishedLayers(String workspace, String store) throws IOException {
    return client.get(storePath(workspace, store) + "/featuretypes").findValuesAsText("name");
  }

  /** The names that a store offers and that no layer uses yet. GeoServer opens the store. */
  public List<String> unpublishedLayers(String workspace, String store) throws IOException {
    JsonNode names =
        client.getJson(storePath(workspace, store) + "/featuretypes.json?list=available");
    return items(names.at("/list/string")).stream().map(JsonNode::asText).toList();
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
    client.put(storePath(workspace, store) + "/featuretypes", layer, "featureType", fields);
  }

  /** GeoServer's {@code featureType} for a layer. */
  public JsonNode layer(String workspace, String store, String layer) throws IOException {
    return client
        .get(storePath(workspace, store) + "/featuretypes/" + encode(layer))
        .path("featureType");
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

  /** Whether a workspace's WFS takes columns such as {@code name} for GML's own, and hides them. */
  boolean hidesGmlNames(String workspace) throws IOException {
    return wfsSettings(workspace).contains(GML_NAMES_HIDDEN);
  }

  /** Turns that off. A workspace without WFS settings gets a copy of the global ones. */
  void overrideGmlAttributes(String workspace) throws IOException {
    String settings =
        wfsSettings(workspace)
            .replace(GML_NAMES_HIDDEN, "<overrideGMLAttributes>true")
            .replaceFirst("<id>[^<]*</id>", "");
    client.sendXml("PUT", wfsPath(workspace), settings);
  }

  private String wfsSettings(String workspace) throws IOException {
    Optional<String> own = client.find(wfsPath(workspace));
    return own.isPresent()
        ? own.get()
        : client.send("GET", "rest/services/wfs/settings.xml", "text/xml", "");
  }

  /** The names of a workspace's vector stores. */
  List<String> stores(String workspace) throws IOException {
    return client
        .get("rest/workspaces/" + encode(workspace) + "/datastores")
        .findValuesAsText("name");
  }

  /** Creates or replaces a workspace's style from SLD 1.0 text. */
  public void putStyle(String workspace, String style, String sld) throws IOException {
    String styles = "rest/workspaces/" + encode(workspace) + "/styles";
    if (client.exists(styles + "/" + encode(style))) {
      client.send("PUT", styles + "/" + encode(style), SLD, sld);
    } else {
      client.send("POST", styles + "?name=" + encode(style), SLD, sld);
    }
  }

  /** Makes one of the workspace's styles a layer's default. */
  void putDefaultStyle(String workspace, String layer, String style) throws IOException {
    client.sendJson(
        "PUT",
        "rest/workspaces/" + encode(workspace) + "/layers/" + encode(layer) + ".json",
        Map.of("layer", Map.of("defaultStyle", Map.of("name", workspace + ":" + style))));
  }

  /** Makes GeoServer close a store and forget the schemas that it read from it. */
  void resetStore(String workspace, String store) throws IOException {
    client.send("POST", storePath(workspace, store) + "/reset", "application/json", "");
  }

  /** Empties a layer's tile cache, if it has one. */
  void emptyTiles(String workspace, String layer) throws IOException {
    if (client.find(tileLayerPath(workspace, layer)).isPresent()) {
      String name = (workspace + ":" + layer).replace("&", "&amp;").replace("<", "&lt;");
      String request = "<truncateLayer><layerName>" + name + "</layerName></truncateLayer>";
      // This endpoint refuses a media type that has a charset.
      client.send("POST", "gwc/rest/masstruncate", "text/xml", request);
    }
  }

  /**
   * Adds vector tiles to the formats that a layer or group is cached in. Returns the template of
   * their addresses, unless the tile cache lacks the layer or a Web Mercator grid for it.
   */
  public Optional<String> enableVectorTiles(String workspace, String layer) throws IOException {
    String path = tileLayerPath(workspace, layer);
    String settings = client.find(path).orElse("");
    if (!settings.isEmpty() && !settings.contains(VECTOR_TILES)) {
      client.sendXml(
          "PUT", path, settings.replace("</mimeFormats>", VECTOR_TILES + "</mimeFormats>"));
    }
    return Stream.of("EPSG:900913", "WebMercatorQuad")
        .filter(grid -> settings.contains("<gridSetName>" + grid + "<"))
        .findFirst()
        .map(
            grid ->
                "%s/gwc/service/tms/1.0.0/%s:%s@%s@pbf/{z}/{x}/{y}.pbf?flipY=true"
                    .formatted(client.url(), encode(workspace), encode(layer), grid));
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

  private static String tileLayerPath(String workspace, String layer) {
    return "gwc/rest/layers/" + encode(workspace) + ":" + encode(layer) + ".xml";
  }

  private static String wfsPath(String workspace) {
    return "rest/services/wfs/workspaces/" + encode(workspace) + "/settings.xml";
  }

  private static String storePath(String workspace, String store) {
    return "rest/workspaces/" + encode(workspace) + "/datastores/" + encode(store);
  }
}
