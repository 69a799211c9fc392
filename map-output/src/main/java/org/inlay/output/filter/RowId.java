package org.inlay.output.filter;

import org.geotools.api.feature.Feature;
import org.geotools.api.filter.identity.FeatureId;
import org.jspecify.annotations.Nullable;

/** A feature id whose text is made only if asked for: drawing a map never asks. */
record RowId(String prefix, long row) implements FeatureId {

  @Override
  public String getID() {
    return prefix + row;
  }

  @Override
  public String getRid() {
    return getID();
  }

  @Override
  public @Nullable String getPreviousRid() {
    return null;
  }

  @Override
  public @Nullable String getFeatureVersion() {
    return null;
  }

  @Override
  public boolean matches(Object object) {
    return object instanceof Feature feature && equalsFID(feature.getIdentifier());
  }

  @Override
  public boolean equalsFID(@Nullable FeatureId other) {
    return other != null && getID().equals(other.getID());
  }

  @Override
  public boolean equalsExact(FeatureId other) {
    return equalsFID(other) && getRid().equals(other.getRid()) && other.getPreviousRid() == null;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FeatureId id && equalsFID(id);
  }

  @Override
  public int hashCode() {
    return getID().hashCode();
  }

  @Override
  public String toString() {
    return getID();
  }
}
