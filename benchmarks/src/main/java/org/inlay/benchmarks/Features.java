package org.inlay.benchmarks;

import java.util.List;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.feature.simple.SimpleFeatureBuilder;
import org.geotools.feature.simple.SimpleFeatureTypeBuilder;
import org.geotools.geometry.jts.LiteCoordinateSequenceFactory;
import org.geotools.referencing.crs.DefaultGeographicCRS;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

/** An input's feature types, for the peers that are not GeoTools stores. */
final class Features {
  /** What GeoServer hints. */
  static final GeometryFactory GEOMETRIES =
      new GeometryFactory(new LiteCoordinateSequenceFactory());

  private final String layer;
  private final SimpleFeatureType geometryOnly;
  private final SimpleFeatureType withAttributes;

  Features(Input input) {
    layer = input.toString();
    geometryOnly = type(layer, List.of());
    withAttributes = type(layer, input.attributes);
  }

  /** The geometry comes first. */
  SimpleFeatureBuilder builder(boolean allAttributes) {
    return new SimpleFeatureBuilder(allAttributes ? withAttributes : geometryOnly);
  }

  String id(long row) {
    return layer + "." + row;
  }

  private static SimpleFeatureType type(String layer, List<Attribute> attributes) {
    SimpleFeatureTypeBuilder type = new SimpleFeatureTypeBuilder();
    type.setName(layer);
    type.add("geometry", Geometry.class, DefaultGeographicCRS.WGS84);
    attributes.forEach(attribute -> type.add(attribute.column(), attribute.kind().binding));
    return type.buildFeatureType();
  }
}
