package org.inlay.core.schema;

import java.util.Set;
import org.inlay.core.geometry.GeometryType;
import org.jspecify.annotations.Nullable;

/**
 * The geometry types, CRS and kind of edges of a geometry attribute.
 *
 * @param types every type that may occur: all of them where the files do not say
 * @param spherical whether edges follow great circles
 */
public record GeometryInfo(Set<GeometryType> types, Crs crs, boolean spherical) {
  public static final Set<GeometryType> ANY_TYPE = Set.of(GeometryType.values());

  public GeometryInfo {
    types = Set.copyOf(types);
  }

  /** The one type, or the multi-type where it is mixed with only its own parts. */
  public @Nullable GeometryType commonType() {
    for (GeometryType type : types) {
      if (types.stream().allMatch(other -> other == type || other == type.part())) {
        return type;
      }
    }
    return null;
  }

  public @Nullable GeometryType onlyType() {
    return types.size() == 1 ? types.iterator().next() : null;
  }
}
