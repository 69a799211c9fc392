package org.inlay.core.filter;

import java.io.IOException;
import java.util.List;
import org.inlay.core.read.RowGroupReader;
import org.inlay.core.schema.Attribute;

/** The rows that its operand rejects. */
public record Negation(Condition operand) implements Condition {
  @Override
  public Condition reduce(Statistics statistics) throws IOException {
    return Condition.not(operand.reduce(statistics));
  }

  @Override
  public RowTest bind(RowGroupReader rows) throws IOException {
    return new NegatedTest(operand.bind(rows));
  }

  @Override
  public List<Condition> leaves() {
    return operand.leaves();
  }

  @Override
  public List<Attribute> attributes() {
    return operand.attributes();
  }
}
