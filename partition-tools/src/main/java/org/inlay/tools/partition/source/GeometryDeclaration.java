package org.inlay.tools.partition.source;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.parquet.format.GeographyType;
import org.inlay.core.DataException;
import org.inlay.core.Json;
import org.inlay.core.parquet.ParquetFile;
import org.inlay.core.schema.Column;
import org.inlay.core.schema.Crs;
import org.inlay.core.write.GeometryColumn;
import org.inlay.tools.input.CrsJson;
import org.jspecify.annotations.Nullable;

/**
 * Merges the CRS and GeoParquet metadata that the input's files give one geometry column, and
 * refuses files that disagree.
 */
final class GeometryDeclaration {
  private static final String TYPES = "geometry_types";

  private final Crs crs;
  private final String origin;
  private final GeometryColumn column;

  /**
   * @param source null for a geometry made from coordinates or WKT
   */
  GeometryDeclaration(String name, Crs crs, ParquetFile file, Column.@Nullable Geometries source)
      throws DataException {
    this.crs = crs;
    origin = file.file().location();
    column = GeometryColumn.of(name, CrsJson.of(crs, origin));
    column.properties().setAll(properties(file, source));
    // An empty table has no rows to tell its type by.
    JsonNode types =
        file.rows() > 0 ? null : geoMetadata(file).path("columns").path(name).get(TYPES);
    if (types != null && types.isArray()) {
      column.properties().set(TYPES, types);
    }
  }

  Crs crs() {
    return crs;
  }

  GeometryColumn column() {
    return column;
  }

  /** Takes in another file, which must mean the same by its coordinates. */
  void add(Crs other, ParquetFile file, Column.@Nullable Geometries source) throws DataException {
    if (!crs.sameAs(other)) {
      throw conflict(file, "is in " + other.label(), "in " + crs.label());
    }
    ObjectNode properties = properties(file, source);
    for (String key : List.of("edges", "epoch")) {
      JsonNode here = properties.get(key);
      JsonNode there = column.properties().get(key);
      if (!Objects.equals(here, there)) {
        throw conflict(file, "has " + describe(key, here), describe(key, there));
      }
    }
    column.properties().remove(TYPES);
    if (!properties.has("orientation")) {
      column.properties().remove("orientation");
    }
  }

  private static String describe(String key, @Nullable JsonNode value) {
    return value == null ? "the default " + key : key + " " + value;
  }

  private DataException conflict(ParquetFile file, String here, String there) {
    return file.file()
        .fault("column %s %s here but %s in %s".formatted(column.name(), here, there, origin));
  }

  private static ObjectNode properties(ParquetFile file, Column.@Nullable Geometries source) {
    ObjectNode properties = Json.MAPPER.createObjectNode();
    if (source == null) {
      return properties;
    }
    JsonNode declared = geoMetadata(file).path("columns").path(source.field().name());
    if (source.field().logicalType().isSetGEOGRAPHY()) {
      GeographyType type = source.field().logicalType().getGEOGRAPHY();
      String edges = type.isSetAlgorithm() ? type.getAlgorithm().name() : "spherical";
      properties.put("edges", edges.toLowerCase(Locale.ROOT));
    } else if (!source.planar()) {
      properties.set("edges", declared.get("edges"));
    }
    if (declared.path("orientation").asText().equals("counterclockwise")) {
      properties.set("orientation", declared.get("orientation"));
    }
    if (declared.path("epoch").isNumber() && Double.isFinite(declared.path("epoch").asDouble())) {
      properties.put("epoch", declared.path("epoch").asDouble());
    }
    return properties;
  }

  private static JsonNode geoMetadata(ParquetFile file) {
    try {
      return Json.MAPPER.readTree(Objects.requireNonNullElse(file.metadata("geo"), "{}"));
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance(); // The file opened, so Parquet's own types describe it.
    }
  }
}
