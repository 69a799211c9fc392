package org.inlay.core.filter;

import java.io.IOException;
import java.util.List;
import org.inlay.core.read.RowGroupReader;
import org.inlay.core.read.ValueRange;
import org.inlay.core.schema.Attribute;

/** Rows whose attribute is null. */
public record NullMatch(Attribute attribute) implements Condition {
  @Override
  public Condition reduce(Statistics statistics) throws IOException {
    ValueRange range = statistics.range(attribute);
    return range.nulls() && range.values() ? this : Condition.of(range.nulls());
  }

  @Override
  public RowTest bind(RowGroupReader rows) throws IOException {
    return rows.column(attribute)::isNull;
  }

  @Override
  public List<Attribute> attributes() {
    return List.of(attribute);
  }
}
