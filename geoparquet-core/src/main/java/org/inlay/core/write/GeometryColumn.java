package org.inlay.core.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.parquet.format.EdgeInterpolationAlgorithm;
import org.apache.parquet.format.GeographyType;
import org.apache.parquet.format.GeometryType;
import org.apache.parquet.format.LogicalType;
import org.jspecify.annotations.Nullable;

/**
 * The name and GeoParquet metadata of a WKB column that is to be written.
 *
 * @param properties the members of its GeoParquet metadata that do not depend on the rows: {@code
 *     crs}, {@code edges}, {@code orientation} and {@code epoch}
 */
public record GeometryColumn(String name, ObjectNode properties) {
  /**
   * A column with planar edges.
   *
   * @param crs PROJJSON; a JSON null if it is unknown; Java's null for longitude and latitude
   */
  public static GeometryColumn of(String name, @Nullable JsonNode crs) {
    ObjectNode properties = JsonNodeFactory.instance.objectNode();
    if (crs != null) {
      properties.set("crs", crs);
    }
    return new GeometryColumn(name, properties);
  }

  String edges() {
    return properties.path("edges").asText("planar");
  }

  /** Parquet's own type for this column, which GeoParquet 2.0 requires. */
  LogicalType logicalType() {
    JsonNode declared = properties.get("crs");
    String crs = declared == null ? null : declared.isNull() ? "srid:0" : declared.toString();
    for (EdgeInterpolationAlgorithm algorithm : EdgeInterpolationAlgorithm.values()) {
      if (algorithm.name().equalsIgnoreCase(edges())) {
        return LogicalType.GEOGRAPHY(new GeographyType().setCrs(crs).setAlgorithm(algorithm));
      }
    }
    return LogicalType.GEOMETRY(new GeometryType().setCrs(crs));
  }
}
