package org.inlay.geoserver.mvt;

import java.util.List;
import org.geoserver.catalog.Catalog;
import org.geoserver.catalog.FeatureTypeInfo;
import org.geoserver.catalog.event.AbstractCatalogListener;
import org.geoserver.catalog.event.CatalogPostModifyEvent;
import org.geoserver.gwc.GWC;
import org.geotools.api.feature.type.Name;
import org.inlay.geoserver.Hook;
import org.inlay.geoserver.InlayLayers;
import org.jspecify.annotations.Nullable;

/**
 * Empties an Inlay layer's cached tiles when its attributes are customised. GeoServer does not, and
 * vector tiles would go on giving out an attribute that was removed.
 */
public final class AttributeChanges extends AbstractCatalogListener {
  private final Hook hook = new Hook("changes of attributes");

  public AttributeChanges(Catalog catalog) {
    catalog.addListener(this);
  }

  @Override
  public void handlePostModifyEvent(CatalogPostModifyEvent event) {
    hook.attempt(() -> emptyTiles(event), () -> false);
  }

  private static boolean emptyTiles(CatalogPostModifyEvent event) {
    if (!(event.getSource() instanceof FeatureTypeInfo layer
        && touchesAttributes(event)
        && InlayLayers.isInlay(layer))) {
      return false;
    }
    Name name = layer.getQualifiedName();
    GWC cache = GWC.get();
    cache
        .getTileLayersByFeatureType(name.getNamespaceURI(), name.getLocalPart())
        .forEach(cache::truncate);
    return true;
  }

  /** GeoServer names the attributes in other saves too, such as that of new bounds. */
  private static boolean touchesAttributes(CatalogPostModifyEvent event) {
    int at = event.getPropertyNames().indexOf("attributes");
    return at >= 0
        && !(isNone(event.getOldValues().get(at)) && isNone(event.getNewValues().get(at)));
  }

  private static boolean isNone(@Nullable Object attributes) {
    return attributes == null || (attributes instanceof List<?> list && list.isEmpty());
  }
}
