package org.inlay.core.schema;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.inlay.core.DataException;
import org.inlay.core.geometry.GeometryType;
import org.jspecify.annotations.Nullable;

/** Merges the schemas of a dataset's files by name, widening types where nothing is lost. */
public final class SchemaMerger {
  private static final String SEPARATE = "or serve them as separate layers (see layer_depth)";

  private final boolean crsOverridden;
  private final Map<String, Attribute> merged = new LinkedHashMap<>();

  /** For each attribute, the file that gave it its present type. */
  private final Map<String, String> origins = new HashMap<>();

  private @Nullable String primaryGeometry;
  private @Nullable Schema last;

  /** Where the operator names the CRS, what the files declare cannot conflict. */
  public SchemaMerger(boolean crsOverridden) {
    this.crsOverridden = crsOverridden;
  }

  /** Most files have the schema of the one before, and need not be added. */
  public boolean differsFromLast(Schema schema) {
    return !schema.equals(last);
  }

  public void add(Schema schema, String location) throws DataException {
    last = schema;
    for (Attribute attribute : schema.attributes()) {
      Attribute earlier = merged.get(attribute.name());
      Attribute common = earlier == null ? attribute : merge(earlier, attribute, location);
      merged.put(attribute.name(), common);
      if (earlier == null || earlier.type() != common.type()) {
        origins.put(attribute.name(), location);
      }
    }
    adoptPrimary(schema, location);
  }

  public Schema result() {
    return new Schema(List.copyOf(merged.values()), primaryGeometry);
  }

  private void adoptPrimary(Schema schema, String location) throws DataException {
    String primary = schema.geometryName();
    if (primaryGeometry == null) {
      primaryGeometry = primary;
    } else if (primary != null && !primary.equals(primaryGeometry)) {
      throw new DataException(
          location,
          "its primary geometry is %s, but that of %s is %s; rename one, %s"
              .formatted(primary, origins.get(primaryGeometry), primaryGeometry, SEPARATE));
    }
  }

  private Attribute merge(Attribute earlier, Attribute next, String location) throws DataException {
    AttributeType type = earlier.type().commonWith(next.type());
    String origin = origins.get(next.name());
    if (type == null) {
      throw new DataException(
          location,
          "column %s is %s here but %s in %s; rewrite one file with the other's type, %s"
              .formatted(next.name(), label(next), label(earlier), origin, SEPARATE));
    }
    if (type != AttributeType.GEOMETRY) {
      return new Attribute(next.name(), type);
    }
    if (!earlier.isGeometry() || !next.isGeometry()) {
      return earlier.isGeometry() ? earlier : next;
    }
    Crs crs = earlier.geometryInfo().crs();
    if (!crsOverridden && !crs.sameAs(next.geometryInfo().crs())) {
      throw new DataException(
          location,
          "column %s is in %s here but in %s in %s; reproject one file, or set crs if a file is mislabelled"
              .formatted(next.name(), next.geometryInfo().crs().label(), crs.label(), origin));
    }
    Set<GeometryType> types = new HashSet<>(earlier.geometryInfo().types());
    types.addAll(next.geometryInfo().types());
    return new Attribute(next.name(), new GeometryInfo(types, crs));
  }

  private static String label(Attribute attribute) {
    return attribute.type().name().toLowerCase(Locale.ROOT);
  }
}
