package org.inlay.core.aggregate;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.inlay.core.aggregate.GroupBy.Group;
import org.inlay.core.filter.Condition;
import org.inlay.core.filter.Constant;
import org.inlay.core.filter.Statistics;
import org.inlay.core.read.ColumnReader;
import org.inlay.core.read.ValueRange;
import org.inlay.core.scan.ParallelScan.Split;
import org.inlay.core.scan.Scan;
import org.inlay.core.scan.ScanOptions;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.AttributeType;
import org.jspecify.annotations.Nullable;

/** The groups found so far, with the running state of their aggregates. For one thread. */
final class GroupTable {
  /** A group's entries in the hash tables and the result, and its slots in one accumulator. */
  private static final int GROUP_BYTES = 256;

  private static final int ACCUMULATOR_BYTES = 96;

  private final List<Attribute> keys;
  private final List<Aggregate> aggregates;
  private final List<Accumulator> accumulators;
  private final GroupNumbering numbers;

  /** Says whether the table may take this much memory. */
  @FunctionalInterface
  interface Allowance {
    boolean covers(long bytes) throws IOException;
  }

  GroupTable(List<Attribute> keys, List<Aggregate> aggregates) {
    this.keys = keys;
    this.aggregates = aggregates;
    this.accumulators = aggregates.stream().map(Accumulator::new).toList();
    this.numbers = new GroupNumbering(keys);
    makeRoom();
  }

  long bytes() {
    long perGroup = GROUP_BYTES + (long) ACCUMULATOR_BYTES * accumulators.size();
    return numbers.size() * perGroup + numbers.extraBytes();
  }

  /**
   * Adds the rows of a split, whose columns are the keys and then the aggregates' attributes.
   * Returns false, with the table unfinished, if it outgrows its allowance.
   */
  boolean add(Split split, Allowance memory) throws IOException {
    ScanOptions options =
        aggregates.stream().allMatch(Aggregate.ROW_COUNT::equals)
            ? ScanOptions.of(this::countAsOneGroup, keys.isEmpty() ? null : keys.get(0))
            : ScanOptions.allRows(false);
    int[] groups = new int[Scan.BATCH_ROWS];
    try (Scan scan = split.open(options)) {
      for (int count; (count = scan.nextBatch()) > 0; ) {
        numbers.assign(scan, count, groups);
        if (!memory.covers(bytes())) {
          return false;
        }
        makeRoom();
        int column = keys.size();
        for (int i = 0; i < aggregates.size(); i++) {
          ColumnReader input = aggregates.get(i).attribute() == null ? null : scan.reader(column++);
          accumulators.get(i).add(input, scan.batch(), groups, count);
        }
      }
    }
    return memory.covers(bytes());
  }

  /** Adds the groups of later rows. */
  void add(GroupTable later) {
    for (int theirs = 0; theirs < later.numbers.size(); theirs++) {
      int ours = numbers.of(later.numbers.values(theirs));
      makeRoom();
      for (int i = 0; i < accumulators.size(); i++) {
        accumulators.get(i).merge(ours, later.accumulators.get(i), theirs);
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
    int group = numbers.of(values);
    makeRoom();
    accumulators.forEach(count -> count.addRows(group, region.rows()));
    return true;
  }

  private void makeRoom() {
    for (Accumulator accumulator : accumulators) {
      accumulator.makeRoom(numbers.size());
    }
  }

  List<Group> results() {
    List<Group> results = new ArrayList<>(numbers.size());
    for (int group = 0; group < numbers.size(); group++) {
      List<@Nullable Object> figures = new ArrayList<>(accumulators.size());
      for (Accumulator accumulator : accumulators) {
        figures.add(accumulator.result(group));
      }
      results.add(new Group(numbers.values(group), figures));
    }
    return results;
  }
}
