package org.inlay.core.filter;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.inlay.core.geometry.Box;
import org.inlay.core.read.RowGroupReader;
import org.inlay.core.schema.Attribute;
import org.jspecify.annotations.Nullable;

/** The AND of some conditions if {@code all} is true, and otherwise their OR. */
public record Junction(boolean all, List<Condition> operands) implements Condition {

  static Condition of(boolean all, List<Condition> operands) {
    List<Condition> kept = new ArrayList<>(operands.size());
    for (Condition operand : operands) {
      if (operand == Condition.of(!all)) {
        return operand;
      }
      if (operand instanceof Junction nested && nested.all == all) {
        kept.addAll(nested.operands);
      } else if (operand != Condition.of(all)) {
        kept.add(operand);
      }
    }
    if (kept.size() < 2) {
      return kept.isEmpty() ? Condition.of(all) : kept.get(0);
    }
    kept.sort(Comparator.comparingInt(Junction::cost));
    return new Junction(all, kept);
  }

  /** Ids and boxes need no column to be read, and a whole-row test prunes nothing. */
  private static int cost(Condition condition) {
    if (condition instanceof Junction junction) {
      return cost(junction.operands.get(junction.operands.size() - 1));
    }
    if (condition instanceof IdMatch || condition instanceof SpatialMatch) {
      return condition instanceof IdMatch ? 0 : 1;
    }
    return condition instanceof RowMatch ? 3 : 2;
  }

  @Override
  public Condition reduce(Statistics statistics) throws IOException {
    List<Condition> remaining = null;
    for (int i = 0; i < operands.size(); i++) {
      Condition reduced = operands.get(i).reduce(statistics);
      if (reduced == Condition.of(!all)) {
        return reduced;
      }
      if (!Objects.equals(reduced, operands.get(i))) {
        remaining = remaining == null ? new ArrayList<>(operands) : remaining;
        remaining.set(i, reduced);
      }
    }
    return remaining == null ? this : of(all, remaining);
  }

  @Override
  public RowTest bind(RowGroupReader rows) throws IOException {
    // An OR is the negation of the AND of its negated operands.
    RowTest[] tests = new RowTest[operands.size()];
    for (int i = 0; i < tests.length; i++) {
      RowTest test = operands.get(i).bind(rows);
      tests[i] = all ? test : new NegatedTest(test);
    }
    RowTest every =
        new RowTest() {
          @Override
          public boolean test(int row) throws IOException {
            for (RowTest test : tests) {
              if (!test.test(row)) {
                return false;
              }
            }
            return true;
          }

          @Override
          public int select(int[] batch, int count) throws IOException {
            int kept = count;
            for (int i = 0; i < tests.length && kept > 0; i++) {
              kept = tests[i].select(batch, kept);
            }
            return kept;
          }
        };
    return all ? every : new NegatedTest(every);
  }

  @Override
  public List<Condition> leaves() {
    return operands.stream().flatMap(operand -> operand.leaves().stream()).toList();
  }

  @Override
  public List<Attribute> attributes() {
    List<Attribute> attributes = new ArrayList<>();
    operands.forEach(operand -> attributes.addAll(operand.attributes()));
    return attributes;
  }

  /** Two boxes that must both be met cannot be intersected: one long geometry may meet each. */
  @Override
  public @Nullable List<Box> windows(Attribute geometry) {
    List<Box> union = new ArrayList<>();
    for (Condition operand : operands) {
      List<Box> windows = operand.windows(geometry);
      if (all == (windows != null)) {
        return windows;
      }
      union.addAll(windows == null ? List.of() : windows);
    }
    return all ? null : union;
  }

  @Override
  public @Nullable List<Box> asBoxes(Attribute geometry) {
    boolean boxes =
        !all && operands.stream().allMatch(operand -> operand.asBoxes(geometry) != null);
    return boxes ? windows(geometry) : null;
  }

  @Override
  public int @Nullable [] candidates(RowGroupReader rows, int firstRow, int endRow)
      throws IOException {
    List<int[]> union = new ArrayList<>();
    for (Condition operand : operands) {
      int[] candidates = operand.candidates(rows, firstRow, endRow);
      if (all == (candidates != null)) {
        return candidates;
      }
      if (candidates != null) {
        union.add(candidates);
      }
    }
    return all ? null : union.stream().flatMapToInt(Arrays::stream).sorted().distinct().toArray();
  }

  @Override
  public Condition rewrite(UnaryOperator<Condition> leaves) {
    return of(all, operands.stream().map(operand -> operand.rewrite(leaves)).toList());
  }
}
