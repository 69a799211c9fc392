package org.geoserver.gwc;

import java.util.Set;
import org.geoserver.gwc.config.GWCConfig;
import org.geowebcache.grid.GridSetBroker;
import org.geowebcache.layer.TileLayer;

public class GWC {
  private GWC() {}

  public static native GWC get();

  public native GWCConfig getConfig();

  public native boolean tileLayerExists(String name);

  public native TileLayer getTileLayerByName(String name);

  public native GridSetBroker getGridSetBroker();

  public native void save(TileLayer layer);

  public native Set<String> getTileLayersByFeatureType(String namespace, String name);

  public native void truncate(String layer);
}
