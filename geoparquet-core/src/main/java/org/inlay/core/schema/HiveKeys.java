package org.inlay.core.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code key=value} folders in a file's path. */
public final class HiveKeys {
  /** Hive, Spark and Arrow write the first; DuckDB has written the second. */
  private static final List<String> NULL_VALUES = List.of("__HIVE_DEFAULT_PARTITION__", "NULL");

  /** URL decoding would turn a plus into a space, and reject a percent sign that stands alone. */
  private static final Pattern LITERAL_CHARACTER = Pattern.compile("\\+|%(?!\\p{XDigit}{2})");

  private static final List<AttributeType> NARROWEST_FIRST =
      List.of(AttributeType.BOOLEAN, AttributeType.INTEGER, AttributeType.LONG, AttributeType.DATE);

  private HiveKeys() {}

  public static Map<String, @Nullable String> of(String fileName) {
    Map<String, @Nullable String> keys = new LinkedHashMap<>();
    for (int start = 0, end; (end = fileName.indexOf('/', start)) >= 0; start = end + 1) {
      int equals = fileName.indexOf('=', start);
      if (equals > start && equals < end) {
        String value = fileName.substring(equals + 1, end);
        keys.put(
            unescape(fileName.substring(start, equals)),
            NULL_VALUES.contains(value) ? null : unescape(value));
      }
    }
    return keys;
  }

  /** The narrowest type that gives every value back as it was written: "007" stays text. */
  public static AttributeType typeOf(Collection<@Nullable String> values) {
    List<String> present = values.stream().filter(Objects::nonNull).toList();
    return NARROWEST_FIRST.stream()
        .filter(type -> !present.isEmpty() && present.stream().allMatch(v -> roundTrips(type, v)))
        .findFirst()
        .orElse(AttributeType.STRING);
  }

  private static boolean roundTrips(AttributeType type, String value) {
    try {
      return AttributeType.format(type.parse(value)).equals(value);
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  public static String unescape(String text) {
    if (text.indexOf('%') < 0) {
      return text;
    }
    return URLDecoder.decode(
        LITERAL_CHARACTER.matcher(text).replaceAll(c -> c.group().equals("+") ? "%2B" : "%25"),
        UTF_8);
  }
}
