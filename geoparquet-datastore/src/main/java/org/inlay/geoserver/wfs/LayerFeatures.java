package org.inlay.geoserver.wfs;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import org.geoserver.catalog.Catalog;
import org.geoserver.catalog.ProjectionPolicy;
import org.geoserver.catalog.ResourceInfo;
import org.geotools.api.data.FeatureReader;
import org.geotools.api.data.SimpleFeatureReader;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.api.filter.identity.FeatureId;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.geotools.data.simple.DelegateSimpleFeatureReader;
import org.geotools.data.simple.SimpleFeatureCollection;
import org.geotools.feature.FeatureCollection;
import org.geotools.feature.simple.SimpleFeatureImpl;
import org.geotools.filter.identity.FeatureIdImpl;
import org.geotools.geometry.jts.ReferencedEnvelope;
import org.inlay.datastore.Handoff;
import org.inlay.geoserver.InlayLayers;
import org.inlay.output.features.GeometryTransform;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

/**
 * The features that a GetFeature found in an Inlay layer. Where the {@link Handoff} allows, they
 * are taken from the store's batches and reprojected in place, rather than copied by each of
 * GeoServer's wrappers in turn. Otherwise they come through those wrappers.
 *
 * @param handoff null if the store may not be read directly
 * @param transform from the store's coordinates to the collection's
 */
record LayerFeatures(
    SimpleFeatureCollection collection, @Nullable Handoff handoff, GeometryTransform transform) {

  /** The layer that a collection is from, or null if that is not an Inlay layer. */
  static @Nullable ResourceInfo inlayLayer(FeatureCollection<?, ?> collection, Catalog catalog) {
    ResourceInfo layer = catalog.getFeatureTypeByName(collection.getSchema().getName());
    return layer != null && InlayLayers.isInlay(layer) ? layer : null;
  }

  /** Reads through GeoServer's wrappers. */
  static LayerFeatures wrapped(SimpleFeatureCollection collection) {
    return new LayerFeatures(collection, null, GeometryTransform.NONE);
  }

  /** Reads from the store where that is allowed. */
  static LayerFeatures of(SimpleFeatureCollection collection, Catalog catalog) throws IOException {
    ResourceInfo layer = inlayLayer(collection, catalog);
    if (layer == null) {
      return wrapped(collection);
    }
    Handoff handoff = Handoff.of(collection);
    boolean showsGeometry = collection.getSchema().getGeometryDescriptor() != null;
    if (handoff.refusal() == null && !(handoff.isReprojected() && showsGeometry)) {
      return new LayerFeatures(collection, handoff, GeometryTransform.NONE);
    }
    CoordinateReferenceSystem target = collection.getSchema().getCoordinateReferenceSystem();
    if (handoff.refusal() != null || target == null) {
      return wrapped(collection);
    }
    CoordinateReferenceSystem source =
        layer.getProjectionPolicy() == ProjectionPolicy.FORCE_DECLARED
            ? layer.getCRS()
            : handoff.query().type().getCoordinateReferenceSystem();
    return source == null
        ? wrapped(collection)
        : new LayerFeatures(collection, handoff, GeometryTransform.between(source, target));
  }

  /** A narrowed feature is left to GeoServer, as its box covers geometries that it hides. */
  boolean isDirect() {
    return handoff != null && !handoff.isNarrowed();
  }

  SimpleFeatureReader open() throws IOException {
    return isDirect()
        ? new Direct(requireNonNull(handoff).reader(null))
        : new DelegateSimpleFeatureReader(collection.getSchema(), collection.features());
  }

  /** The box around the default geometries. It may take a pass over them. */
  ReferencedEnvelope bounds() throws IOException {
    if (!isDirect() || transform.isNone()) {
      return collection.getBounds();
    }
    SimpleFeatureType type = collection.getSchema();
    Envelope bounds = new Envelope();
    if (transform.isAxisSwap()) {
      Envelope stored = requireNonNull(handoff).bounds();
      if (!stored.isNull()) {
        bounds.init(stored.getMinY(), stored.getMaxY(), stored.getMinX(), stored.getMaxX());
      }
    } else {
      String name = type.getGeometryDescriptor().getLocalName();
      try (var shapes = requireNonNull(handoff).reader(List.of(name))) {
        while (shapes.hasNext()) {
          if (shapes.next().getAttribute(0) instanceof Geometry shape) {
            bounds.expandToInclude(transform.applyInPlace(shape).getEnvelopeInternal());
          }
        }
      }
    }
    return ReferencedEnvelope.envelope(bounds, type.getCoordinateReferenceSystem());
  }

  /** Gives the store's features the collection's type, coordinates and, if renamed, ids. */
  private final class Direct implements SimpleFeatureReader {
    private final FeatureReader<SimpleFeatureType, SimpleFeature> stored;
    private final SimpleFeatureType type = collection.getSchema();
    private final String storedName;
    private final boolean renamed;

    Direct(FeatureReader<SimpleFeatureType, SimpleFeature> stored) {
      this.stored = stored;
      storedName = stored.getFeatureType().getTypeName();
      renamed = !storedName.equals(type.getTypeName());
    }

    @Override
    public SimpleFeatureType getFeatureType() {
      return type;
    }

    @Override
    public boolean hasNext() throws IOException {
      return stored.hasNext();
    }

    @Override
    public SimpleFeature next() throws IOException {
      SimpleFeature feature = stored.next();
      @Nullable Object[] values = new Object[feature.getAttributeCount()];
      for (int i = 0; i < values.length; i++) {
        Object value = feature.getAttribute(i);
        values[i] = value instanceof Geometry shape ? transform.applyInPlace(shape) : value;
      }
      FeatureId id = feature.getIdentifier();
      if (renamed) {
        id = new FeatureIdImpl(type.getTypeName() + id.getID().substring(storedName.length()));
      }
      return new SimpleFeatureImpl(values, type, id, false);
    }

    @Override
    public void close() throws IOException {
      stored.close();
    }
  }
}
