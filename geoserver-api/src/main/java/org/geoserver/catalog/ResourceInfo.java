package org.geoserver.catalog;

import org.geotools.api.feature.type.Name;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.geotools.geometry.jts.ReferencedEnvelope;

public interface ResourceInfo {
  String getId();

  String getNativeName();

  String prefixedName();

  boolean isEnabled();

  StoreInfo getStore();

  MetadataMap getMetadata();

  String getSRS();

  void setSRS(String code);

  CoordinateReferenceSystem getCRS();

  void setNativeCRS(CoordinateReferenceSystem crs);

  ProjectionPolicy getProjectionPolicy();

  void setProjectionPolicy(ProjectionPolicy policy);

  ReferencedEnvelope getNativeBoundingBox();

  void setNativeBoundingBox(ReferencedEnvelope box);

  ReferencedEnvelope getLatLonBoundingBox();

  void setLatLonBoundingBox(ReferencedEnvelope box);

  Name getQualifiedName();
}
