package org.inlay.datastore;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import org.geotools.api.data.FeatureReader;
import org.geotools.api.data.Query;
import org.geotools.api.data.QueryCapabilities;
import org.geotools.api.data.SimpleFeatureReader;
import org.geotools.api.feature.FeatureVisitor;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.api.feature.type.GeometryDescriptor;
import org.geotools.api.filter.sort.SortBy;
import org.geotools.data.store.ContentEntry;
import org.geotools.data.store.ContentFeatureSource;
import org.geotools.geometry.jts.ReferencedEnvelope;
import org.geotools.util.factory.Hints;
import org.inlay.core.aggregate.StatisticsAggregates;
import org.inlay.core.geometry.Box;
import org.inlay.core.geometry.WkbReader;
import org.inlay.core.scan.RowCursor;
import org.inlay.core.schema.Attribute;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/**
 * The GeoTools feature source of one layer. It filters, sorts, pages and projects every query
 * itself.
 */
public final class InlayFeatureSource extends ContentFeatureSource {

  /** GeoTools calls this to make views. */
  public InlayFeatureSource(ContentEntry entry, @Nullable Query query) {
    super(entry, query);
  }

  /** The layer as it is now. GeoTools' cached feature type is brought up to date. */
  DatasetLayer.Version version() throws IOException {
    return answer(version -> version);
  }

  <T> T answer(DatasetLayer.Work<T> work) throws IOException {
    DatasetLayer layer = ((InlayDataStore) getDataStore()).layer(entry.getTypeName());
    return layer.answer(
        version -> {
          getState().setFeatureType(version.mapping().whole().type());
          return work.on(version);
        });
  }

  @Override
  protected SimpleFeatureType buildFeatureType() throws IOException {
    return version().mapping().whole().type();
  }

  @Override
  protected FeatureReader<SimpleFeatureType, SimpleFeature> getReaderInternal(Query query)
      throws IOException {
    SimpleFeatureReader probe = Handoff.probe(this, query);
    return probe != null
        ? probe
        : answer(
            version -> InlayFeatureReader.open(new LayerQuery(version, query), version.lease()));
  }

  /** A fault is unchecked here because GeoServer would report an IOException as a count of 0. */
  @Override
  protected int getCountInternal(Query query) {
    try {
      return answer(
          version -> {
            LayerQuery translated = new LayerQuery(version, query);
            long count = translated.count();
            translated.logPlan("Counted");
            return (int) Math.min(Integer.MAX_VALUE, count);
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  @Override
  protected ReferencedEnvelope getBoundsInternal(Query query) throws IOException {
    return answer(version -> envelope(new LayerQuery(version, query)));
  }

  private static ReferencedEnvelope envelope(LayerQuery translated) throws IOException {
    Attribute geometry = translated.mapping().geometry();
    Box bounds = geometry == null ? Box.EMPTY : bounds(translated, geometry);
    translated.logPlan("Measured");
    return new ReferencedEnvelope(
        bounds.toEnvelope(), translated.mapping().whole().type().getCoordinateReferenceSystem());
  }

  private static Box bounds(LayerQuery query, Attribute geometry) throws IOException {
    if (query.offset() == 0 && (!query.isPaged() || query.count() < query.limit())) {
      return StatisticsAggregates.bounds(query.request(), geometry);
    }
    Box bounds = Box.EMPTY;
    WkbReader decoder = new WkbReader();
    try (RowCursor rows = query.rows(List.of(geometry))) {
      for (long left = query.limit(); left > 0 && rows.next(); left--) {
        Geometry shape = rows.geometry(0, decoder);
        bounds = shape == null ? bounds : bounds.union(Box.of(shape.getEnvelopeInternal()));
      }
    }
    return bounds;
  }

  @Override
  protected boolean handleVisitor(Query query, FeatureVisitor visitor) throws IOException {
    return answer(
        version -> {
          LayerQuery translated = new LayerQuery(version, joinQuery(query));
          boolean answered = new AggregateVisitors(translated).answer(visitor);
          if (answered) {
            translated.logPlan("Summarised");
          }
          return answered;
        });
  }

  /** Names are resolved during translation, which spares copying the filter. */
  @Override
  protected Query resolvePropertyNames(Query query) {
    return query;
  }

  @Override
  protected void addHints(Set<Hints.Key> hints) {
    hints.add(Hints.FEATURE_DETACHED);
    hints.add(Hints.FEATURE_2D);
    hints.add(OutputRules.HINT);
    hints.add(InlayHints.PLAN);
  }

  @Override
  protected QueryCapabilities buildQueryCapabilities() {
    return new QueryCapabilities() {
      @Override
      public boolean supportsSorting(SortBy @Nullable ... order) {
        for (SortBy sort : order == null ? SortBy.UNSORTED : order) {
          Object property =
              sort.getPropertyName() == null ? sort : sort.getPropertyName().evaluate(getSchema());
          if (property == null || property instanceof GeometryDescriptor) {
            return false;
          }
        }
        return true;
      }
    };
  }

  @Override
  protected boolean canFilter(Query query) {
    return true;
  }

  @Override
  protected boolean canRetype(Query query) {
    return true;
  }

  @Override
  protected boolean canSort(Query query) {
    return true;
  }

  @Override
  protected boolean canOffset(Query query) {
    return true;
  }

  @Override
  protected boolean canLimit(Query query) {
    return true;
  }
}
