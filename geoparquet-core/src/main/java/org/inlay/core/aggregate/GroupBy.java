package org.inlay.core.aggregate;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.inlay.core.memory.MemoryBudget;
import org.inlay.core.memory.WorkingSet;
import org.inlay.core.scan.ParallelScan;
import org.inlay.core.scan.ParallelScan.Split;
import org.inlay.core.scan.ScanRequest;
import org.inlay.core.schema.Attribute;
import org.jspecify.annotations.Nullable;

/** Aggregates the matching rows by the values of some attributes, straight from the columns. */
public final class GroupBy {
  /** A split with more groups than fit in this is read by the caller, into the one large table. */
  private static final long SPLIT_BYTES = 4 << 20;

  private final List<Attribute> keys;
  private final List<Aggregate> aggregates;
  private final GroupTable total;
  private final WorkingSet.Pin pin;

  /** Set once a split has had too many groups, after which the others are not tried. */
  private volatile boolean manyGroups;

  /** The values of the keys, and then of the aggregates. */
  public record Group(List<@Nullable Object> keys, List<@Nullable Object> results) {}

  private GroupBy(List<Attribute> keys, List<Aggregate> aggregates, WorkingSet.Pin pin) {
    this.keys = keys;
    this.aggregates = aggregates;
    this.total = new GroupTable(keys, aggregates);
    this.pin = pin;
  }

  /** The groups in the order of their first rows. With no keys, there is exactly one. */
  public static List<Group> run(
      ScanRequest request, List<Attribute> keys, List<Aggregate> aggregates) throws IOException {
    List<Attribute> columns = new ArrayList<>(keys);
    aggregates.stream().map(Aggregate::attribute).filter(Objects::nonNull).forEach(columns::add);
    try (WorkingSet memory = request.newWorkingSet()) {
      GroupBy groups = new GroupBy(keys, aggregates, memory.pin());
      new ParallelScan(request, columns).run(groups.splitBytes(), groups::read, groups::merge);
      return groups.total.results();
    }
  }

  private long splitBytes() {
    return keys.isEmpty()
        ? total.bytes()
        : Math.min(SPLIT_BYTES, MemoryBudget.shared().capacity() / 64);
  }

  /** Gives null if the split has too many groups. */
  private @Nullable GroupTable read(Split split) throws IOException {
    GroupTable table = new GroupTable(keys, aggregates);
    long limit = splitBytes();
    return !manyGroups && table.add(split, bytes -> bytes <= limit) ? table : null;
  }

  private boolean merge(@Nullable GroupTable table, Split split) throws IOException {
    if (table == null || manyGroups) {
      manyGroups = true;
      return total.add(split, this::reserve);
    }
    reserve(total.bytes() + table.bytes());
    total.add(table);
    return true;
  }

  private boolean reserve(long bytes) throws IOException {
    pin.resize(bytes, "a table of its distinct values");
    return true;
  }
}
