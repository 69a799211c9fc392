package org.geoserver.catalog;

import java.io.IOException;
import org.geotools.api.data.DataAccess;
import org.geotools.api.feature.Feature;
import org.geotools.api.feature.type.FeatureType;
import org.geotools.api.referencing.FactoryException;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;

public class ResourcePool {
  private ResourcePool() {}

  public native DataAccess<? extends FeatureType, ? extends Feature> getDataStore(
      DataStoreInfo store) throws IOException;

  public static native String lookupIdentifier(CoordinateReferenceSystem crs, boolean fullScan)
      throws FactoryException;

  public native void clear(FeatureTypeInfo layer);
}
