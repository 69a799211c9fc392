package org.inlay.preview;

import java.awt.Color;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.geotools.api.data.Query;
import org.geotools.api.data.SimpleFeatureSource;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.api.feature.type.GeometryDescriptor;
import org.geotools.api.filter.Filter;
import org.geotools.api.filter.FilterFactory;
import org.geotools.api.referencing.FactoryException;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.geotools.api.referencing.operation.TransformException;
import org.geotools.data.DataUtilities;
import org.geotools.factory.CommonFactoryFinder;
import org.geotools.geometry.jts.ReferencedEnvelope;
import org.geotools.referencing.CRS;
import org.inlay.core.geometry.Box;
import org.inlay.datastore.InlayDataStore;
import org.inlay.output.filter.ColumnNames;
import org.locationtech.jts.geom.Envelope;

/** One of a store's layers. {@code epsg} is its own code or, if it has none, 4326. */
record Layer(
    String name, InlayDataStore store, CoordinateReferenceSystem crs, int epsg, Color ink) {
  static final FilterFactory FILTERS = CommonFactoryFinder.getFilterFactory();

  static Layer open(InlayDataStore store, String name, Color ink) throws IOException {
    SimpleFeatureType schema = store.getSchema(name);
    if (schema.getGeometryDescriptor() == null) {
      throw new IOException(name + ": there is no geometry column to draw");
    }
    CoordinateReferenceSystem crs = schema.getCoordinateReferenceSystem();
    if (crs == null) {
      throw new IOException(name + ": the coordinate system is unknown; name it with --crs");
    }
    try {
      Integer code = CRS.lookupEpsgCode(crs, false);
      return new Layer(name, store, crs, code == null ? Srs.LON_LAT.epsg() : code, ink);
    } catch (FactoryException e) {
      throw new IOException(name + ": " + e.getMessage(), e);
    }
  }

  SimpleFeatureSource source() throws IOException {
    return store.getFeatureSource(name);
  }

  SimpleFeatureType schema() throws IOException {
    return store.getSchema(name);
  }

  GeometryDescriptor geometry() throws IOException {
    return schema().getGeometryDescriptor();
  }

  /** The attribute that a client names, perhaps with a namespace prefix. */
  String attribute(String given) throws IOException {
    String local = given.substring(given.indexOf(':') + 1);
    if (schema().getDescriptor(local) == null) {
      throw BadRequest.invalid(
          name + " has no attribute " + local + "; " + columns().advice(local));
    }
    return local;
  }

  /** The attributes of a list with commas. */
  List<String> attributes(String given) throws IOException {
    List<String> names = new ArrayList<>();
    for (String each : given.split(",", -1)) {
      names.add(attribute(each.strip()));
    }
    return names;
  }

  ColumnNames columns() throws IOException {
    Map<String, String> names = new LinkedHashMap<>();
    Stream.of(DataUtilities.attributeNames(schema())).forEach(each -> names.put(each, each));
    return new ColumnNames(names);
  }

  /** Matches the features that meet a box in the layer's own coordinates. */
  Filter within(Envelope box) throws IOException {
    return FILTERS.bbox(
        FILTERS.property(geometry().getLocalName()), new ReferencedEnvelope(box, crs));
  }

  /** The box that its files state, which is known without reading any. */
  Box statedExtent() throws IOException {
    return store.translate(new Query(name)).request().snapshot().extent();
  }

  /** The bounds in another coordinate system; those of the world if the layer is empty. */
  Envelope bounds(CoordinateReferenceSystem target) throws IOException {
    Envelope bounds = source().getFeatures().getBounds();
    return bounds.isNull() ? new Envelope(-180, 180, -90, 90) : transform(bounds, crs, target);
  }

  static Envelope transform(
      Envelope box, CoordinateReferenceSystem from, CoordinateReferenceSystem to) {
    try {
      return CRS.equalsIgnoreMetadata(from, to)
          ? new Envelope(box)
          : new Envelope(new ReferencedEnvelope(box, from).transform(to, true, 20));
    } catch (TransformException | FactoryException e) {
      throw BadRequest.invalid("the box cannot be put in " + to.getName() + ": " + e.getMessage());
    }
  }
}
