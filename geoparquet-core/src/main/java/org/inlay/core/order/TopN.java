package org.inlay.core.order;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.inlay.core.memory.WorkingSet;
import org.inlay.core.read.NumberBatch;
import org.inlay.core.scan.CandidateQueue;
import org.inlay.core.scan.CandidateQueue.BestFirst;
import org.inlay.core.scan.MaterializedRow;
import org.inlay.core.scan.Scan;
import org.inlay.core.scan.ScanOptions;
import org.inlay.core.scan.ScanRequest;
import org.inlay.core.scan.SortKey;
import org.inlay.core.scan.StatisticsShortcut;
import org.inlay.core.schema.Attribute;
import org.jspecify.annotations.Nullable;

/**
 * Finds the first rows in a sort order. It visits the pages with the most promising statistics
 * first, and stops when none that is left could hold a row to displace the worst that it has.
 */
final class TopN {
  private final List<SortKey> order;
  private final SortKey first;
  private final int size;
  private final Comparator<MaterializedRow> comparator;
  private final Queue<MaterializedRow> worstFirst;
  private final WorkingSet.Pin pin;

  private final boolean numeric;

  /** A row cannot enter if its first key, negated for an ascending order, is below this. */
  private double threshold = Double.NaN;

  private TopN(List<SortKey> order, int size, WorkingSet.Pin pin) {
    this.pin = pin;
    this.order = order;
    this.first = order.get(0);
    this.size = size;
    this.numeric = first.attribute() != null && NumberBatch.holds(first.attribute().type());
    this.comparator = MaterializedRow.comparator(order);
    this.worstFirst = new PriorityQueue<>(comparator.reversed());
  }

  /** The rows hold the keys, which are the attributes of the order. */
  static List<MaterializedRow> find(
      ScanRequest request, List<Attribute> keys, List<SortKey> order, int size) throws IOException {
    try (WorkingSet memory = request.newWorkingSet()) {
      return new TopN(order, size, memory.pin()).find(request, keys);
    }
  }

  private List<MaterializedRow> find(ScanRequest request, List<Attribute> keys) throws IOException {
    CandidateQueue queue = new BestFirst(first, range -> range, this::cannotEnter);
    ScanOptions options = ScanOptions.of(queue, StatisticsShortcut.NONE, first.attribute());
    try (Scan scan = new Scan(request, keys, options)) {
      collect(scan, keys.size());
    }
    return worstFirst.stream().sorted(comparator).toList();
  }

  private void collect(Scan scan, int columns) throws IOException {
    NumberBatch numbers = new NumberBatch();
    double sign = first.descending() ? 1 : -1;
    for (int count; (count = scan.nextBatch()) > 0; ) {
      boolean screened = numeric && scan.reader(0).storesNumbers();
      if (screened) {
        numbers.read(scan.reader(0), scan.batch(), count);
      }
      for (int i = 0; i < count; i++) {
        if (!screened || numbers.present()[i] == 0 || !(sign * numbers.values()[i] < threshold)) {
          scan.moveInBatch(i);
          offer(scan, columns);
        }
      }
    }
  }

  private void offer(Scan scan, int columns) throws IOException {
    if (cannotEnter(first.attribute() == null ? (Object) scan.id() : scan.value(0), scan.id())) {
      return;
    }
    MaterializedRow row = MaterializedRow.of(scan, columns);
    worstFirst.add(row);
    long freed = worstFirst.size() > size ? worstFirst.remove().bytes() : 0;
    pin.resize(pin.bytes() + row.bytes() - freed, "sorting it");
    Object worst = worstFirst.element().key(first, 0);
    if (numeric && worstFirst.size() == size && worst != null) {
      double number = NumberBatch.approximate(worst);
      threshold = (first.descending() ? number : -number) - NumberBatch.error(worst);
    }
  }

  private boolean cannotEnter(@Nullable Object value, long firstId) {
    MaterializedRow worst = worstFirst.peek();
    if (worstFirst.size() < size || worst == null) {
      return size == 0;
    }
    int comparison = first.compare(value, worst.key(first, 0));
    return comparison > 0 || (comparison == 0 && order.size() == 1 && firstId > worst.id());
  }
}
