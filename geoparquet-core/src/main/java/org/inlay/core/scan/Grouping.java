package org.inlay.core.scan;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.inlay.core.DataException;
import org.inlay.core.filter.Condition;
import org.inlay.core.filter.Constant;
import org.inlay.core.filter.Statistics;
import org.inlay.core.read.ValueRange;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.AttributeType;
import org.jspecify.annotations.Nullable;

/** Aggregates the matching rows by the values of some attributes, straight from the columns. */
public final class Grouping {
  /** A group and its keys take a few hundred bytes. */
  private static final long MAX_GROUPS = Runtime.getRuntime().maxMemory() / 1024;

  private final Request request;
  private final List<Attribute> keys;
  private final List<Aggregate> aggregates;
  private final ValueNumbers numbers;
  private final List<Accumulator[]> groups = new ArrayList<>();

  /** The values of the keys, and then of the aggregates. */
  public record Group(List<@Nullable Object> keys, List<@Nullable Object> results) {}

  private Grouping(Request request, List<Attribute> keys, List<Aggregate> aggregates) {
    this.request = request;
    this.keys = keys;
    this.aggregates = aggregates;
    this.numbers = new ValueNumbers(keys.size());
  }

  /** The groups in the order of their first rows. With no keys, there is exactly one. */
  public static List<Group> run(Request request, List<Attribute> keys, List<Aggregate> aggregates)
      throws IOException {
    return new Grouping(request, keys, aggregates).run();
  }

  private List<Group> run() throws IOException {
    if (keys.isEmpty()) {
      group(0);
    }
    List<Attribute> columns = new ArrayList<>(keys);
    int[] inputs = new int[aggregates.size()];
    for (int i = 0; i < inputs.length; i++) {
      Attribute input = aggregates.get(i).attribute();
      inputs[i] = input == null ? -1 : columns.size();
      if (input != null) {
        columns.add(input);
      }
    }
    boolean countsOnly = columns.size() == keys.size();
    Scan.Steering steering =
        countsOnly
            ? new Scan.Steering(this::countAsOneGroup, keys.isEmpty() ? null : keys.get(0))
            : new Scan.Steering(Sieve.NONE, null);
    try (Scan scan = new Scan(request, columns, steering)) {
      while (scan.next()) {
        accumulate(scan, inputs);
      }
    }
    return results();
  }

  private void accumulate(Scan scan, int[] inputs) throws IOException {
    Accumulator[] group = group(numbers.of(scan, 0));
    for (int i = 0; i < inputs.length; i++) {
      if (inputs[i] < 0) {
        group[i].addRows(1);
      } else {
        group[i].add(scan.reader(inputs[i]), scan.row());
      }
    }
  }

  private boolean countAsOneGroup(Statistics region, Condition remaining) throws IOException {
    if (remaining != Constant.ALWAYS) {
      return false;
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (Attribute key : keys) {
      ValueRange range = region.range(key);
      if (!range.isConstant()) {
        return false;
      }
      values.add(range.min() == null ? null : AttributeType.copy(range.min()));
    }
    for (Accumulator count : group(numbers.of(values))) {
      count.addRows(region.rows());
    }
    return true;
  }

  private Accumulator[] group(int number) throws IOException {
    if (number == groups.size()) {
      if (number >= MAX_GROUPS) {
        throw new DataException(
            request.snapshot().location(),
            "more than " + MAX_GROUPS + " distinct values, the limit with this heap");
      }
      groups.add(aggregates.stream().map(Accumulator::new).toArray(Accumulator[]::new));
    }
    return groups.get(number);
  }

  private List<Group> results() {
    List<Group> results = new ArrayList<>(groups.size());
    for (Accumulator[] group : groups) {
      List<@Nullable Object> figures = new ArrayList<>(group.length);
      for (Accumulator accumulator : group) {
        figures.add(accumulator.result());
      }
      results.add(new Group(numbers.values(results.size()), figures));
    }
    return results;
  }
}
