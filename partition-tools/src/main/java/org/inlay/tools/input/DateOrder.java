package org.inlay.tools.input;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses dates and timestamps, reading one such as 01/02/2024 with the day or the month first.
 * Every other spelling of a date means the same in both orders.
 */
public enum DateOrder {
  DMY,
  MDY;

  private static final int MAX_LENGTH = 60;
  private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th)?";
  private static final String MONTH_NAME = "(?<month>[a-z]{3,9})\\.?";
  private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?";
  private static final String TIME =
      "(?:(?:T|,? +)(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,6})0*)?)?"
          + "(?:\\h?(?<half>[ap])m)?(?: ?(?<zone>Z|UTC|GMT|[-+]\\d\\d(?::?\\d\\d)?))?)?";

  private static final Pattern ISO = spelling("(?<year>\\d{4})-(?<month>\\d\\d)-(?<day>\\d\\d)");
  private static final Pattern DAY_FIRST =
      spelling("(?<day>\\d{1,2})([-/.])(?<month>\\d{1,2})\\2(?<year>\\d{4})");
  private static final Pattern MONTH_FIRST =
      spelling("(?<month>\\d{1,2})([-/])(?<day>\\d{1,2})\\2(?<year>\\d{4})");
  private static final Pattern[] UNAMBIGUOUS = {
    spelling("(?<year>\\d{4})([-/.])(?<month>\\d{1,2})\\2(?<day>\\d{1,2})"),
    spelling("(?<day>\\d{1,2})\\. ?(?<month>\\d{1,2})\\. ?(?<year>\\d{4})"),
    spelling(WEEKDAY + DAY + "\\.?[- /]" + MONTH_NAME + ",?[- /](?<year>\\d{4})"),
    spelling(WEEKDAY + MONTH_NAME + " " + DAY + ",? (?<year>\\d{4})"),
  };
  private static final Pattern SHORT_YEAR =
      spelling("\\d{1,2}([-/.])(?:\\d{1,2}|[a-z]{3})\\1\\d\\d");

  private static Pattern spelling(String date) {
    return Pattern.compile(date + TIME, Pattern.CASE_INSENSITIVE);
  }

  /** A LocalDate, a LocalDateTime, an Instant where a zone is given, or null for other text. */
  @Nullable Object parse(String text) {
    Object value = null;
    for (int i = 0; value == null && i < UNAMBIGUOUS.length; i++) {
      value = read(UNAMBIGUOUS[i], text);
    }
    return value != null ? value : read(this == DMY ? DAY_FIRST : MONTH_FIRST, text);
  }

  /** The same for the one spelling that programs write. */
  static @Nullable Object parseIso(String text) {
    return read(ISO, text);
  }

  /** Whether this looks like a date whose century is not given. */
  static boolean hasShortYear(String text) {
    return SHORT_YEAR.matcher(text).matches();
  }

  private static @Nullable Object read(Pattern spelling, String text) {
    Matcher parts = spelling.matcher(text);
    if (text.length() > MAX_LENGTH || !parts.matches()) {
      return null;
    }
    try {
      LocalDate date =
          LocalDate.of(number(parts, "year"), month(parts.group("month")), number(parts, "day"));
      if (parts.group("hour") == null) {
        return date;
      }
      LocalDateTime local = date.atTime(time(parts));
      String zone = parts.group("zone");
      if (zone == null) {
        return local;
      }
      return local.toInstant(
          Character.isLetter(zone.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(zone));
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static LocalTime time(Matcher parts) {
    int hour = number(parts, "hour");
    String half = parts.group("half");
    if (half != null && hour <= 12) {
      hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
    }
    String fraction = parts.group("fraction");
    int nanos = fraction == null ? 0 : Integer.parseInt((fraction + "00000000").substring(0, 9));
    return LocalTime.of(hour, number(parts, "minute"), number(parts, "second"), nanos);
  }

  private static int number(Matcher parts, String name) {
    String digits = parts.group(name);
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  /** Zero, which no date has, for a word that starts no English month. */
  private static int month(String text) {
    if (Character.isDigit(text.charAt(0))) {
      return Integer.parseInt(text);
    }
    for (Month month : Month.values()) {
      if (month.name().startsWith(text.toUpperCase(Locale.ROOT))) {
        return month.getValue();
      }
    }
    return 0;
  }
}
