package org.inlay.tools.input;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.inlay.core.DataException;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.write.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * Finds how to read a column of text. Every way is tried on every value, and those that fail drop
 * out. If two remain that disagree, the rest of the file or the user must decide.
 */
final class CsvColumn {
  /** Null among numbers or dates. Among words they are words: NA is Namibia. */
  private static final Set<String> NULL_MARKERS =
      Set.of(
          "NA", "N/A", "#N/A", "NULL", "NAN", "NAT", "NONE", "\\N", "-", "#DIV/0!", "#VALUE!",
          "#REF!", "#NAME?", "#NUM!", "#NULL!");

  private static final Map<String, Boolean> TRUE_OR_FALSE = Map.of("true", true, "false", false);

  /** What PostgreSQL and spreadsheets write in a column that is known to be boolean. */
  private static final Map<String, Boolean> BOOLEAN_WORDS =
      Map.of(
          "true", true, "t", true, "yes", true, "y", true, "1", true, "false", false, "f", false,
          "no", false, "n", false, "0", false);

  /** How many values of a column of text are tried, to tell whether it was meant as numbers. */
  private static final int PROBED_VALUES = 100;

  /** A column with such a value needs no other excuse for being text. */
  private static final Pattern CODE = Pattern.compile("[+0]\\d+");

  private final String name;
  private final List<Reading> readings = new ArrayList<>();
  private @Nullable AttributeType storedType;
  private boolean hasValues;
  private boolean mayBeTyped;
  private boolean allShortYears = true;
  private int values;
  private int oddValues;
  private @Nullable String firstOddValue;
  private @Nullable String dispute;
  private @Nullable Reading chosen;

  private static final class Reading {
    /** A {@link DecimalMark}, a {@link DateOrder}, or a class for what has just one style. */
    final Object style;

    final Function<String, @Nullable Object> parser;
    final CommonType type = new CommonType();
    double largest;

    Reading(Object style, Function<String, @Nullable Object> parser) {
      this.style = style;
      this.parser = parser;
    }

    @Nullable Object see(String text) {
      Object value = parser.apply(text);
      if (value != null) {
        type.see(value);
      }
      if (value instanceof Double number) {
        largest = Math.max(largest, Math.abs(number));
      }
      // Text and decimals are both written as text, which the dataset's column then parses.
      return type.isText() && !(value instanceof String) && !(value instanceof BigDecimal)
          ? null
          : value;
    }
  }

  private CsvColumn(String name) {
    this.name = name;
  }

  static CsvColumn ofText(String name) {
    return new CsvColumn(name);
  }

  static CsvColumn ofCoordinates(String name, ReadOptions given) {
    CsvColumn column = ofText(name);
    for (DecimalMark mark : DecimalMark.values()) {
      if (given.decimalMark() != mark.other()) {
        column.readings.add(new Reading(mark, mark::coordinate));
      }
    }
    return column;
  }

  /** A column of the dataset that the rows are for is read only as its own kind of value. */
  static CsvColumn of(String name, ReadOptions given) {
    CsvColumn column = new CsvColumn(name);
    AttributeType type = given.storedType(name);
    column.mayBeTyped = type == null;
    column.storedType = type;
    for (DecimalMark mark : DecimalMark.values()) {
      if (given.decimalMark() != mark.other() && (type == null || type.isNumber())) {
        column.readings.add(
            new Reading(mark, type == null ? mark::parse : text -> mark.parseAs(type, text)));
      }
    }
    boolean isTime = type == AttributeType.DATE || type == AttributeType.TIMESTAMP;
    for (DateOrder order : DateOrder.values()) {
      if ((given.dateOrder() == null || given.dateOrder() == order) && (type == null || isTime)) {
        column.readings.add(new Reading(order, order::parse));
      }
    }
    if (type == null || type == AttributeType.BOOLEAN) {
      Map<String, Boolean> words = type == null ? TRUE_OR_FALSE : BOOLEAN_WORDS;
      column.readings.add(
          new Reading(Boolean.class, text -> words.get(text.toLowerCase(Locale.ROOT))));
    }
    if (type == AttributeType.JSON) {
      column.readings.add(new Reading(String.class, text -> text));
    }
    return column;
  }

  static boolean isMissing(String text) {
    return text.isEmpty()
        || (text.length() <= 7 && NULL_MARKERS.contains(text.toUpperCase(Locale.ROOT)));
  }

  void see(String text, long line) {
    hasValues |= !text.isEmpty();
    if ((readings.isEmpty() && values > PROBED_VALUES) || isMissing(text)) {
      return;
    }
    values = Math.min(values + 1, 2 * PROBED_VALUES);
    allShortYears = allShortYears && DateOrder.hasShortYear(text);
    Object previous = null;
    for (int i = readings.size() - 1; i >= 0; i--) {
      Object value = readings.get(i).see(text);
      if (value == null) {
        readings.remove(i);
      } else {
        if (dispute == null && previous != null && !previous.equals(value)) {
          dispute =
              "line %d: %s in column %s could be %s or %s"
                  .formatted(line, InputFile.quote(text), name, value, previous);
        }
        previous = value;
      }
    }
    mayBeTyped &= !readings.isEmpty() || !CODE.matcher(text).matches();
    if (readings.isEmpty() && (storedType != null || !looksTyped(text)) && oddValues++ == 0) {
      firstOddValue = InputFile.quote(text) + " on line " + line;
    }
  }

  private static boolean looksTyped(String text) {
    return Stream.of(DecimalMark.values()).anyMatch(mark -> mark.parse(text) != null)
        || Stream.of(DateOrder.values()).anyMatch(order -> order.parse(text) != null);
  }

  String name() {
    return name;
  }

  boolean hasValues() {
    return hasValues;
  }

  /** Whether every value so far can be read as something other than text. */
  boolean isTyped() {
    return !readings.isEmpty();
  }

  /** The one style that fits every value, if there is just one. */
  @Nullable Object onlyStyle() {
    return readings.size() == 1 && values > 0 ? readings.get(0).style : null;
  }

  /** Stops reading the column in this style. */
  void exclude(Object style) {
    readings.removeIf(reading -> reading.style.equals(style));
  }

  /** Where one reading stays within a limit, drops the others: a latitude of 48.857 is no 48857. */
  void excludeBeyond(double limit) {
    if (readings.stream().anyMatch(reading -> reading.largest <= limit)) {
      readings.removeIf(reading -> reading.largest > limit);
    }
  }

  /**
   * Settles the type, after the last value.
   *
   * @param shown the styles that other columns have shown the file to use
   */
  void settle(Set<Object> shown, InputFile file) throws DataException {
    if (storedType != null && storedType != AttributeType.STRING && firstOddValue != null) {
      throw file.fault(
          "%s in column %s is not a value of the dataset's type, %s, written like the others"
              .formatted(firstOddValue, name, storedType.name().toLowerCase(Locale.ROOT)));
    }
    if (mayBeTyped && allShortYears && values > 0) {
      file.note("column " + name + " stays text: it looks like dates, but with two-digit years");
    } else if (mayBeTyped && firstOddValue != null && 2 * oddValues <= values) {
      file.note("column " + name + " stays text because of " + firstOddValue);
    }
    if (readings.size() > 1 && dispute != null) {
      boolean isNumber = readings.get(0).style instanceof DecimalMark;
      readings.removeIf(reading -> !shown.contains(reading.style));
      if (readings.size() != 1) {
        String option = isNumber ? "--decimal point or comma" : "--date-order dmy or mdy";
        throw file.fault("%s; give %s, or --text %s".formatted(dispute, option, name));
      }
    }
    chosen = readings.isEmpty() || (values == 0 && storedType == null) ? null : readings.get(0);
  }

  ValueType type() {
    return chosen == null ? ValueType.STRING : chosen.type.type();
  }

  @Nullable Object read(String text) {
    if (chosen == null) {
      return text.isEmpty() ? null : text;
    }
    Object value = isMissing(text) ? null : chosen.parser.apply(text);
    return value == null ? null : chosen.type.widen(value);
  }
}
