package org.inlay.output.filter;

import java.io.IOException;
import java.util.List;
import org.geotools.api.feature.type.GeometryDescriptor;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.inlay.core.DataException;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.filter.Condition;
import org.inlay.core.schema.Crs;
import org.inlay.crs.CrsDecoder;
import org.jspecify.annotations.Nullable;

/**
 * Turns the text of {@code --where} and {@code --bbox} into conditions that select what the store
 * would. Text that cannot be read throws {@link IllegalArgumentException}.
 */
public final class TypedFilters {
  private final FeatureMapping mapping;

  /** The CRS replaces the one that the files declare, unless it is null. */
  public TypedFilters(Snapshot snapshot, @Nullable Crs crs) throws IOException {
    FeatureMapping.Systems systems = each -> decode(crs != null ? crs : each.geometryInfo().crs());
    mapping = new FeatureMapping("rows", snapshot, null, null, systems);
  }

  /** Only a distance needs the CRS, and its filter fails without one. */
  private static @Nullable CoordinateReferenceSystem decode(Crs crs) {
    try {
      return CrsDecoder.decode(crs, "");
    } catch (DataException unknownToGeoTools) {
      return null;
    }
  }

  /** The rows that pass all of some ECQL filters. */
  public Condition where(List<String> filters) {
    return where(filters, new FilterTranslator(mapping));
  }

  /** The same, but a comparison with null passes no row, even when it is negated. */
  public Condition whereAsInSql(List<String> filters) {
    return where(filters, new FilterTranslator(mapping, true));
  }

  private Condition where(List<String> filters, FilterTranslator translator) {
    WhereOption parser = new WhereOption(mapping.columnNames());
    return Condition.and(
        filters.stream()
            .map(parser::parse)
            .map(WhereOption::withoutIds)
            .map(translator::translate)
            .toList());
  }

  /** The rows that meet a box, given as W,S,E,N. */
  public Condition box(String box) {
    GeometryDescriptor geometry = mapping.whole().type().getGeometryDescriptor();
    if (geometry == null) {
      throw new IllegalArgumentException("--bbox: there is no geometry");
    }
    return new FilterTranslator(mapping).translate(BoxOption.parse(box, geometry));
  }
}
