package org.inlay.core.filter;

import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.inlay.core.geometry.Box;
import org.inlay.core.read.RowGroupReader;
import org.inlay.core.schema.Attribute;
import org.jspecify.annotations.Nullable;

/**
 * A filter on rows, which statistics can decide for a whole file, row group or page. As in
 * GeoTools, it is true or false for every row, null values included, so negation is exact. A
 * condition may remember results, and serves one request.
 */
public sealed interface Condition
    permits Constant, IdMatch, Junction, Negation, NullMatch, RowMatch, SpatialMatch, ValueMatch {

  /**
   * What remains to be tested of some rows, given their statistics. It is {@link Constant#NEVER} or
   * {@link Constant#ALWAYS} only on proof, and selects among those rows exactly what this condition
   * does.
   */
  Condition reduce(Statistics statistics) throws IOException;

  RowTest bind(RowGroupReader rows) throws IOException;

  /** The tests that it combines by AND, OR and NOT, or else itself. */
  default List<Condition> leaves() {
    return List.of(this);
  }

  /** The attributes that it reads. */
  List<Attribute> attributes();

  /**
   * Whether several threads may use it at once. Tests of geometries and of whole rows keep state.
   */
  default boolean isThreadSafe() {
    return leaves().stream()
        .noneMatch(leaf -> leaf instanceof SpatialMatch || leaf instanceof RowMatch);
  }

  /** Boxes of which every matching row's geometry meets one; null if it may lie anywhere. */
  default @Nullable List<Box> windows(Attribute geometry) {
    return null;
  }

  /** The {@link #windows}, where meeting one is all that it asks of a row; otherwise null. */
  default @Nullable List<Box> asBoxes(Attribute geometry) {
    return null;
  }

  /** In ascending order, the only rows of a range that can match; null if any may. */
  default int @Nullable [] candidates(RowGroupReader rows, int firstRow, int endRow)
      throws IOException {
    return null;
  }

  /** Replaces the leaves that are not under a negation. */
  default Condition rewrite(UnaryOperator<Condition> leaves) {
    return leaves.apply(this);
  }

  static Condition and(List<Condition> operands) {
    return Junction.of(true, operands);
  }

  static Condition or(List<Condition> operands) {
    return Junction.of(false, operands);
  }

  static Condition not(Condition operand) {
    return operand instanceof Constant constant
        ? of(constant == Constant.NEVER)
        : new Negation(operand);
  }

  static Condition of(boolean truth) {
    return truth ? Constant.ALWAYS : Constant.NEVER;
  }

  /** A condition bound to the columns of one row group. */
  @FunctionalInterface
  interface RowTest {
    boolean test(int row) throws IOException;

    /**
     * Moves those of one or more ascending rows that pass to the front, and says how many they are.
     */
    default int select(int[] rows, int count) throws IOException {
      int kept = 0;
      for (int i = 0; i < count; i++) {
        if (test(rows[i])) {
          rows[kept++] = rows[i];
        }
      }
      return kept;
    }
  }
}
