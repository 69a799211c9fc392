package org.geoserver.catalog;

import java.util.List;
import org.geoserver.catalog.event.CatalogListener;
import org.geoserver.platform.GeoServerResourceLoader;
import org.geotools.api.feature.type.Name;

public interface Catalog {
  FeatureTypeInfo getFeatureTypeByName(Name name);

  FeatureTypeInfo getFeatureType(String id);

  List<DataStoreInfo> getDataStores();

  List<FeatureTypeInfo> getFeatureTypesByDataStore(DataStoreInfo store);

  List<LayerInfo> getLayers(ResourceInfo resource);

  List<LayerGroupInfo> getLayerGroups();

  LayerGroupInfo getLayerGroup(String id);

  void save(ResourceInfo resource);

  void save(LayerGroupInfo group);

  ResourcePool getResourcePool();

  GeoServerResourceLoader getResourceLoader();

  LayerInfo getLayer(String id);

  LayerInfo getLayerByName(String name);

  LayerGroupInfo getLayerGroupByName(String name);

  void addListener(CatalogListener listener);
}
