package org.inlay.datastore;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.geotools.api.data.Query;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.api.filter.Filter;
import org.geotools.api.filter.sort.SortBy;
import org.geotools.api.filter.sort.SortOrder;
import org.geotools.util.logging.Logging;
import org.inlay.core.aggregate.StatisticsAggregates;
import org.inlay.core.order.SortedRows;
import org.inlay.core.scan.Plan;
import org.inlay.core.scan.RowCursor;
import org.inlay.core.scan.Scan;
import org.inlay.core.scan.ScanRequest;
import org.inlay.core.scan.SortKey;
import org.inlay.core.schema.Attribute;
import org.inlay.output.filter.FeatureMapping;
import org.inlay.output.filter.FeatureMapping.Projection;
import org.inlay.output.filter.FilterTranslator;
import org.inlay.output.parquet.StoredSelection;
import org.jspecify.annotations.Nullable;

/**
 * Internal: a GeoTools query in the core's terms. Reading, counting, bounds and visitors all start
 * here.
 */
public final class LayerQuery {
  private static final Logger LOGGER = Logging.getLogger(LayerQuery.class);

  private final FeatureMapping mapping;
  private final Query query;
  private final ScanRequest request;
  private final StoreCounters counters;

  /** The plan's figures at the start; null once this query has been counted. */
  private @Nullable Map<StoreCounters.Figure, Long> before;

  LayerQuery(DatasetLayer.Version version, Query query) {
    if (!query.getJoins().isEmpty()) {
      throw new IllegalArgumentException("This store cannot join layers");
    }
    this.mapping = version.mapping();
    this.query = query;
    Filter filter = query.getFilter() == null ? Filter.INCLUDE : query.getFilter();
    Plan plan = hint(InlayHints.PLAN) instanceof Plan given ? given : new Plan();
    counters = version.counters();
    before = StoreCounters.figuresOf(plan);
    request =
        new ScanRequest(version.snapshot(), new FilterTranslator(mapping).translate(filter), plan);
  }

  /** The rows that pass the filter, before any offset or limit. */
  public ScanRequest request() {
    return request;
  }

  /** Throws {@link IllegalArgumentException} for a property that the layer lacks. */
  public Attribute attribute(String property) {
    return mapping.require(property);
  }

  /** The number of features that reading would return. */
  public long count() throws IOException {
    return Math.max(0, StatisticsAggregates.count(request, offset() + limit()) - offset());
  }

  /** The type of the features that reading would return. */
  public SimpleFeatureType type() {
    return projection().type();
  }

  /** The query's rows for an export, with those of its properties that a type names. */
  public StoredSelection selection(SimpleFeatureType wanted) {
    List<Attribute> columns =
        wanted.getAttributeDescriptors().stream()
            .map(each -> attribute(each.getLocalName()))
            .toList();
    return new StoredSelection(request, wanted, columns, order(), offset(), limit());
  }

  public FeatureMapping mapping() {
    return mapping;
  }

  @Nullable Object hint(Object key) {
    Object value = query.getHints().get(key);
    return value == null && key.equals(OutputRules.HINT) ? RequestScope.outputRules() : value;
  }

  Projection projection() {
    String[] names = query.getPropertyNames();
    return names == null ? mapping.whole() : mapping.project(Arrays.asList(names));
  }

  long offset() {
    return query.getStartIndex() == null ? 0 : query.getStartIndex();
  }

  /** Without a limit, a number larger than any dataset that an offset can still be added to. */
  public long limit() {
    return query.isMaxFeaturesUnlimited() ? Long.MAX_VALUE / 2 : query.getMaxFeatures();
  }

  public boolean isSortedOrPaged() {
    return isPaged() || !order().isEmpty();
  }

  boolean isPaged() {
    return offset() > 0 || !query.isMaxFeaturesUnlimited();
  }

  /** The matching rows in order, from the offset on. The caller applies the limit. */
  public RowCursor rows(List<Attribute> columns) throws IOException {
    List<SortKey> order = order();
    if (!order.isEmpty()) {
      return SortedRows.of(request, columns, order, offset(), limit());
    }
    RowCursor rows = new Scan(request, columns);
    rows.skip(offset());
    return rows;
  }

  /** Empty for the natural order, which also breaks every tie. */
  List<SortKey> order() {
    List<SortKey> keys = new ArrayList<>();
    for (SortBy sort : query.getSortBy() == null ? SortBy.UNSORTED : query.getSortBy()) {
      boolean descending =
          sort.equals(SortBy.REVERSE_ORDER) || SortOrder.DESCENDING.equals(sort.getSortOrder());
      if (sort.getPropertyName() == null) {
        if (descending) {
          keys.add(new SortKey(null, true));
        }
        break;
      }
      Attribute attribute = mapping.require(sort.getPropertyName().getPropertyName());
      if (attribute.isGeometry()) {
        throw new IllegalArgumentException("Cannot sort by the geometry " + attribute.name());
      }
      keys.add(new SortKey(attribute, descending));
    }
    return keys;
  }

  /** Also adds the plan to the store's counters. */
  public void logPlan(String purpose) {
    if (before != null) {
      counters.add(before, request.plan());
      before = null;
    }
    if (LOGGER.isLoggable(Level.FINE)) {
      String layer = mapping.whole().type().getTypeName();
      LOGGER.fine(purpose + " " + layer + " where " + query.getFilter() + "\n" + request.plan());
    }
  }
}
