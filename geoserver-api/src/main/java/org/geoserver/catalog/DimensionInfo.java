package org.geoserver.catalog;

public interface DimensionInfo {
  boolean isEnabled();
}
