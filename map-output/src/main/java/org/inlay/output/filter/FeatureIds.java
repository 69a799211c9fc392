package org.inlay.output.filter;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.geotools.api.filter.identity.FeatureId;
import org.geotools.filter.identity.FeatureIdImpl;
import org.inlay.core.filter.Condition;
import org.inlay.core.filter.IdMatch;
import org.inlay.core.filter.NullMatch;
import org.inlay.core.filter.ValueMatch;
import org.inlay.core.schema.Attribute;
import org.jspecify.annotations.Nullable;

/**
 * Makes and parses feature ids, which consist of the layer's name, a dot, and the row's number or
 * its value in the id column. WFS takes the layer to end at the last dot, so a value's dots are
 * escaped, as are other characters that a GML id cannot hold: "a.b" becomes "a_x002E_b".
 */
public final class FeatureIds {
  private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9_-]|_(?=x)");
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4,6})_");
  private static final Pattern ROW_NUMBER = Pattern.compile("[1-9]\\d{0,17}");

  /** Precedes the number of a row whose id column is null. Escaping keeps values apart from it. */
  private static final String UNKEYED = "_xrow";

  private final String prefix;
  private final @Nullable Attribute column;

  FeatureIds(String layer, @Nullable Attribute column) {
    this.prefix = layer + ".";
    this.column = column;
  }

  public @Nullable Attribute column() {
    return column;
  }

  public FeatureId of(long row, @Nullable Object key) {
    if (column == null) {
      return new RowId(prefix, row);
    }
    return new FeatureIdImpl(prefix + (key == null ? UNKEYED + row : escape(key)));
  }

  Condition matching(Set<Object> ids) {
    String rowPrefix = column == null ? prefix : prefix + UNKEYED;
    LongStream.Builder rows = LongStream.builder();
    Set<Object> keys = new HashSet<>();
    for (Object id : ids) {
      String text = id.toString();
      if (text.startsWith(rowPrefix)
          && ROW_NUMBER.matcher(text.substring(rowPrefix.length())).matches()) {
        rows.add(Long.parseLong(text.substring(rowPrefix.length())));
      } else if (column != null && text.startsWith(prefix)) {
        addKey(column, text.substring(prefix.length()), keys);
      }
    }
    Condition numbered = IdMatch.of(rows.build().toArray());
    if (column == null) {
      return numbered;
    }
    List<Condition> options = new ArrayList<>();
    options.add(Condition.and(List.of(numbered, new NullMatch(column))));
    options.add(ValueMatch.anyOf(column, keys));
    return Condition.or(options);
  }

  private static void addKey(Attribute column, String suffix, Set<Object> keys) {
    try {
      String text =
          ESCAPE
              .matcher(suffix)
              .replaceAll(
                  m ->
                      Matcher.quoteReplacement(
                          Character.toString(Integer.parseInt(m.group(1), 16))));
      Object key = column.type().parse(text);
      if (escape(key).equals(suffix)) {
        keys.add(key);
      }
    } catch (IllegalArgumentException e) {
      // No value of the column gives this id, so it matches nothing.
    }
  }

  private static String escape(Object key) {
    return UNSAFE
        .matcher(key.toString())
        .replaceAll(m -> "_x%04X_".formatted(m.group().codePointAt(0)));
  }
}
