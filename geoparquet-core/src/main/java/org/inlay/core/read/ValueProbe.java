package org.inlay.core.read;

import java.io.IOException;
import java.util.Map;
import java.util.function.Predicate;
import org.inlay.core.cache.DataCache;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.HiveKeys;
import org.inlay.core.schema.Schema;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.StoredFile;
import org.jspecify.annotations.Nullable;

/**
 * Tells {@link SchemaMerger} whether a file's values fit another type, reading them only if
 * statistics cannot say.
 */
record ValueProbe(FileEntry entry, StoredFile stored) {

  boolean hasValues(String column) throws IOException {
    return range(column).min() != null
        || HiveKeys.of(entry.name()).get(column) != null
        || find(column, ValueRange::values, value -> true) != null;
  }

  @Nullable Long longThatNoDoubleHolds(String column) throws IOException {
    Predicate<Object> rounds =
        value -> value instanceof Long number && !AttributeType.isExactAsDouble(number);
    return (Long)
        find(
            column,
            range -> range.values() && !(isSmall(range.min()) && isSmall(range.max())),
            rounds);
  }

  private static boolean isSmall(@Nullable Object bound) {
    return bound instanceof Number number && Math.abs(number.doubleValue()) < 0x1p53;
  }

  private ValueRange range(String column) {
    return entry.ranges().getOrDefault(column, ValueRange.UNKNOWN);
  }

  private @Nullable Object find(
      String column, Predicate<ValueRange> mayMatch, Predicate<Object> matches) throws IOException {
    if (!mayMatch.test(range(column))) {
      return null;
    }
    DataCache cache = new DataCache(0);
    IoCounters io = new IoCounters();
    Schema schema = FileFooter.of(stored, cache, io).schema();
    Attribute attribute = schema.match(column);
    OpenFile file = new DataFile(entry, stored, Map.of(), schema, null, cache).open(io, true);
    for (int rowGroup = 0; attribute != null && rowGroup < file.rowGroups(); rowGroup++) {
      RowGroupReader group = file.rowGroup(rowGroup);
      int rows = mayMatch.test(group.range(attribute)) ? group.rows() : 0;
      ColumnReader values = group.column(attribute);
      for (int row = 0; row < rows; row++) {
        Object value = values.get(row);
        if (value != null && matches.test(value)) {
          return value;
        }
      }
    }
    return null;
  }
}
