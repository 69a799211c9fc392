package org.inlay.preview;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.feature.type.AttributeDescriptor;
import org.inlay.core.Json;
import org.inlay.core.schema.AttributeType;
import org.inlay.output.features.JsonAttributes;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/**
 * A feature as the map page shows it after a click.
 *
 * @param values pairs of an attribute's name and value, in the schema's order
 * @param wkt the main geometry, in longitude and latitude
 */
record IdentifiedFeature(String id, List<List<@Nullable Object>> values, String wkt) {
  /** Numbers travel as text, since JavaScript would round them to doubles. */
  static final ObjectWriter WRITER =
      Json.MAPPER.writer().with(JsonWriteFeature.WRITE_NUMBERS_AS_STRINGS);

  static IdentifiedFeature of(SimpleFeature feature) throws IOException {
    List<List<@Nullable Object>> values = new ArrayList<>();
    for (AttributeDescriptor attribute : feature.getType().getAttributeDescriptors()) {
      if (!attribute.equals(feature.getType().getGeometryDescriptor())) {
        Object value = feature.getAttribute(attribute.getName());
        values.add(
            Arrays.<@Nullable Object>asList(
                attribute.getLocalName(), value == null ? null : shown(attribute, value)));
      }
    }
    Geometry shape = (Geometry) Srs.LON_LAT.project(feature).getDefaultGeometry();
    return new IdentifiedFeature(feature.getID(), values, shape.toText());
  }

  private static Object shown(AttributeDescriptor attribute, Object value) throws IOException {
    if (value instanceof Geometry shape) {
      return shape.toText();
    }
    return JsonAttributes.holdsJson(attribute)
        ? Json.MAPPER
            .readerFor(Object.class)
            .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .readValue((String) value)
        : AttributeType.format(value);
  }
}
