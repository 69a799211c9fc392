package org.inlay.tools.partition.source;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.format.KeyValue;
import org.inlay.core.DataException;
import org.inlay.core.pack.SchemaUnion;
import org.inlay.core.parquet.Field;
import org.inlay.core.parquet.ParquetFile;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.Column;
import org.inlay.core.schema.Crs;
import org.inlay.core.schema.FileSchema;
import org.inlay.core.write.GeometryColumn;
import org.inlay.core.write.TableSchema;
import org.jspecify.annotations.Nullable;

/** The fields, geometry columns and metadata that hold the rows of all files added so far. */
final class CommonSchema {
  /** Footer entries that describe columns or rows as they were, and would mislead readers now. */
  private static final List<String> STALE_METADATA =
      List.of(
          "geo",
          "ARROW:",
          "pandas",
          "org.apache.spark",
          "parquet.",
          "avro.",
          "writer.",
          "gdal:",
          FileSchema.PADDED_NUMBERS);

  private final String primary;
  private final Map<String, GeometryDeclaration> geometries = new LinkedHashMap<>();
  private final Map<String, String> metadata = new TreeMap<>();

  /** For each field, the last file that changed its type. */
  private final Map<String, Origin> origins = new HashMap<>();

  /** For each attribute, whether all inputs have it as a number that is written as text. */
  private final Map<String, Boolean> padded = new TreeMap<>();

  private List<Field> fields = List.of();

  private record Origin(String location, List<String> types) {}

  CommonSchema(String primaryGeometry) {
    this.primary = primaryGeometry;
  }

  void add(SourceFile file) throws DataException {
    ParquetFile parquet = file.parquet();
    boolean first = origins.isEmpty();
    try {
      fields = first ? file.fields() : SchemaUnion.byName(fields, file.fields(), "");
    } catch (SchemaUnion.Conflict e) {
      String other = requireNonNull(origins.get(e.field)).location;
      throw parquet.file().fault(e.getMessage() + " in " + other, e);
    }
    for (Field field : fields) {
      List<String> types =
          field.leaves().stream().map(leaf -> leaf.type() + " " + leaf.logicalType()).toList();
      Origin origin = new Origin(parquet.file().location(), types);
      origins.merge(field.name(), origin, (old, next) -> old.types.equals(types) ? old : next);
    }
    DerivedGeometry derived = file.input().derived();
    if (derived != null) {
      declare(derived.name(), derived.crs(), file, null);
    }
    for (Column.Geometries column : file.geometries().values()) {
      if (!file.input().omits(column.field().name())) {
        declare(column.field().name(), column.info().crs(), file, column);
      }
    }
    for (Attribute attribute : file.input().schema().attributes()) {
      String name = attribute.name();
      boolean kept = !file.input().omits(name) && !file.input().options().isText(name);
      padded.merge(name, kept && attribute.paddedNumber(), Boolean::logicalAnd);
    }
    addMetadata(parquet, first);
  }

  private void declare(
      String ownName, Crs declared, SourceFile file, Column.@Nullable Geometries column)
      throws DataException {
    Crs crs = requireNonNullElse(file.input().options().crs(), declared);
    Field own = TableSchema.geometryField(file.input().outputName(ownName));
    String name = requireNonNull(SchemaUnion.counterpart(own, List.of(), fields)).name();
    GeometryDeclaration known = geometries.get(name);
    if (known == null) {
      geometries.put(name, new GeometryDeclaration(name, crs, file.parquet(), column));
    } else {
      known.add(crs, file.parquet(), column);
    }
  }

  /** Keeps the entries that all files agree on. */
  private void addMetadata(ParquetFile parquet, boolean first) {
    if (first && parquet.footer().isSetKey_value_metadata()) {
      for (KeyValue entry : parquet.footer().getKey_value_metadata()) {
        if (entry.isSetValue() && STALE_METADATA.stream().noneMatch(entry.key::startsWith)) {
          metadata.put(entry.key, entry.value);
        }
      }
    }
    metadata
        .entrySet()
        .removeIf(entry -> !entry.getValue().equals(parquet.metadata(entry.getKey())));
  }

  /** Null if no file has the primary geometry as a top-level column. */
  @Nullable GeometryDeclaration primary() {
    GeometryDeclaration exact = geometries.get(primary);
    return exact != null
        ? exact
        : geometries.values().stream()
            .filter(each -> each.column().name().equalsIgnoreCase(primary))
            .findFirst()
            .orElse(null);
  }

  /** Of the primary geometry. */
  Crs crs() {
    return requireNonNull(primary()).crs();
  }

  TableSchema table() {
    List<GeometryColumn> columns = new ArrayList<>();
    for (GeometryDeclaration each : geometries.values()) {
      columns.add(each.equals(primary()) ? 0 : columns.size(), each.column());
    }
    Map<String, String> entries = new TreeMap<>(metadata);
    List<String> numbers = padded.keySet().stream().filter(padded::get).toList();
    if (!numbers.isEmpty()) {
      entries.put(FileSchema.PADDED_NUMBERS, String.join("\n", numbers));
    }
    return new TableSchema(fields, columns, entries);
  }

  /** How an error in a file names a field, with the other file that its type comes from. */
  String label(Field field, SourceFile file) {
    String origin = requireNonNull(origins.get(field.name())).location;
    return origin.equals(file.parquet().file().location())
        ? "column " + field.name()
        : "column " + field.name() + ", which has its type from " + origin + ",";
  }
}
