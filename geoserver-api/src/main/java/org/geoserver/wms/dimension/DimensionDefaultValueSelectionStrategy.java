package org.geoserver.wms.dimension;

import org.geoserver.catalog.DimensionInfo;
import org.geoserver.catalog.ResourceInfo;

public interface DimensionDefaultValueSelectionStrategy {
  Object getDefaultValue(ResourceInfo layer, String name, DimensionInfo dimension, Class<?> type);
}
