package org.inlay.core.filter;

import static org.inlay.core.schema.AttributeType.compare;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.inlay.core.read.ColumnReader;
import org.inlay.core.read.MembershipFilter;
import org.inlay.core.read.NumberBatch;
import org.inlay.core.read.RowGroupReader;
import org.inlay.core.read.ValueRange;
import org.inlay.core.schema.Attribute;
import org.jspecify.annotations.Nullable;

/**
 * A filter on the value of one attribute. The caller supplies the test and the zones in which its
 * answer can change: around each literal of a comparison, or the values with a LIKE pattern's
 * prefix. Between zones one sample answers for all values, which is what lets ranges prune; within
 * a zone the test itself is asked. So the result is the caller's own, whatever its rules of
 * conversion.
 */
public final class ValueMatch implements Condition {
  private static final byte UNASKED = 0;
  private static final byte FAILS = 1;
  private static final byte PASSES = 2;

  /** A closed interval of values of the attribute's type. */
  public record Zone(Object low, Object high) {
    boolean isPoint() {
      return low.equals(high);
    }
  }

  /** A closed interval that is unbounded at a null end. */
  public record Interval(@Nullable Object low, @Nullable Object high) {}

  private final Attribute attribute;
  private final Predicate<@Nullable Object> test;

  /** Null where the answer can change anywhere. */
  private final Zone @Nullable [] zones;

  /**
   * By piece: the gap before the first zone, that zone, the next gap and so on. Threads that race
   * to remember an answer store the same one.
   */
  private final byte[] answers;

  private final boolean nullPasses;
  private final boolean nanPasses;

  /**
   * With null zones only constants and dictionaries prune. The zones may overlap. The test may be
   * called from several threads at once.
   */
  public ValueMatch(
      Attribute attribute, Predicate<@Nullable Object> test, @Nullable List<Zone> zones) {
    this.attribute = attribute;
    this.test = test;
    this.zones = zones == null ? null : disjoint(zones);
    this.answers = new byte[this.zones == null ? 0 : 2 * this.zones.length + 1];
    this.nullPasses = test.test(null);
    this.nanPasses = attribute.type().isFloatingPoint() && test.test(attribute.type().parse("NaN"));
  }

  /** Rows whose value is one of a set. */
  public static Condition anyOf(Attribute attribute, Set<Object> values) {
    List<Zone> points = values.stream().map(value -> new Zone(value, value)).toList();
    return values.isEmpty()
        ? Constant.NEVER
        : new ValueMatch(attribute, value -> value != null && values.contains(value), points);
  }

  private static Zone[] disjoint(List<Zone> zones) {
    List<Zone> sorted = new ArrayList<>(zones);
    sorted.sort(Comparator.comparing(Zone::low, (a, b) -> compare(a, b)));
    List<Zone> merged = new ArrayList<>();
    for (Zone zone : sorted) {
      Zone last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
      if (last == null || compare(last.high, zone.low) < 0) {
        merged.add(zone);
      } else if (compare(last.high, zone.high) < 0) {
        merged.set(merged.size() - 1, new Zone(last.low, zone.high));
      }
    }
    return merged.toArray(Zone[]::new);
  }

  public Attribute attribute() {
    return attribute;
  }

  /** The values that pass, where they can be listed. */
  public @Nullable List<Object> onlyValues() {
    if (zones == null || nullPasses || nanPasses) {
      return null;
    }
    for (int piece = 0; piece < answers.length; piece++) {
      if (piece % 2 == 0 ? answer(zones, piece) == PASSES : !zones[piece / 2].isPoint()) {
        return null;
      }
    }
    return Arrays.stream(zones).map(Zone::low).filter(this::passes).toList();
  }

  public boolean passesNull() {
    return nullPasses;
  }

  /** They hold every value but null and NaN that gets an answer; null if any value may get it. */
  public @Nullable List<Interval> intervalsThatMayGive(boolean passes) {
    if (zones == null || zones.length == 0) {
      return null;
    }
    List<Interval> intervals = new ArrayList<>();
    for (int piece = 0; piece < answers.length; piece++) {
      int next = piece / 2;
      // A gap that holds no value is said to fail, which at worst adds its two ends.
      if ((answer(zones, piece) & outcome(passes)) != 0) {
        intervals.add(
            piece % 2 == 1
                ? new Interval(zones[next].low, zones[next].high)
                : new Interval(
                    next == 0 ? null : zones[next - 1].high,
                    next == zones.length ? null : zones[next].low));
      }
    }
    return intervals;
  }

  @Override
  public Condition reduce(Statistics statistics) throws IOException {
    ValueRange range = statistics.range(attribute);
    int outcomes = range.values() ? outcomesBetween(range.min(), range.max()) : 0;
    if (range.nans() && attribute.type().isFloatingPoint()) {
      outcomes |= outcome(nanPasses);
    }
    if (outcomes == (PASSES | FAILS) && !(range.nulls() && nullPasses)) {
      MembershipFilter members = statistics.membership(attribute);
      if (members != null && !members.mayHold(this::passes, this::onlyValues)) {
        return Constant.NEVER;
      }
    }
    outcomes |= range.nulls() ? outcome(nullPasses) : 0;
    return outcomes == (PASSES | FAILS) ? this : Condition.of(outcomes == PASSES);
  }

  /** The set of answers that values within the bounds can get. */
  private int outcomesBetween(@Nullable Object min, @Nullable Object max) {
    if (min != null && min.equals(max)) {
      return outcome(passes(min));
    }
    if (zones == null) {
      return PASSES | FAILS;
    }
    int last = max == null ? answers.length - 1 : pieceOf(zones, max);
    int outcomes = 0;
    for (int piece = min == null ? 0 : pieceOf(zones, min);
        piece <= last && outcomes != (PASSES | FAILS);
        piece++) {
      outcomes |= answer(zones, piece);
    }
    return outcomes;
  }

  @Override
  public RowTest bind(RowGroupReader rows) throws IOException {
    ColumnReader column = rows.column(attribute);
    return rows.memo(this, () -> new ValueTest(column, this::passes, numberRanges()));
  }

  private @Nullable NumberRanges numberRanges() {
    Zone[] known = zones;
    return known == null || known.length == 0 || !NumberBatch.holds(attribute.type())
        ? null
        : NumberRanges.of(
            known, piece -> answer(known, piece) == PASSES ? 1 : 0, nullPasses ? 1 : 0);
  }

  private boolean passes(@Nullable Object value) {
    if (value == null) {
      return nullPasses;
    }
    if (attribute.type().isFloatingPoint() && Double.isNaN(((Number) value).doubleValue())) {
      return nanPasses;
    }
    int answer = zones == null ? PASSES | FAILS : answer(zones, pieceOf(zones, value));
    return answer == (PASSES | FAILS) ? test.test(value) : answer == PASSES;
  }

  private static int pieceOf(Zone[] zones, Object value) {
    int low = 0;
    int high = zones.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (compare(zones[middle].high, value) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low < zones.length && compare(zones[low].low, value) <= 0 ? 2 * low + 1 : 2 * low;
  }

  private byte answer(Zone[] zones, int piece) {
    if (answers[piece] == UNASKED) {
      answers[piece] = ask(zones, piece);
    }
    return answers[piece];
  }

  /** A gap that holds no value can be given any answer. */
  private byte ask(Zone[] zones, int piece) {
    if (piece % 2 == 1) {
      Zone zone = zones[piece / 2];
      return zone.isPoint() ? outcome(test.test(zone.low)) : PASSES | FAILS;
    }
    Object sample =
        piece == 0
            ? AdjacentValues.below(zones[0].low)
            : AdjacentValues.above(zones[piece / 2 - 1].high);
    return outcome(pieceOf(zones, sample) == piece && test.test(sample));
  }

  private static byte outcome(boolean passes) {
    return passes ? PASSES : FAILS;
  }

  @Override
  public List<Attribute> attributes() {
    return List.of(attribute);
  }
}
