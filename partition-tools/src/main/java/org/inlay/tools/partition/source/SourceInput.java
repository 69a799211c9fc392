package org.inlay.tools.partition.source;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import org.inlay.core.DataException;
import org.inlay.core.read.ColumnReader;
import org.inlay.core.read.DataFile;
import org.inlay.core.read.OpenFile;
import org.inlay.core.read.RowGroupReader;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.Schema;
import org.inlay.core.storage.IoCounters;
import org.inlay.tools.input.TableOptions;
import org.inlay.tools.input.ValueSink;
import org.jspecify.annotations.Nullable;

/**
 * One input of a {@link RowSource}: a file or a directory, and how to read it.
 *
 * @param name as messages give it
 * @param derived null if the files' own geometry is the primary one
 * @param columns the paths of those that are kept beside the geometry; empty for all
 * @param rows null for all
 * @param renamedGeometry the output's name for the primary geometry; null for its own
 */
record SourceInput(
    String name,
    Schema schema,
    List<DataFile> files,
    TableOptions options,
    @Nullable DerivedGeometry derived,
    List<String> columns,
    @Nullable SelectedRows rows,
    @Nullable String renamedGeometry) {

  /** Gives its geometry another's name, unless it has a column of that name. */
  SourceInput withGeometryNamed(String primary) {
    return schema.match(primary) != null
        ? this
        : new SourceInput(name, schema, files, options, derived, columns, rows, primary);
  }

  /** The name that a geometry column has in the output. */
  String outputName(String column) {
    return renamedGeometry != null && column.equalsIgnoreCase(geometryName())
        ? renamedGeometry
        : column;
  }

  /** The attributes whose stored types matter, and so have to merge with those of other inputs. */
  Schema copiedAttributes() {
    List<Attribute> copied =
        schema.attributes().stream()
            .filter(each -> !options.isText(each.name()) && options.castOf(each.name()) == null)
            .filter(each -> !omits(each.name()))
            .toList();
    return new Schema(copied, null);
  }

  /** Whether the output has nothing of the column, or of the struct or member, at a path. */
  boolean omits(String path) {
    if (derived != null && derived.replaces(path)) {
      return true;
    }
    return !keepsWhole(path) && columns.stream().noneMatch(kept -> isWithin(kept, path));
  }

  boolean keepsWhole(String path) {
    return columns.isEmpty()
        || path.equalsIgnoreCase(geometryName())
        || columns.stream().anyMatch(kept -> isWithin(path, kept));
  }

  private static boolean isWithin(String path, String struct) {
    return (Schema.folded(path) + ".").startsWith(Schema.folded(struct) + ".");
  }

  /** The positions of the wanted rows in a row group; null for all. */
  @Nullable BitSet selected(DataFile file, int rowGroup) {
    return rows == null ? null : rows.in(file, rowGroup);
  }

  void readValues(String name, ValueSink sink) throws IOException {
    Attribute column = schema.match(name);
    if (column == null || omits(column.name())) {
      throw new DataException(
          this.name, "it has no column " + name + ", which is the dataset's key");
    }
    for (DataFile data : files) {
      OpenFile file = data.open(new IoCounters(), false);
      for (int number = 0; number < file.rowGroups(); number++) {
        RowGroupReader group = file.rowGroup(number);
        ColumnReader reader = group.column(column);
        BitSet wanted = selected(data, number);
        for (int row = 0; row < group.rows(); row++) {
          Object value = wanted == null || wanted.get(row) ? reader.get(row) : null;
          if (value != null) {
            sink.accept(value);
          }
        }
      }
    }
  }

  @Nullable String geometryName() {
    return derived == null ? schema.geometryName() : derived.name();
  }
}
