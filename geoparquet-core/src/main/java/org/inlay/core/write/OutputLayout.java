package org.inlay.core.write;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.inlay.core.parquet.Field;

/**
 * Maps the columns of packed rows (see {@link PackedColumn}) to those of the Parquet file, with its
 * covering.
 *
 * @param omitted fields of the rows that the file leaves out, because its path holds their value
 */
public record OutputLayout(
    TableSchema schema, GeoParquetVersion version, PageFormat pages, Set<String> omitted) {

  static final List<String> BOX_MEMBERS = List.of("xmin", "ymin", "xmax", "ymax");

  public OutputLayout(TableSchema schema) {
    this(schema, GeoParquetVersion.V1_1, PageFormat.SERVING, Set.of());
  }

  OutputLayout withVersion(GeoParquetVersion other) {
    return new OutputLayout(schema, other, pages, omitted);
  }

  /** The column of boxes around the primary geometry: {@code bbox}, unless that is taken. */
  Field covering() {
    String name = schema.hasFieldLike("bbox") ? schema.primaryGeometry().name() + "_bbox" : "bbox";
    while (schema.hasFieldLike(name)) {
      name += "_";
    }
    List<Field> members = new ArrayList<>();
    for (String member : BOX_MEMBERS) {
      members.add(
          Field.of(
              ValueType.optional(member, Type.FLOAT)
                  .setRepetition_type(FieldRepetitionType.REQUIRED)));
    }
    return Field.of(
        new SchemaElement(name).setRepetition_type(FieldRepetitionType.OPTIONAL), members);
  }

  /** The top-level fields of the file. */
  List<Field> fields() {
    List<Field> fields = new ArrayList<>();
    for (Field field : schema.fields()) {
      if (!omitted.contains(field.name())) {
        fields.add(annotated(field));
      }
    }
    fields.add(covering());
    return fields;
  }

  private Field annotated(Field field) {
    return schema
        .geometry(field.name())
        .filter(unused -> version == GeoParquetVersion.V2_0)
        .map(column -> Field.of(field.element().deepCopy().setLogicalType(column.logicalType())))
        .orElse(field);
  }
}
