package org.inlay.geoserver.mvt;

import java.util.List;
import java.util.Locale;
import org.geoserver.catalog.Catalog;
import org.geoserver.catalog.LayerGroupInfo;
import org.geoserver.catalog.LayerInfo;
import org.geoserver.catalog.PublishedInfo;
import org.geoserver.gwc.GWC;
import org.geoserver.gwc.layer.GeoServerTileLayer;
import org.geoserver.ows.AbstractDispatcherCallback;
import org.geoserver.ows.HttpErrorCodeException;
import org.geoserver.ows.Request;
import org.geoserver.ows.Response;
import org.geoserver.platform.Operation;
import org.geoserver.security.DataAccessLimits;
import org.geoserver.security.VectorAccessLimits;
import org.geoserver.security.decorators.SecuredLayerInfo;
import org.geoserver.wms.GetMapRequest;
import org.geotools.api.filter.Filter;
import org.geowebcache.filter.security.SecurityFilter;
import org.geowebcache.grid.BoundingBox;
import org.geowebcache.grid.SRS;
import org.geowebcache.layer.TileLayer;
import org.inlay.geoserver.InlayLayers;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an Inlay layer's cached vector tiles for users who may read all of it. The tile cache gives
 * everyone the same tile, by default whatever the layer's rules, and a vector tile holds the data.
 *
 * <p>The cache's own check is told the layer but not the format, so it only notes the layer, and
 * the dispatcher's callbacks refuse. Its direct WMS integration skips that check, so such a user's
 * GetMap bypasses the cache. No hook guards this: if it does not link, no tile leaves.
 */
public final class CachedTileAccess extends AbstractDispatcherCallback implements SecurityFilter {
  private static final ThreadLocal<@Nullable PublishedInfo> REQUESTED = new ThreadLocal<>();

  private final Catalog secureCatalog;
  private final Catalog catalog;

  /** The second catalog is the one in which the cache looks up a name without a workspace. */
  public CachedTileAccess(Catalog secureCatalog, Catalog catalog) {
    this.secureCatalog = secureCatalog;
    this.catalog = catalog;
  }

  /** There is no extent when the cache only lists its layers. */
  @Override
  public void checkSecurity(TileLayer layer, @Nullable BoundingBox extent, @Nullable SRS srs) {
    if (extent != null && layer instanceof GeoServerTileLayer published) {
      REQUESTED.set(published.getPublishedInfo());
    }
  }

  /** The cache lets a user administer it only if every filter agrees. */
  @Override
  public boolean isAdmin() {
    return true;
  }

  /** For a tile that it lacks, the cache sends a GetMap of its own on the same thread. */
  @Override
  public Operation operationDispatched(Request request, Operation operation) {
    if (REQUESTED.get() != null && request.getKvp() != null) {
      check(request.getKvp().get("FORMAT"));
    }
    for (Object parameter : operation.getParameters()) {
      if (parameter instanceof GetMapRequest map
          && isVectorTile(map.getFormat())
          && GWC.get().getConfig().isDirectWMSIntegrationEnabled()
          && isPartlyHidden(cachedLayerOf(map))) {
        map.setFormat(VectorTileFormat.UNCACHED_NAME);
      }
    }
    return operation;
  }

  /** Finds the layer or group as the direct WMS integration does. */
  private @Nullable PublishedInfo cachedLayerOf(GetMapRequest map) {
    String name = map.getRawKvp() == null ? null : map.getRawKvp().get("LAYERS");
    if (name != null && !name.contains(":")) {
      PublishedInfo layer = catalog.getLayerByName(name);
      PublishedInfo found = layer != null ? layer : catalog.getLayerGroupByName(name);
      name = found == null ? name : found.prefixedName();
    }
    return name != null
            && GWC.get().tileLayerExists(name)
            && GWC.get().getTileLayerByName(name) instanceof GeoServerTileLayer cached
        ? cached.getPublishedInfo()
        : null;
  }

  @Override
  public Response responseDispatched(
      Request request, Operation operation, Object result, Response response) {
    if (REQUESTED.get() != null) {
      check(response.getMimeType(result, operation));
    }
    return response;
  }

  @Override
  public void finished(Request request) {
    REQUESTED.remove();
  }

  private void check(@Nullable Object format) {
    if (isVectorTile(format) && isPartlyHidden(REQUESTED.get())) {
      throw new HttpErrorCodeException(
          403,
          "Cached vector tiles are for users who may read the whole layer; log in, or use WMS");
    }
  }

  private static boolean isVectorTile(@Nullable Object format) {
    return String.valueOf(format).toLowerCase(Locale.ROOT).contains("mapbox-vector");
  }

  /** Whether a layer or group has Inlay's data, and the user may not read all of it. */
  private boolean isPartlyHidden(@Nullable PublishedInfo published) {
    List<LayerInfo> all = layersOf(published);
    if (published == null
        || all.stream().map(LayerInfo::getResource).noneMatch(InlayLayers::isInlay)) {
      return false;
    }
    List<LayerInfo> visible =
        layersOf(
            published instanceof LayerGroupInfo
                ? secureCatalog.getLayerGroup(published.getId())
                : secureCatalog.getLayer(published.getId()));
    return visible.size() < all.size() || visible.stream().anyMatch(CachedTileAccess::isLimited);
  }

  private static List<LayerInfo> layersOf(@Nullable PublishedInfo published) {
    if (published instanceof LayerGroupInfo group) {
      return group.layers();
    }
    return published instanceof LayerInfo layer ? List.of(layer) : List.of();
  }

  private static boolean isLimited(LayerInfo layer) {
    if (!(layer instanceof SecuredLayerInfo secured
        && secured.getWrapperPolicy().getLimits() instanceof DataAccessLimits limits)) {
      return false;
    }
    Filter rows = limits.getReadFilter();
    return (rows != null && !Filter.INCLUDE.equals(rows))
        || (limits instanceof VectorAccessLimits vector
            && (vector.getReadAttributes() != null
                || vector.getClipVectorFilter() != null
                || vector.getIntersectVectorFilter() != null));
  }
}
