package org.inlay.core.schema;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Type;
import org.inlay.core.DataException;
import org.inlay.core.Json;
import org.inlay.core.geometry.Box;
import org.inlay.core.geometry.GeometryType;
import org.inlay.core.parquet.Field;
import org.inlay.core.parquet.ParquetFile;
import org.jspecify.annotations.Nullable;

/**
 * Finds a file's geometry columns: those in its {@code geo} metadata, of any version, those with
 * Parquet's own geometry types and, failing both, a binary column with a usual name.
 */
final class GeoMetadata {
  private static final String SRID = "srid:";
  private static final Set<String> USUAL_NAMES = Set.of("geometry", "geom", "wkb_geometry");

  private final ParquetFile parquet;
  private final JsonNode geo;
  private final Map<Field, Column.Geometries> columns = new LinkedHashMap<>();

  GeoMetadata(ParquetFile parquet) throws DataException {
    this.parquet = parquet;
    List<Field> typed = parquet.root().leaves().stream().filter(GeoMetadata::isTyped).toList();
    this.geo = parse(!typed.isEmpty());
    for (Field field : parquet.root().children()) {
      // Arrow gives a column of nothing but nulls the null type, whatever it was meant to hold.
      if (geo.path("columns").has(field.name()) && !field.logicalType().isSetUNKNOWN()) {
        add(field);
      }
    }
    for (Field field : typed) {
      add(field);
    }
    for (Field field : parquet.root().children()) {
      if (columns.isEmpty() && isBareBinary(field) && hasUsualName(field)) {
        add(field);
      }
    }
  }

  Map<Field, Column.Geometries> columns() {
    return columns;
  }

  /** The declared primary column, or else one named geometry, or else the first. */
  @Nullable Field primary() {
    for (String name : List.of(geo.path("primary_column").asText(), "geometry")) {
      Field field = parquet.root().child(name);
      if (field != null && columns.containsKey(field)) {
        return field;
      }
    }
    return columns.keySet().stream().findFirst().orElse(null);
  }

  private JsonNode parse(boolean dispensable) throws DataException {
    String text = parquet.metadata("geo");
    try {
      return text == null ? MissingNode.getInstance() : Json.MAPPER.readTree(text);
    } catch (JsonProcessingException e) {
      if (dispensable) {
        return MissingNode.getInstance();
      }
      throw parquet.file().fault("its geo metadata is not JSON: " + e.getOriginalMessage(), e);
    }
  }

  private void add(Field field) throws DataException {
    JsonNode declared = geo.path("columns").path(field.path());
    GeometryType arrowType = arrowType(field, declared);
    Set<GeometryType> types = arrowType == null ? types(field, declared) : Set.of(arrowType);
    boolean planar =
        declared.path("edges").asText("planar").equals("planar")
            && !field.logicalType().isSetGEOGRAPHY();
    boolean hasNone = parquet.rows() == 0 && types.equals(GeometryInfo.ANY_TYPE);
    GeometryInfo info = new GeometryInfo(hasNone ? Set.of() : types, crs(field, declared), !planar);
    columns.put(
        field,
        new Column.Geometries(
            field, info, arrowType, covering(field, declared), planar, box(declared.path("bbox"))));
  }

  private @Nullable GeometryType arrowType(Field field, JsonNode declared) throws DataException {
    String encoding = declared.path("encoding").asText("WKB").replace("geoarrow.", "");
    if (encoding.equalsIgnoreCase("WKB") && isBinary(field)) {
      return null;
    }
    GeometryType type = GeometryType.ofName(encoding);
    boolean holdsCoordinates =
        !field.leaves().isEmpty()
            && field.leaves().stream().allMatch(leaf -> leaf.type() == Type.DOUBLE);
    if (type == null || type == GeometryType.GEOMETRYCOLLECTION || !holdsCoordinates) {
      throw parquet
          .file()
          .fault(
              "column %s, with encoding %s, is stored neither as WKB nor as GeoArrow"
                  .formatted(field.path(), encoding));
    }
    return type;
  }

  /** Parquet's statistics come from the values, so they outrank the declaration. */
  private Set<GeometryType> types(Field field, JsonNode declared) {
    Set<@Nullable GeometryType> types = new HashSet<>();
    for (RowGroup group : parquet.footer().row_groups) {
      ColumnMetaData chunk = group.columns.get(field.column()).meta_data;
      if (chunk == null
          || !chunk.isSetGeospatial_statistics()
          || chunk.geospatial_statistics.getGeospatial_typesSize() == 0) {
        return declaredTypes(declared);
      }
      for (int code : chunk.geospatial_statistics.geospatial_types) {
        types.add(GeometryType.ofCode(code % 1000));
      }
    }
    return types.isEmpty() ? declaredTypes(declared) : knownOrAny(types);
  }

  private static Set<GeometryType> declaredTypes(JsonNode declared) {
    JsonNode names =
        declared.path(declared.has("geometry_type") ? "geometry_type" : "geometry_types");
    Set<@Nullable GeometryType> types = new HashSet<>();
    for (JsonNode name : names.isTextual() ? List.of(names) : names) {
      types.add(GeometryType.ofName(name.asText()));
    }
    return knownOrAny(types);
  }

  private static Set<GeometryType> knownOrAny(Set<@Nullable GeometryType> types) {
    return types.isEmpty() || types.contains(null) ? GeometryInfo.ANY_TYPE : Set.copyOf(types);
  }

  private Crs crs(Field field, JsonNode declared) {
    JsonNode crs = declared.path("crs");
    if (crs.isNull()) {
      return Crs.UNKNOWN;
    }
    if (!crs.isMissingNode()) {
      return crs(crs.isTextual() ? crs.asText() : crs.toString());
    }
    LogicalType logical = field.logicalType();
    if (logical.isSetGEOMETRY()) {
      return crs(logical.getGEOMETRY().crs);
    }
    if (logical.isSetGEOGRAPHY()) {
      return crs(logical.getGEOGRAPHY().crs);
    }
    // The default is GeoParquet's; a plain binary column says nothing.
    return declared.isMissingNode() ? Crs.UNKNOWN : Crs.DEFAULT;
  }

  private Crs crs(@Nullable String text) {
    if (text == null || text.isBlank()) {
      return Crs.DEFAULT;
    }
    if (text.regionMatches(true, 0, SRID, 0, SRID.length())) {
      String number = text.substring(SRID.length());
      return number.equals("0") ? Crs.UNKNOWN : new Crs("EPSG:" + number);
    }
    String referenced =
        text.startsWith("projjson:")
            ? parquet.metadata(text.substring("projjson:".length()))
            : null;
    return new Crs(referenced == null ? text : referenced);
  }

  private @Nullable Covering covering(Field field, JsonNode declared) {
    Field root = parquet.root();
    Covering covering =
        Covering.declared(
            root, declared.path("covering").path("bbox"), parquet.trust().exactBoxes());
    if (covering == null) {
      covering = Covering.undeclared(root.child(field.name() + "_bbox"));
    }
    boolean mayOwnBbox = geo.path("primary_column").asText("geometry").equals(field.name());
    return covering == null && mayOwnBbox ? Covering.undeclared(root.child("bbox")) : covering;
  }

  /** The minima come first, for two, three or four axes. */
  private static @Nullable Box box(JsonNode numbers) {
    int axes = numbers.size() / 2;
    Box box =
        new Box(
            numbers.path(0).asDouble(Double.NaN),
            numbers.path(1).asDouble(Double.NaN),
            numbers.path(axes).asDouble(Double.NaN),
            numbers.path(axes + 1).asDouble(Double.NaN));
    boolean finite = Double.isFinite(box.minX() + box.minY() + box.maxX() + box.maxY());
    return axes >= 2 && finite && !box.isEmpty() ? box : null;
  }

  private static boolean isTyped(Field leaf) {
    return leaf.repetition() == 0
        && (leaf.logicalType().isSetGEOMETRY() || leaf.logicalType().isSetGEOGRAPHY());
  }

  private static boolean isBinary(Field field) {
    return field.isLeaf() && !field.isRepeated() && field.type() == Type.BYTE_ARRAY;
  }

  private static boolean isBareBinary(Field field) {
    return isBinary(field)
        && !field.element().isSetLogicalType()
        && !field.element().isSetConverted_type();
  }

  private static boolean hasUsualName(Field field) {
    return USUAL_NAMES.contains(field.name().toLowerCase(Locale.ROOT));
  }
}
