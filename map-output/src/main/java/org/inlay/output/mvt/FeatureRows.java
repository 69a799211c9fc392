package org.inlay.output.mvt;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.referencing.operation.MathTransform;
import org.geotools.data.simple.SimpleFeatureIterator;
import org.inlay.core.geometry.FlatGeometry;
import org.inlay.core.geometry.Wkb;
import org.inlay.core.storage.IoThreads;
import org.inlay.output.screen.Projection;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.WKBWriter;

/** A tile's rows, read from GeoTools' features. For one thread. */
public final class FeatureRows implements TileRows {
  private final SimpleFeatureIterator features;
  private final List<String> keys;
  private final @Nullable Projection projection;
  private final WKBWriter writer = new WKBWriter();
  private final FlatGeometry shape = new FlatGeometry();
  private @Nullable SimpleFeature feature;

  /** The transform, if there is one, is applied to every shape. */
  public FeatureRows(
      SimpleFeatureIterator features, List<String> keys, @Nullable MathTransform transform) {
    this.features = features;
    this.keys = keys;
    projection = transform == null ? null : Projection.general(transform);
  }

  @Override
  public boolean next() throws IOException {
    while (features.hasNext()) {
      IoThreads.checkInterrupted();
      feature = features.next();
      if (feature.getDefaultGeometry() instanceof Geometry geometry && !geometry.isEmpty()) {
        return true;
      }
    }
    return false;
  }

  @Override
  public long id() {
    String id = requireNonNull(feature).getID();
    return TileRows.idOf(id.substring(id.lastIndexOf('.') + 1));
  }

  @Override
  public @Nullable Object value(int key) {
    return requireNonNull(feature).getAttribute(keys.get(key));
  }

  @Override
  public FlatGeometry shape() {
    byte[] wkb = writer.write((Geometry) requireNonNull(feature).getDefaultGeometry());
    shape.read(Wkb.of(wkb));
    if (projection != null) {
      projection.project(shape.xy(), shape.vertices());
    }
    return shape;
  }

  @Override
  public void close() {
    features.close();
  }
}
