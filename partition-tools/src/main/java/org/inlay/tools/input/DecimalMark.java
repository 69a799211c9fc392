package org.inlay.tools.input;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.regex.Pattern;
import org.inlay.core.schema.AttributeType;
import org.jspecify.annotations.Nullable;

/** The two ways to write a number: 1,234.5 and 1.234,5. */
public enum DecimalMark {
  POINT('.', ','),
  COMMA(',', '.');

  /** Every double has a decimal of this many digits, and programs print no more by default. */
  private static final int DOUBLE_DIGITS = 17;

  private static final int MAX_LENGTH = 400;
  private static final Pattern LONG_EXPONENT = Pattern.compile("[eE][-+]?\\d{4}");
  private static final Pattern INFINITY = Pattern.compile("[-+]?[iI]nf(inity)?");

  /** No-break spaces and apostrophes group digits under either mark. */
  private static final String OTHER_GROUPING = "\u00a0\u202f'\u2019";

  private final char mark;
  private final char grouping;
  private final Pattern number;

  DecimalMark(char mark, char grouping) {
    this.mark = mark;
    this.grouping = grouping;
    // Codes are not numbers: 007, +4930123456 (a telephone), 12E3 (a plot), 123 456 789.
    String whole = "(?:0|[1-9]\\d*|[1-9]\\d{0,2}(?:[" + grouping + OTHER_GROUPING + "]\\d{3})+)";
    String spaced = "[1-9]\\d{0,2}(?: \\d{3})+";
    String withFraction = "(?:" + whole + "|" + spaced + ")?[" + mark + "]\\d+(?:[eE][-+]?\\d+)?";
    this.number =
        Pattern.compile("[-\u2212]?" + whole + "(?:[eE][-+]\\d+)?|[-+\u2212]?" + withFraction);
  }

  /** A Long, a Double, or null if the text is no number in this style or would lose digits. */
  @Nullable Object parse(String text) {
    String plain = inJsonSyntax(text);
    if (plain == null && INFINITY.matcher(text).matches()) {
      return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    return plain == null ? null : exactly(plain);
  }

  /** The same for a column that is known to hold numbers, where 007 is no code. */
  @Nullable Object parseAs(AttributeType type, String text) {
    String bare = isPlain(text) ? text : withoutPadding(text);
    if (type == AttributeType.DECIMAL) {
      String plain = inJsonSyntax(bare);
      return plain == null || LONG_EXPONENT.matcher(plain).find() ? null : new BigDecimal(plain);
    }
    Object number = parse(bare);
    return number == null && type.isFloatingPoint() ? coordinate(bare) : number;
  }

  private static String withoutPadding(String text) {
    return text.replaceFirst("^([-\u2212]?)\\+?0*(?=\\d)", "$1");
  }

  private @Nullable String inJsonSyntax(String text) {
    if (isPlain(text)) {
      return text.replace(mark, '.');
    }
    if (text.length() > MAX_LENGTH || !number.matcher(text).matches()) {
      return null;
    }
    StringBuilder plain = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c != grouping && c != ' ' && OTHER_GROUPING.indexOf(c) < 0) {
        plain.append(c == mark ? '.' : c == '\u2212' ? '-' : c);
      }
    }
    return plain.toString();
  }

  /** The common case, without a regular expression. */
  private boolean isPlain(String text) {
    int start = text.startsWith("-") ? 1 : 0;
    int markAt = text.indexOf(mark);
    int wholeDigits = (markAt < 0 ? text.length() : markAt) - start;
    if (wholeDigits <= 0 || markAt == text.length() - 1 || text.length() > MAX_LENGTH) {
      return false;
    }
    for (int i = start; i < text.length(); i++) {
      if (i != markAt && (text.charAt(i) < '0' || text.charAt(i) > '9')) {
        return false;
      }
    }
    return wholeDigits == 1 || text.charAt(start) != '0';
  }

  /** A number in JSON's syntax as a Long or a Double; null if neither keeps its digits. */
  static @Nullable Object exactly(String plain) {
    try {
      boolean hasExponent = plain.indexOf('e') >= 0 || plain.indexOf('E') >= 0;
      if (!hasExponent && plain.indexOf('.') < 0) {
        return Long.valueOf(plain);
      }
      double value = Double.parseDouble(plain);
      if (!hasExponent && plain.length() <= DOUBLE_DIGITS + 1) {
        return value;
      }
      BigDecimal written = new BigDecimal(plain).stripTrailingZeros();
      if (Double.isInfinite(value) || (value == 0 && written.signum() != 0)) {
        return null;
      }
      boolean kept =
          written.precision() <= DOUBLE_DIGITS
              || new BigDecimal(value, new MathContext(written.precision())).compareTo(written)
                  == 0;
      return kept ? value : null;
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /** Digits beyond a double's mean nothing in a coordinate, and it is never a code. */
  @Nullable Double coordinate(String text) {
    if (isPlain(text)) {
      return Double.valueOf(text.replace(mark, '.'));
    }
    String bare = withoutPadding(text).replaceFirst(" ?°$", "");
    Object parsed = isPlain(bare) ? coordinate(bare) : parse(bare);
    return parsed instanceof Number value && Double.isFinite(value.doubleValue())
        ? value.doubleValue()
        : null;
  }

  DecimalMark other() {
    return this == POINT ? COMMA : POINT;
  }
}
