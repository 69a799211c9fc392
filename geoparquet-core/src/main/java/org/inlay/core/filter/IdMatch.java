package org.inlay.core.filter;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.inlay.core.read.RowGroupReader;
import org.inlay.core.schema.Attribute;

/**
 * The condition that selects rows by their numbers in the dataset. Ids are positions, so this reads
 * nothing.
 */
public final class IdMatch implements Condition {
  /** Ascending starts and ends of runs of ids: an id matches if an odd number of them are <= it. */
  private final long[] edges;

  private IdMatch(long[] edges) {
    this.edges = edges;
  }

  public static IdMatch of(long... ids) {
    long[] sorted = ids.clone();
    Arrays.sort(sorted);
    long[] edges = new long[2 * sorted.length];
    int count = 0;
    for (long id : sorted) {
      if (count > 0 && edges[count - 1] >= id) {
        edges[count - 1] = id + 1;
      } else {
        edges[count++] = id;
        edges[count++] = id + 1;
      }
    }
    return new IdMatch(Arrays.copyOf(edges, count));
  }

  public static IdMatch between(long firstId, long endId) {
    return new IdMatch(firstId < endId ? new long[] {firstId, endId} : new long[0]);
  }

  @Override
  public Condition reduce(Statistics statistics) {
    int atFirst = edgesUpTo(statistics.firstId());
    int atLast = edgesUpTo(statistics.firstId() + statistics.rows() - 1);
    return atFirst == atLast ? Condition.of(atFirst % 2 == 1) : this;
  }

  @Override
  public RowTest bind(RowGroupReader rows) {
    long firstId = rows.firstId();
    return row -> edgesUpTo(firstId + row) % 2 == 1;
  }

  @Override
  public int[] candidates(RowGroupReader rows, int firstRow, int endRow) {
    long base = rows.firstId();
    IntStream.Builder found = IntStream.builder();
    int run = edgesUpTo(base + firstRow) & ~1;
    for (; run < edges.length && edges[run] < base + endRow; run += 2) {
      LongStream.range(
              Math.max(edges[run], base + firstRow), Math.min(edges[run + 1], base + endRow))
          .forEach(id -> found.add((int) (id - base)));
    }
    return found.build().toArray();
  }

  @Override
  public List<Attribute> attributes() {
    return List.of();
  }

  private int edgesUpTo(long id) {
    int found = Arrays.binarySearch(edges, id);
    return found >= 0 ? found + 1 : -found - 1;
  }
}
