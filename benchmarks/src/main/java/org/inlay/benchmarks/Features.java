package org.inlay.benchmarks;

import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.feature.simple.SimpleFeatureBuilder;
import org.geotools.feature.simple.SimpleFeatureTypeBuilder;
import org.geotools.geometry.jts.LiteCoordinateSequenceFactory;
import org.geotools.referencing.crs.DefaultGeographicCRS;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

/** Feature types for the peers that are not GeoTools stores. */
final class Features {
  /** What GeoServer hints. */
  static final GeometryFactory GEOMETRIES =
      new GeometryFactory(new LiteCoordinateSequenceFactory());

  private static final SimpleFeatureType GEOMETRY_ONLY = type(false);
  private static final SimpleFeatureType ALL_ATTRIBUTES = type(true);

  private Features() {}

  /** The attributes are in the order geometry, ref, class, height, updated. */
  static SimpleFeatureBuilder builder(boolean allAttributes) {
    return new SimpleFeatureBuilder(allAttributes ? ALL_ATTRIBUTES : GEOMETRY_ONLY);
  }

  static String id(long row) {
    return BuildingData.LAYER + "." + row;
  }

  private static SimpleFeatureType type(boolean allAttributes) {
    SimpleFeatureTypeBuilder type = new SimpleFeatureTypeBuilder();
    type.setName(BuildingData.LAYER);
    type.add("geometry", Geometry.class, DefaultGeographicCRS.WGS84);
    if (allAttributes) {
      type.add("ref", String.class);
      type.add("class", String.class);
      type.add("height", Double.class);
      type.add("updated", java.sql.Timestamp.class);
    }
    return type.buildFeatureType();
  }
}
