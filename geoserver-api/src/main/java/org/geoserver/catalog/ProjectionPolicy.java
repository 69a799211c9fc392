package org.geoserver.catalog;

public enum ProjectionPolicy {
  FORCE_DECLARED,
  REPROJECT_TO_DECLARED
}
