package org.geoserver.catalog;

import java.io.Serializable;
import java.util.Map;
import java.util.Set;

public class MetadataMap {
  public native Set<Map.Entry<String, Serializable>> entrySet();

  public native <T> T get(String key, Class<T> type);
}
