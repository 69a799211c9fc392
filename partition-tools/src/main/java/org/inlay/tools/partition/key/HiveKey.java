package org.inlay.tools.partition.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.temporal.ChronoField;
import java.util.Collection;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.inlay.core.write.TableSchema;
import org.jspecify.annotations.Nullable;

/** One level of {@code name=value} directories: a column, or a part of its date. */
public final class HiveKey {
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
  private static final int MAX_DIRECTORY_LENGTH = 255;
  private static final Pattern DATE_PART =
      Pattern.compile("\\s*(year|month|day)\\s*\\(\\s*(.*?)\\s*\\)\\s*", Pattern.CASE_INSENSITIVE);
  private static final Map<String, ChronoField> DATE_PARTS =
      Map.of(
          "year", ChronoField.YEAR,
          "month", ChronoField.MONTH_OF_YEAR,
          "day", ChronoField.DAY_OF_MONTH);

  /** Text that some reader of directory names takes for a number, date, boolean or null. */
  private static final Pattern NOT_PLAIN_TEXT =
      Pattern.compile(
          "|(%2B|%20|[-.0-9]).*|true|false|null|nan|inf|infinity", Pattern.CASE_INSENSITIVE);

  private final String name;
  private final String prefix;
  private final KeyColumn column;
  private final @Nullable ChronoField datePart;

  private HiveKey(String name, KeyColumn column, @Nullable ChronoField datePart) {
    this.name = name;
    this.prefix = escape(name) + "=";
    this.column = column;
    this.datePart = datePart;
    if (name.startsWith("_") || name.startsWith(".")) {
      throw new IllegalArgumentException(
          "--hive: readers skip directories named like " + prefix + "; rename the column first");
    }
  }

  /** Reads {@code COL}, {@code year(COL)}, {@code month(COL)} or {@code day(COL)}. */
  public static HiveKey parse(String expression, TableSchema schema) {
    Matcher call = DATE_PART.matcher(expression);
    if (!call.matches()) {
      KeyColumn column = KeyColumn.find(schema, expression, "--hive");
      if (!column.hasText()) {
        String hint = column.hasDate() ? "; use year(), month() or day() of it" : "";
        throw new IllegalArgumentException(
            "--hive: column "
                + expression
                + " is not text, an integer, a date or a boolean"
                + hint);
      }
      String name = column.isTopLevel() ? expression : unused(expression.replace('.', '_'), schema);
      return new HiveKey(name, column, null);
    }
    String part = call.group(1).toLowerCase(Locale.ROOT);
    KeyColumn column = KeyColumn.find(schema, call.group(2), "--hive");
    if (!column.hasDate()) {
      throw new IllegalArgumentException(
          "--hive: column " + call.group(2) + " is not a date or a timestamp");
    }
    String name = schema.hasFieldLike(part) ? call.group(2).replace('.', '_') + "_" + part : part;
    return new HiveKey(unused(name, schema), column, DATE_PARTS.get(part));
  }

  /** Whether {@link #parse} may give this name to a key that is not simply a column. */
  public static boolean mayName(String expression, String name) {
    Matcher call = DATE_PART.matcher(expression);
    String stem = name.replaceFirst("(_key)+$", "");
    if (!call.matches()) {
      return expression.contains(".")
          && !expression.equals(name)
          && stem.equals(expression.replace('.', '_').replaceFirst("(_key)+$", ""));
    }
    String part = call.group(1).toLowerCase(Locale.ROOT);
    return stem.equals(part) || stem.equals(call.group(2).replace('.', '_') + "_" + part);
  }

  private static String unused(String name, TableSchema schema) {
    return schema.hasFieldLike(name) ? unused(name + "_key", schema) : name;
  }

  public String name() {
    return name;
  }

  /** The directory for the row that starts at {@code start}. */
  String directoryOf(byte[] row, int start) {
    int value = column.locate(row, start);
    if (value < 0) {
      return prefix + NULL;
    }
    if (datePart != null) {
      return prefix + column.date(row, value).get(datePart);
    }
    String text = column.text(row, value);
    String directory = prefix + (text.equals(NULL) ? "%5F" + text.substring(1) : escape(text));
    if (directory.length() > MAX_DIRECTORY_LENGTH) {
      throw new IllegalArgumentException(
          "--hive: a value of " + name + " is too long for a directory name: " + text);
    }
    return directory;
  }

  /**
   * The column that files can leave out, as Spark and DuckDB do, because these directories give its
   * values back. pyarrow cannot read a dataset that has a key both in its paths and in its files.
   */
  public Optional<String> redundantColumn(Collection<String> directories) {
    if (datePart != null || !column.isTopLevel()) {
      return Optional.empty();
    }
    var values =
        directories.stream()
            .map(directory -> directory.substring(prefix.length()))
            .filter(value -> !value.equals(NULL))
            .toList();
    boolean givenBack =
        column.isString()
            ? values.stream().anyMatch(value -> !NOT_PLAIN_TEXT.matcher(value).matches())
                && values.stream().noneMatch(HiveKey::readsAsNullOrLosesBytes)
            : column.isInteger() && !values.isEmpty();
    return givenBack ? Optional.of(name) : Optional.empty();
  }

  /** This key's directories among the paths of some files. */
  public Set<String> directoriesOf(Collection<String> files) {
    return files.stream()
        .flatMap(file -> Stream.of(file.split("/", -1)))
        .filter(part -> part.startsWith(prefix))
        .collect(Collectors.toCollection(HashSet::new));
  }

  private static boolean readsAsNullOrLosesBytes(String value) {
    return value.isEmpty()
        || value.equalsIgnoreCase("null")
        || value.startsWith("%5F")
        || value.contains("%EF%BF%BD"); // the replacement for bytes that are not UTF-8
  }

  private static String escape(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("*", "%2A");
  }
}
