package org.inlay.core.schema;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The attributes of a file or a dataset, in order. Immutable. */
public final class Schema {
  private final List<Attribute> attributes;
  private final Map<String, Attribute> byName = new LinkedHashMap<>();
  private final @Nullable Attribute geometry;

  public Schema(List<Attribute> attributes, @Nullable String primaryGeometry) {
    this.attributes = List.copyOf(attributes);
    attributes.forEach(attribute -> byName.put(attribute.name(), attribute));
    this.geometry = byName.get(primaryGeometry);
  }

  public List<Attribute> attributes() {
    return attributes;
  }

  public @Nullable Attribute find(String name) {
    return byName.get(name);
  }

  /** The primary geometry, which files are indexed by. */
  public @Nullable Attribute geometry() {
    return geometry;
  }

  public @Nullable String geometryName() {
    return geometry == null ? null : geometry.name();
  }

  /** This schema with one attribute replaced, or added last. */
  public Schema with(Attribute attribute) {
    Map<String, Attribute> changed = new LinkedHashMap<>(byName);
    changed.put(attribute.name(), attribute);
    return new Schema(List.copyOf(changed.values()), geometryName());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Schema schema
        && attributes.equals(schema.attributes)
        && Objects.equals(geometry, schema.geometry);
  }

  @Override
  public int hashCode() {
    return attributes.hashCode();
  }
}
