package org.inlay.output.filter;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.api.feature.type.GeometryDescriptor;
import org.geotools.api.filter.expression.Expression;
import org.geotools.api.filter.expression.PropertyName;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.geotools.feature.simple.SimpleFeatureTypeBuilder;
import org.inlay.core.DataException;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.geometry.GeometryType;
import org.inlay.core.index.Lookup;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Schema;
import org.inlay.output.features.JsonAttributes;
import org.jspecify.annotations.Nullable;

/** A dataset's schema as a feature type, and the way back from property names. Thread-safe. */
public final class FeatureMapping {
  /** Styles and clients ask for few different sets of properties. */
  private static final int PROJECTION_LIMIT = 256;

  private final Map<String, Attribute> byProperty = new HashMap<>();
  private final Map<String, String> propertyByAttribute = new HashMap<>();
  private final Map<List<String>, Projection> projections = new ConcurrentHashMap<>();
  private final @Nullable Attribute geometry;
  private final Projection whole;
  private final FeatureIds ids;

  /** Gives the CRS of a geometry, or null if it is unknown. */
  public interface Systems {
    @Nullable CoordinateReferenceSystem of(Attribute geometry) throws IOException;
  }

  /** Some of a layer's properties: their feature type, and the attribute behind each. */
  public record Projection(SimpleFeatureType type, List<Attribute> attributes) {}

  /**
   * @param idColumn the column whose values identify features; null for the dataset's key or,
   *     without one, the row numbers
   */
  public FeatureMapping(
      String layer,
      Snapshot snapshot,
      @Nullable String namespace,
      @Nullable String idColumn,
      Systems systems)
      throws IOException {
    Schema schema = snapshot.schema();
    geometry = schema.geometry();
    SimpleFeatureTypeBuilder type = new SimpleFeatureTypeBuilder();
    type.setName(layer);
    type.setNamespaceURI(namespace);
    List<String> names = schema.attributes().stream().map(Attribute::name).toList();
    XmlNames.of(names).forEach((property, name) -> propertyByAttribute.put(name, property));
    for (Attribute attribute : schema.attributes()) {
      byProperty.put(property(attribute), attribute);
      if (!property(attribute).equals(attribute.name())) {
        type.description(attribute.name());
      }
      if (attribute.isGeometry()) {
        GeometryType common = attribute.geometryInfo().commonType();
        type.crs(systems.of(attribute));
        type.add(
            property(attribute), common == null ? attribute.type().binding() : common.binding());
      } else {
        if (attribute.type() == AttributeType.JSON) {
          type.userData(JsonAttributes.KEY, true);
        }
        type.add(property(attribute), attribute.type().binding());
      }
    }
    if (geometry != null) {
      type.setDefaultGeometry(property(geometry));
    }
    whole = new Projection(type.buildFeatureType(), schema.attributes());
    ids = new FeatureIds(layer, idColumn(idColumn, snapshot));
  }

  private @Nullable Attribute idColumn(@Nullable String name, Snapshot snapshot)
      throws DataException {
    if (name == null) {
      Attribute key = snapshot.key();
      return key != null && Lookup.supports(key.type()) ? key : null;
    }
    Attribute column = byProperty.getOrDefault(name, snapshot.schema().find(name));
    if (column == null || !Lookup.supports(column.type())) {
      throw new DataException(
          snapshot.location(),
          "id_column must be a text, integer or decimal column, and %s is not one of %s"
              .formatted(name, Lookup.usableColumns(snapshot.schema())));
    }
    return column;
  }

  public Projection whole() {
    return whole;
  }

  /** A column that had to be renamed also answers to its name in the files. */
  public ColumnNames columnNames() {
    Map<String, String> spellings = new LinkedHashMap<>();
    for (Attribute attribute : whole.attributes) {
      spellings.put(property(attribute), property(attribute));
      spellings.putIfAbsent(attribute.name(), property(attribute));
    }
    return new ColumnNames(spellings);
  }

  public FeatureIds ids() {
    return ids;
  }

  public @Nullable Attribute geometry() {
    return geometry;
  }

  /** Null where it is unknown. */
  @Nullable CoordinateReferenceSystem crs(@Nullable Attribute attribute) {
    return attribute != null
            && whole.type.getDescriptor(property(attribute))
                instanceof GeometryDescriptor descriptor
        ? descriptor.getCoordinateReferenceSystem()
        : null;
  }

  String property(Attribute attribute) {
    return propertyByAttribute.getOrDefault(attribute.name(), attribute.name());
  }

  /** As in GeoTools, a prefix is ignored and the empty name means the default geometry. */
  @Nullable Attribute find(String property) {
    Attribute attribute = property.isEmpty() ? geometry : byProperty.get(property);
    if (attribute != null) {
      return attribute;
    }
    String local =
        property.substring(Math.max(property.lastIndexOf(':'), property.lastIndexOf('/')) + 1);
    return property.startsWith("@") ? null : byProperty.get(local.replace("[1]", ""));
  }

  /** The attribute that an expression names, if it is just a name. */
  public @Nullable Attribute find(@Nullable Expression expression) {
    return expression instanceof PropertyName name && name.getPropertyName() != null
        ? find(name.getPropertyName())
        : null;
  }

  public Attribute require(String property) {
    Attribute attribute = find(property);
    if (attribute == null) {
      throw new IllegalArgumentException(
          whole.type.getTypeName() + " has no attribute " + property);
    }
    return attribute;
  }

  public Projection project(List<String> properties) {
    Projection projection = projections.get(properties);
    if (projection == null) {
      List<Attribute> attributes = properties.stream().map(this::require).distinct().toList();
      List<String> names = new ArrayList<>(attributes.stream().map(this::property).toList());
      projection = new Projection(SimpleFeatureTypeBuilder.retype(whole.type, names), attributes);
      if (projections.size() < PROJECTION_LIMIT) {
        projections.put(List.copyOf(properties), projection);
      }
    }
    return projection;
  }
}
