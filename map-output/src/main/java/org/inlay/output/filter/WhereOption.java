package org.inlay.output.filter;

import java.math.BigInteger;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.geotools.api.filter.Filter;
import org.geotools.api.filter.Id;
import org.geotools.api.filter.expression.Literal;
import org.geotools.api.filter.expression.PropertyName;
import org.geotools.api.filter.spatial.BBOX;
import org.geotools.filter.visitor.DefaultFilterVisitor;
import org.locationtech.jts.geom.Geometry;

/**
 * Reads ECQL as people type it. Column names are quoted before parsing, since ECQL takes "id" for a
 * keyword, a dot for a path and a letter outside ASCII for a mistake.
 */
public record WhereOption(ColumnNames columns) {
  private static final Pattern TOKEN =
      Pattern.compile(
          String.join(
              "|",
              "'[^']*'",
              "[‘’]([^‘’]*)’",
              "[\"“]([^\"”]*)[\"”]",
              "(\\d{4}-\\d\\d-\\d\\d)(?:[T ](\\d\\d:\\d\\d)(:\\d\\d(?:\\.\\d+)?)?)?(Z|[+-]\\d\\d:\\d\\d)?",
              "\\d[\\w.]*",
              "([\\p{L}_][\\p{L}\\p{M}\\w.]*+)(\\h*\\()?",
              "[!=]=|−|\\h|;\\s*$"));
  private static final int CURLY_TEXT = 1;
  private static final int QUOTED_NAME = 2;
  private static final int DAY = 3;
  private static final int MINUTE = 4;
  private static final int SECOND = 5;
  private static final int OFFSET = 6;
  private static final int WORD = 7;
  private static final int CALL = 8;

  private static final Map<String, String> SYMBOLS = Map.of("!=", "<>", "==", "=", "−", "-");

  /** A column with one of these names must be quoted, as in SQL. */
  private static final Set<String> OPERATORS =
      Set.of("and", "or", "not", "in", "is", "null", "like", "ilike", "between", "true", "false");

  public Filter parse(String typed) {
    Filter filter;
    try {
      filter = parseSyntax(typed);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "--where: " + typed + " is not valid ECQL: " + e.getMessage(), e);
    }
    filter.accept(new Checker(), null);
    return filter;
  }

  /** Does not check that the columns exist, and fails with the cause alone. */
  public Filter parseSyntax(String typed) {
    try {
      return Ecql.parse(TOKEN.matcher(typed).replaceAll(m -> Matcher.quoteReplacement(strict(m))));
    } catch (IllegalArgumentException e) {
      // The message's excerpts should not show the quotes that were added here.
      String cause = String.valueOf(e.getMessage());
      throw new IllegalArgumentException(
          typed.contains("\"") ? cause : cause.replaceAll("\"(?=[^“”]*”)", ""), e);
    }
  }

  /** Feature ids start with the name of a layer, so without one they would match nothing. */
  static Filter withoutIds(Filter filter) {
    filter.accept(
        new DefaultFilterVisitor() {
          @Override
          public Object visit(Id ids, Object data) {
            throw new IllegalArgumentException("--where: name a column before IN");
          }
        },
        null);
    return filter;
  }

  private String strict(MatchResult token) {
    if (token.group(CURLY_TEXT) != null) {
      return "'" + token.group(CURLY_TEXT).replace("'", "''") + "'";
    }
    if (token.group(QUOTED_NAME) != null) {
      String column = columns.find(token.group(QUOTED_NAME));
      return '"' + (column == null ? token.group(QUOTED_NAME) : column) + '"';
    }
    if (token.group(DAY) != null) {
      // ECQL would read a time without a zone in the JVM's, and takes no day after DURING.
      return token.group(DAY)
          + "T"
          + orElse(token, MINUTE, "00:00")
          + orElse(token, SECOND, ":00")
          + orElse(token, OFFSET, "Z");
    }
    String text = token.group();
    if (token.group(CALL) != null) {
      return token.group(WORD) + "(";
    }
    if (token.group(WORD) != null) {
      String column = OPERATORS.contains(text.toLowerCase(Locale.ROOT)) ? null : columns.find(text);
      boolean plain = text.matches("\\w+");
      return column == null && plain ? text : '"' + (column == null ? text : column) + '"';
    }
    if (text.matches("\\d{19,}")) {
      // ECQL's integers end at 2^63, but the store reads a quoted number exactly.
      return new BigInteger(text).bitLength() < Long.SIZE ? text : "'" + text + "'";
    }
    return text.matches("\\h|;\\s*") ? " " : SYMBOLS.getOrDefault(text, text);
  }

  private static String orElse(MatchResult token, int group, String absent) {
    return token.group(group) == null ? absent : token.group(group);
  }

  /** Refuses what GeoTools would quietly get wrong: an unknown column is null, a CRS is ignored. */
  private final class Checker extends DefaultFilterVisitor {
    @Override
    public Object visit(PropertyName property, Object data) {
      String name = property.getPropertyName();
      if (columns.find(name) == null) {
        throw new IllegalArgumentException(
            "--where: " + columns.missing(name) + " (text goes in single quotes)");
      }
      return data;
    }

    @Override
    public Object visit(BBOX box, Object data) {
      refuseCrs(box.getBounds().getCoordinateReferenceSystem() != null);
      return super.visit(box, data);
    }

    @Override
    public Object visit(Literal literal, Object data) {
      refuseCrs(literal.getValue() instanceof Geometry shape && shape.getUserData() != null);
      return data;
    }

    private static void refuseCrs(boolean named) {
      if (named) {
        throw new IllegalArgumentException(
            "--where: give coordinates in the dataset's own CRS, without naming one");
      }
    }
  }
}
