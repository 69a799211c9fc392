package org.inlay.tools.partition.source;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.inlay.core.DataException;
import org.inlay.core.pack.SchemaUnion;
import org.inlay.core.pack.Widening;
import org.inlay.core.parquet.Field;
import org.inlay.core.parquet.ParquetFile;
import org.inlay.core.read.DataFile;
import org.inlay.core.read.FileFooter;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Column;
import org.inlay.core.schema.Covering;
import org.inlay.core.schema.Schema;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.write.TableSchema;
import org.inlay.core.write.ValueType;

/**
 * One opened file of the input.
 *
 * @param file as its own input reads it
 * @param merged its footer, as the merge of all inputs reads it
 * @param geometries its top-level geometry columns, by the names that it has for them
 */
record SourceFile(
    SourceInput input,
    DataFile file,
    FileFooter footer,
    FileFooter merged,
    Map<String, Column.Geometries> geometries) {

  static SourceFile open(SourceInput input, DataFile file, Schema allInputs) throws IOException {
    FileFooter footer = file.open(new IoCounters(), true).layout();
    Map<String, Column.Geometries> geometries = new LinkedHashMap<>();
    for (Attribute attribute : footer.schema().attributes()) {
      if (footer.column(attribute.name()) instanceof Column.Geometries column
          && column.field().names().size() == 1) {
        geometries.put(column.field().name(), column);
      }
    }
    return new SourceFile(input, file, footer, footer.matchedTo(allInputs), geometries);
  }

  ParquetFile parquet() {
    return footer.parquet();
  }

  /** What it gives the output: its columns, with WKB for geometries, and its hive keys. */
  List<Field> fields() throws DataException {
    Set<String> names = new HashSet<>();
    List<Field> fields = new ArrayList<>();
    for (Field field : parquet().root().children()) {
      if (!names.add(field.name())) {
        throw file.stored().fault("two columns are named " + field.name());
      }
      if (input.omits(field.name()) || isDerived(field) || field.leaves().isEmpty()) {
        continue;
      }
      Field cast = input.options().castOf(field.name());
      if (cast != null) {
        fields.add(cast);
      } else if (input.options().isText(field.name())) {
        fields.add(asText(field));
      } else if (geometries.containsKey(field.name())) {
        fields.add(TableSchema.geometryField(input.outputName(field.name())));
      } else {
        fields.add(keptPart(SchemaUnion.withPlaceholders(field, merged), field.name()));
      }
    }
    if (input.derived() != null) {
      fields.add(TableSchema.geometryField(input.outputName(input.derived().name())));
    }
    for (Attribute key : input.schema().attributes()) {
      if (file.keys().containsKey(key.name())
          && !input.omits(key.name())
          && names.add(key.name())) {
        AttributeType type = input.options().isText(key.name()) ? AttributeType.STRING : key.type();
        Field cast = input.options().castOf(key.name());
        fields.add(cast != null ? cast : Widening.valueType(type).field(key.name()));
      }
    }
    return fields;
  }

  /** A struct keeps the members that were asked for, or all if this file has none of them. */
  private Field keptPart(Field field, String path) {
    if (input.keepsWhole(path)) {
      return field;
    }
    List<Field> members =
        field.children().stream()
            .filter(member -> !input.omits(path + "." + member.name()))
            .map(member -> keptPart(member, path + "." + member.name()))
            .toList();
    return members.isEmpty() ? field : Field.of(field.element(), members);
  }

  private Field asText(Field field) throws DataException {
    if (!field.isLeaf() || field.isRepeated() || geometries.containsKey(field.name())) {
      throw file.stored()
          .fault("--text: column " + field.name() + " is a geometry, list, map or struct");
    }
    return ValueType.STRING.field(field.name());
  }

  /** A struct that only looks like a covering may be the user's own data, so it is not derived. */
  private boolean isDerived(Field field) {
    for (Column.Geometries column : geometries.values()) {
      Covering covering = column.covering();
      if (covering != null && covering.declared() && field.equals(covering.holder())) {
        return true;
      }
    }
    return false;
  }
}
