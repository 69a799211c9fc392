package org.inlay.geoserver;

import org.geoserver.catalog.ResourceInfo;
import org.geotools.map.FeatureLayer;
import org.geotools.map.Layer;
import org.inlay.datastore.Handoff;
import org.inlay.datastore.InlayDataStoreFactory;

/** Tells Inlay's layers from those of other stores, without touching their data. */
public final class InlayLayers {
  private InlayLayers() {}

  public static boolean isInlay(Layer layer) {
    return layer instanceof FeatureLayer features && Handoff.isInlay(features.getFeatureSource());
  }

  public static boolean isInlay(ResourceInfo layer) {
    return new InlayDataStoreFactory().canProcess(layer.getStore().getConnectionParameters());
  }
}
