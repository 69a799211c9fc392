package org.inlay.core.filter;

import java.util.List;
import org.inlay.core.read.RowGroupReader;
import org.inlay.core.schema.Attribute;

/** The conditions that are always true and always false. */
public enum Constant implements Condition {
  ALWAYS,
  NEVER;

  @Override
  public Condition reduce(Statistics statistics) {
    return this;
  }

  @Override
  public RowTest bind(RowGroupReader rows) {
    return this == ALWAYS ? row -> true : row -> false;
  }

  @Override
  public List<Attribute> attributes() {
    return List.of();
  }
}
