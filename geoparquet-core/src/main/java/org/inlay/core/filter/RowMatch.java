package org.inlay.core.filter;

import java.io.IOException;
import java.util.List;
import org.inlay.core.read.ColumnReader;
import org.inlay.core.read.RowGroupReader;
import org.inlay.core.schema.Attribute;
import org.jspecify.annotations.Nullable;

/**
 * A filter that must be evaluated on each row, as statistics can say nothing of it. It is put to
 * the rows that other conditions leave.
 */
public record RowMatch(List<Attribute> attributes, Test test) implements Condition {

  @FunctionalInterface
  public interface Test {
    /** The values are those of the attributes, in order. */
    boolean test(long id, @Nullable Object[] values);
  }

  @Override
  public Condition reduce(Statistics statistics) {
    return this;
  }

  @Override
  public RowTest bind(RowGroupReader rows) throws IOException {
    ColumnReader[] columns = new ColumnReader[attributes.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = rows.column(attributes.get(i));
    }
    return row -> {
      @Nullable Object[] values = new Object[columns.length];
      for (int i = 0; i < columns.length; i++) {
        values[i] = columns[i].get(row);
      }
      return test.test(rows.firstId() + row, values);
    };
  }
}
