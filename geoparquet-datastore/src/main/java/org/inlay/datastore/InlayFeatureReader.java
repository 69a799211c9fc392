package org.inlay.datastore;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import org.geotools.api.data.SimpleFeatureReader;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.feature.simple.SimpleFeatureImpl;
import org.inlay.core.geometry.WkbReader;
import org.inlay.core.scan.MapRows;
import org.inlay.core.scan.MapView;
import org.inlay.core.scan.Rows;
import org.inlay.core.schema.Attribute;
import org.inlay.datastore.FeatureMapping.Projection;
import org.jspecify.annotations.Nullable;

/** Builds a feature for each row that a query returns. Features share nothing that can change. */
final class InlayFeatureReader implements SimpleFeatureReader {
  private final LayerQuery query;
  private final SimpleFeatureType type;
  private final FeatureIds ids;
  private final WkbReader decoder;
  private final boolean[] isGeometry;
  private final int keyColumn;
  private final @Nullable MapView view;
  private final Rows rows;
  private long remaining;
  private boolean onRow;
  private @Nullable SimpleFeature first;

  /** Reads the first feature at once, while the query can still be planned again. */
  static InlayFeatureReader open(LayerQuery query) throws IOException {
    InlayFeatureReader reader = new InlayFeatureReader(query);
    try {
      reader.first = reader.hasNext() ? reader.next() : null;
      return reader;
    } catch (IOException | RuntimeException e) {
      if (reader.view != null && reader.view.screen() instanceof RendererScreen screen) {
        screen.giveBackLast();
      }
      reader.close();
      throw e;
    }
  }

  private InlayFeatureReader(LayerQuery query) throws IOException {
    Projection projection = query.projection();
    this.query = query;
    type = projection.type();
    ids = query.mapping().ids();
    decoder = GeometryDecoding.of(query);
    List<Attribute> columns = new ArrayList<>(projection.attributes());
    isGeometry = new boolean[columns.size()];
    for (int i = 0; i < isGeometry.length; i++) {
      isGeometry[i] = columns.get(i).isGeometry();
    }
    keyColumn = ids.column() == null ? -1 : columns.size();
    if (ids.column() != null) {
      columns.add(ids.column());
    }
    remaining = query.limit();
    view = query.offset() == 0 && query.order().isEmpty() ? MapHints.of(query) : null;
    rows = view == null ? query.rows(columns) : new MapRows(query.request(), columns, view);
  }

  @Override
  public SimpleFeatureType getFeatureType() {
    return type;
  }

  @Override
  public boolean hasNext() throws IOException {
    if (first != null) {
      return true;
    }
    if (!onRow && remaining > 0) {
      onRow = rows.next();
      remaining = onRow ? remaining - 1 : 0;
    }
    return onRow;
  }

  @Override
  public SimpleFeature next() throws IOException {
    if (first != null) {
      SimpleFeature feature = first;
      first = null;
      return feature;
    }
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    onRow = false;
    @Nullable Object[] values = new Object[isGeometry.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = isGeometry[i] ? rows.geometry(i, decoder) : rows.value(i);
    }
    Object key = keyColumn < 0 ? null : rows.value(keyColumn);
    return new SimpleFeatureImpl(values, type, ids.of(rows.id(), key), false);
  }

  @Override
  public void close() throws IOException {
    onRow = false;
    first = null;
    remaining = 0;
    rows.close();
    query.logPlan("Read");
  }
}
