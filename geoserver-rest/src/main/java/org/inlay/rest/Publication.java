package org.inlay.rest;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/**
 * One Inlay store in a GeoServer workspace, and its layers. Every step can be repeated.
 *
 * @param only the layers that every step is limited to; empty for all
 */
public record Publication(GeoServerRest rest, String workspace, String store, Set<String> only) {
  private static final String MODULE = "GeoParquet (Inlay)";

  /** What GeoServer declares for data that has no CRS. */
  private static final String NO_CRS = "EPSG:404000";

  private static final Set<String> GML_NAMES = Set.of("name", "description", "location");

  public Publication(GeoServerRest rest, String workspace, String store) {
    this(rest, workspace, store, Set.of());
  }

  /**
   * Creates or updates the store and publishes the layers that are new. Parameters and layer
   * settings that an administrator added stay. If GeoServer cannot open the dataset, the store is
   * put back as it was.
   *
   * @param refresh whether GeoServer is to reopen the store and forget its schemas and tiles
   */
  public void publish(Map<String, String> parameters, boolean refresh) throws IOException {
    Map<String, String> before = rest.storeParameters(workspace, store);
    if (!before.isEmpty() && !isInlay(before)) {
      throw new IOException(
          workspace + ":" + store + " is another kind of store; choose a new name with --store");
    }
    Map<String, String> after = new HashMap<>(before);
    after.keySet().removeAll(Set.of("dataset_url", "remote_uri"));
    after.putAll(parameters);
    if (!after.equals(before)) {
      rest.putStore(workspace, store, after);
    } else if (refresh) {
      rest.resetStore(workspace, store);
    }
    List<String> unpublished;
    try {
      useFirstLayer();
      unpublished = rest.unpublishedLayers(workspace, store);
    } catch (RestException e) {
      String reason = whyUnreadable(e);
      restore(before);
      throw new IOException(
          rest.modules().contains(MODULE)
              ? "GeoServer cannot open the dataset: " + reason
              : "GeoServer lacks the Inlay plugin; put its jar in WEB-INF/lib and restart GeoServer",
          e);
    }
    Set<String> offered = new TreeSet<>(unpublished);
    offered.addAll(rest.publishedLayers(workspace, store));
    for (String layer : only) {
      if (!offered.contains(layer)) {
        restore(before);
        throw new IOException(
            "the dataset has no layer " + layer + "; it has " + String.join(", ", offered));
      }
    }
    if (refresh) {
      for (String layer : layers()) {
        rest.emptyTiles(workspace, layer);
      }
    }
    add(chosen(unpublished));
  }

  /** A layer that GeoServer cannot open is reported once the others are published. */
  private void add(List<String> layers) throws IOException {
    List<String> faults = new ArrayList<>();
    for (String layer : layers) {
      try {
        rest.putLayer(workspace, store, layer, Map.of());
        // GeoServer's pages fill in a layer's native CRS, but its REST API does not.
        String code = rest.layer(workspace, store, layer).path("srs").asText(NO_CRS);
        if (!code.equals(NO_CRS)) {
          rest.putLayer(workspace, store, layer, Map.of("nativeCRS", code));
        }
      } catch (RestException e) {
        faults.add(layer + " (" + e.reason() + ")");
      }
    }
    if (!faults.isEmpty()) {
      throw new IOException("GeoServer cannot publish " + String.join(", ", faults));
    }
  }

  /** A dataset that was renamed keeps its layer's name once that is used, and is then not new. */
  private void useFirstLayer() throws IOException {
    List<String> published = rest.publishedLayers(workspace, store);
    try {
      if (!published.isEmpty()) {
        rest.layer(workspace, store, published.get(0));
      }
    } catch (RestException reportedByTheListing) {
      // A store that cannot be opened fails the next request too, which asks for the cause.
    }
  }

  private void restore(Map<String, String> parameters) throws IOException {
    if (parameters.isEmpty()) {
      rest.deleteStore(workspace, store);
    } else {
      rest.putStore(workspace, store, parameters);
    }
  }

  private List<String> chosen(List<String> layers) {
    return layers.stream().filter(layer -> only.isEmpty() || only.contains(layer)).toList();
  }

  /** Listing a broken store hides the cause, but adding a layer to it tells. */
  private String whyUnreadable(RestException listing) throws IOException {
    try {
      rest.putLayer(workspace, store, UUID.randomUUID().toString(), Map.of());
      return listing.reason();
    } catch (RestException e) {
      return e.reason();
    }
  }

  /**
   * Lets WFS clients see columns whose names GML also uses, unless that would change how another
   * kind of store in the workspace is served.
   *
   * @return what the administrator should know, if anything
   */
  public Optional<String> exposeGmlNames() throws IOException {
    Set<String> hidden = new TreeSet<>();
    for (String layer : layers()) {
      hidden.addAll(
          rest.layer(workspace, store, layer).path("attributes").findValuesAsText("name"));
    }
    hidden.retainAll(GML_NAMES);
    if (hidden.isEmpty() || !rest.hidesGmlNames(workspace)) {
      return Optional.empty();
    }
    String purpose = "for WFS clients to see the column " + String.join(" and ", hidden) + ".";
    for (String other : rest.stores(workspace)) {
      if (!isInlay(rest.storeParameters(workspace, other))) {
        return Optional.of(
            "'Override GML Attributes' must be on in GeoServer's WFS settings " + purpose);
      }
    }
    rest.overrideGmlAttributes(workspace);
    return Optional.of(
        "Workspace %s now has its own WFS settings, with 'Override GML Attributes' on %s"
            .formatted(workspace, purpose));
  }

  private static boolean isInlay(Map<String, String> parameters) {
    return "inlay".equals(parameters.get("dbtype"));
  }

  /** The store's published layers, of those that are chosen. */
  public List<String> layers() throws IOException {
    return chosen(rest.publishedLayers(workspace, store));
  }

  /** Turns on {@code time} or {@code elevation} in each layer that has a fitting column. */
  public void enableDimension(String dimension, String column) throws IOException {
    String bindings =
        dimension.equals("time")
            ? "java\\.(sql|util)\\.(Date|Timestamp)"
            : "java\\.lang\\.(Byte|Short|Integer|Long|Float|Double)|java\\.math\\..*";
    Set<String> fitting = new TreeSet<>();
    List<String> layers = new ArrayList<>();
    for (String layer : layers()) {
      for (JsonNode attribute : rest.layer(workspace, store, layer).findParents("binding")) {
        if (attribute.path("binding").asText().matches(bindings)) {
          fitting.add(attribute.path("name").asText());
          if (attribute.path("name").asText().equals(column)) {
            layers.add(layer);
          }
        }
      }
    }
    if (layers.isEmpty()) {
      String hint =
          fitting.isEmpty() ? "no column can" : "these can: " + String.join(", ", fitting);
      throw new IOException(
          "%s cannot give the %s of %s; %s".formatted(column, dimension, store, hint));
    }
    for (String layer : layers) {
      rest.putDimension(workspace, store, layer, dimension, column);
    }
  }

  /** Has the tile cache serve the layers as vector tiles, and returns their address templates. */
  public List<String> enableVectorTiles() throws IOException {
    List<String> addresses = new ArrayList<>();
    for (String layer : layers()) {
      rest.enableVectorTiles(workspace, layer).ifPresent(addresses::add);
    }
    return addresses;
  }

  /** Uploads a style and makes it the default of the layers. */
  public void style(String name, String sld) throws IOException {
    rest.putStyle(workspace, name, sld);
    for (String layer : layers()) {
      rest.putDefaultStyle(workspace, layer, name);
    }
  }
}
