package org.inlay.datastore;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import org.geotools.api.data.SimpleFeatureReader;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.api.feature.type.GeometryDescriptor;
import org.geotools.feature.simple.SimpleFeatureImpl;
import org.inlay.core.dataset.Lease;
import org.inlay.core.scan.RowBatch;
import org.inlay.core.scan.RowCursor;
import org.inlay.core.schema.Attribute;
import org.inlay.output.filter.FeatureIds;
import org.inlay.output.filter.FeatureMapping.Projection;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryCollection;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;

/** Builds a feature for each row that a query returns. Features share nothing that can change. */
final class InlayFeatureReader implements SimpleFeatureReader {
  private final LayerQuery query;
  private final SimpleFeatureType type;
  private final FeatureIds ids;
  private final @Nullable OutputRules rules;

  /** The positions of the geometries that may need promoting or the output rules; mostly none. */
  private final int[] adjusted;

  /** The feature's attributes, and after them the id column if there is one. */
  private final RowBatch rows;

  /** Keeps the files that are being read. It is null once the reader is closed. */
  private @Nullable Lease lease;

  /** Reads the first feature at once, while the query can still be planned again. */
  static InlayFeatureReader open(LayerQuery query, Lease lease) throws IOException {
    InlayFeatureReader reader = new InlayFeatureReader(query);
    reader.lease = lease.share();
    try {
      reader.rows.hasNext();
      return reader;
    } catch (IOException | RuntimeException e) {
      reader.close();
      throw e;
    }
  }

  private InlayFeatureReader(LayerQuery query) throws IOException {
    Projection projection = query.projection();
    this.query = query;
    rules = (OutputRules) query.hint(OutputRules.HINT);
    type = projection.type();
    adjusted = IntStream.range(0, type.getAttributeCount()).filter(this::isAdjusted).toArray();
    ids = query.mapping().ids();
    List<Attribute> columns = new ArrayList<>(projection.attributes());
    if (ids.column() != null) {
      columns.add(ids.column());
    }
    RowCursor forMap = MapHint.rowsFor(query, columns);
    RowCursor found = forMap == null ? query.rows(columns) : forMap;
    rows = new RowBatch(found, columns, GeometryDecoding.of(query), query.limit());
  }

  private boolean isAdjusted(int position) {
    return type.getDescriptor(position) instanceof GeometryDescriptor geometry
        && (rules != null
            || GeometryCollection.class.isAssignableFrom(geometry.getType().getBinding()));
  }

  @Override
  public SimpleFeatureType getFeatureType() {
    return type;
  }

  @Override
  public boolean hasNext() throws IOException {
    try {
      return rows.hasNext();
    } catch (IOException e) {
      throw RequestScope.lateFault(e);
    }
  }

  @Override
  public SimpleFeature next() throws IOException {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    long row = rows.id();
    @Nullable Object[] values = rows.take();
    Object key = null;
    if (ids.column() != null) {
      key = values[values.length - 1];
      values = Arrays.copyOf(values, values.length - 1);
    }
    for (int i : adjusted) {
      if (values[i] instanceof Geometry stored) {
        Geometry geometry = promoted(stored, type.getType(i).getBinding());
        values[i] = rules == null ? geometry : rules.apply(geometry);
      }
    }
    return new SimpleFeatureImpl(values, type, ids.of(row, key), false);
  }

  /** A layer that mixes single and multi-geometries is of the multi-type, and so are its values. */
  private static Geometry promoted(Geometry geometry, Class<?> binding) {
    if (binding.isInstance(geometry)) {
      return geometry;
    }
    GeometryFactory factory = geometry.getFactory();
    if (geometry instanceof Polygon polygon) {
      return factory.createMultiPolygon(new Polygon[] {polygon});
    }
    if (geometry instanceof LineString line) {
      return factory.createMultiLineString(new LineString[] {line});
    }
    return geometry instanceof Point point
        ? factory.createMultiPoint(new Point[] {point})
        : geometry;
  }

  @Override
  public void close() throws IOException {
    try (Lease held = lease) {
      lease = null;
      rows.close();
    }
    query.logPlan("Read");
  }
}
