package org.inlay.core.parquet;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.inlay.core.parquet.WriterFault.Spoils;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of a Parquet file's statistics are safe to prune by. That is decided once, when the
 * footer is read, from the writer's known faults and from the statistics' own consistency. A
 * contradiction in one row group discredits the column in all of them, since one piece of code
 * wrote them all. Immutable.
 */
public final class StatisticsTrust {
  private final boolean inlay;

  /** By leaf column. */
  private final List<Set<Spoils>> spoiled = new ArrayList<>();

  StatisticsTrust(FileMetaData footer, Field root, String createdBy, boolean inlay) {
    this.inlay = inlay;
    List<WriterFault> faults =
        Stream.of(WriterFault.values()).filter(fault -> fault.isOf(createdBy)).toList();
    for (Field leaf : root.leaves()) {
      Set<Spoils> worthless = EnumSet.noneOf(Spoils.class);
      for (WriterFault fault : faults) {
        if (fault.affects(leaf)) {
          worthless.add(fault.spoils);
        }
      }
      if (!declaresKnownOrder(footer, leaf)) {
        worthless.add(Spoils.BOUNDS);
      }
      for (RowGroup group : inlay ? List.<RowGroup>of() : footer.row_groups) {
        findContradictions(leaf, group.columns.get(leaf.column()).meta_data, worthless);
      }
      spoiled.add(worthless);
    }
  }

  /** Writers that declare no orders compared every type as signed. */
  private static boolean declaresKnownOrder(FileMetaData footer, Field leaf) {
    if (footer.getColumn_ordersSize() <= leaf.column()) {
      return leaf.order().isSigned();
    }
    ColumnOrder declared = footer.column_orders.get(leaf.column());
    // The other order that the format has is IEEE 754's, which agrees on numbers.
    return leaf.order() != ValueOrder.UNDEFINED
        && (declared.isSetTYPE_ORDER() || (declared.isSet() && leaf.order().isFloatingPoint()));
  }

  private static void findContradictions(
      Field leaf, @Nullable ColumnMetaData chunk, Set<Spoils> worthless) {
    if (chunk == null || !chunk.isSetStatistics()) {
      return;
    }
    Statistics statistics = chunk.statistics;
    if (areReversed(leaf, minimum(leaf, statistics), maximum(leaf, statistics))) {
      worthless.add(Spoils.BOUNDS);
    }
    if (statistics.isSetNull_count() && !isPossible(statistics.null_count, leaf, chunk)) {
      worthless.add(Spoils.NULL_COUNTS);
    }
  }

  private static boolean isPossible(long nulls, Field leaf, ColumnMetaData chunk) {
    long values = chunk.num_values - nulls;
    List<Long> levels =
        chunk.isSetSize_statistics() ? chunk.size_statistics.definition_level_histogram : null;
    if (levels != null && levels.size() == leaf.definition() + 1) {
      return values == levels.get(leaf.definition());
    }
    ByteBuffer minimum = minimum(leaf, chunk.statistics);
    boolean showsValue = minimum != null && minimum.hasRemaining();
    return nulls >= 0 && values >= (showsValue && nulls > 0 ? 1 : 0);
  }

  /** The stated minimum. The format's first pair of bounds holds only for signed orders. */
  public static @Nullable ByteBuffer minimum(Field leaf, Statistics statistics) {
    return usesFirstPair(leaf, statistics) ? statistics.min : statistics.min_value;
  }

  public static @Nullable ByteBuffer maximum(Field leaf, Statistics statistics) {
    return usesFirstPair(leaf, statistics) ? statistics.max : statistics.max_value;
  }

  private static boolean usesFirstPair(Field leaf, Statistics statistics) {
    return !statistics.isSetMin_value() && leaf.order().isSigned();
  }

  /** Whether a minimum lies above its maximum, which shows that values were compared wrongly. */
  private static boolean areReversed(
      Field leaf, @Nullable ByteBuffer minimum, @Nullable ByteBuffer maximum) {
    ValueOrder order = leaf.order();
    if (minimum == null || maximum == null || order == ValueOrder.UNDEFINED) {
      return false;
    }
    byte[] low = bytesOf(minimum);
    byte[] high = bytesOf(maximum);
    if (!order.isRanked()) {
      return order.compare(low, high) > 0;
    }
    int width = Math.max(1, leaf.width());
    return low.length == width
        && high.length == width
        && !(order.isFloatingPoint() && order.rank(low, 0) == ValueOrder.NAN)
        && order.compare(low, high) > 0;
  }

  public static byte[] bytesOf(ByteBuffer bound) {
    byte[] bytes = new byte[bound.remaining()];
    bound.duplicate().get(bytes);
    return bytes;
  }

  /** Whether the column's values lie between the bounds that a chunk's index gives their page. */
  public boolean pageBounds(Field leaf, ColumnIndex index) {
    for (int page = 0; !inlay && page < index.null_pages.size(); page++) {
      if (!index.null_pages.get(page)
          && areReversed(leaf, index.min_values.get(page), index.max_values.get(page))) {
        return false;
      }
    }
    return holds(Spoils.BOUNDS, leaf);
  }

  /** Whether the column's values lie between the bounds of their row group. */
  public boolean rowGroupBounds(Field leaf) {
    return holds(Spoils.BOUNDS, leaf) && holds(Spoils.ROW_GROUP_BOUNDS, leaf);
  }

  /** Whether bounds that are not marked as shortened are values that occur. */
  public boolean exactBounds(Field leaf) {
    return holds(Spoils.EXACTNESS, leaf);
  }

  /** A stated count of the column's nulls if it is proof, and otherwise -1. */
  public long nullCount(Field leaf, long stated) {
    boolean proof =
        holds(Spoils.NULL_COUNTS, leaf)
            && (stated == 0 || holds(Spoils.NULL_COUNTS_ABOVE_ZERO, leaf));
    return proof ? Math.max(-1, stated) : -1;
  }

  private boolean holds(Spoils claim, Field leaf) {
    return !spoiled.get(leaf.column()).contains(claim);
  }

  /** Whether bounds are given only for values with no NaN among them. */
  public boolean boundsExcludeNan() {
    return inlay;
  }

  /**
   * Whether the declared covering and box are as Inlay writes them, with an index for every page.
   * The format promises much less.
   */
  public boolean exactBoxes() {
    return inlay;
  }
}
