package org.inlay.output.filter;

import java.util.EmptyStackException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.geotools.api.filter.Filter;
import org.geotools.api.filter.expression.Expression;
import org.geotools.api.filter.expression.Function;
import org.geotools.filter.FilterFactoryImpl;
import org.geotools.filter.text.cql2.CQLException;
import org.geotools.filter.text.ecql.ECQL;

/** GeoTools' filter parser, with its several ways of failing turned into one plain message. */
public final class Ecql {
  /** The parser tells where it stopped only in its message. */
  private static final Pattern POSITION = Pattern.compile(" at line \\d+, column (\\d+)");

  private static final Pattern QUOTED = Pattern.compile("'[^']*'|\"[^\"]*\"");
  private static final Pattern ID_KEYWORD = Pattern.compile("(?i)\\bid\\b(?!\\s+IN\\b)");
  private static final int EXCERPT_LENGTH = 30;

  private Ecql() {}

  /** Throws {@link IllegalArgumentException} with the cause alone. */
  public static Filter parse(String text) {
    try {
      return ECQL.toFilter(text);
    } catch (CQLException | NumberFormatException e) {
      throw new IllegalArgumentException(explain(text, String.valueOf(e.getMessage())), e);
    } catch (EmptyStackException e) {
      throw new IllegalArgumentException("a geometry lacks its coordinates", e);
    } catch (StackOverflowError e) {
      throw new IllegalArgumentException("it nests too deeply", e);
    }
  }

  private static String explain(String text, String message) {
    String cause = message.replaceFirst("(?s) Parsing :.*", "");
    if (cause.startsWith("Function not found")) {
      return failedCall(text);
    }
    Matcher position = POSITION.matcher(cause);
    if (!position.find()) {
      return cause;
    }
    String bare = QUOTED.matcher(text).replaceAll(quoted -> " ".repeat(quoted.group().length()));
    int quote = Math.max(bare.indexOf('\''), bare.indexOf('"'));
    if (quote >= 0) {
      return "the closing quote is missing from " + start(text.substring(quote));
    }
    if (count(bare, '(') > count(bare, ')')) {
      return "a closing bracket is missing";
    }
    if (ID_KEYWORD.matcher(bare).find()) {
      return "id is a keyword, so a column of that name is written \"id\"";
    }
    if (cause.contains("<EOF>\" at line")) {
      return "more must follow " + end(text);
    }
    // Columns count within a line, and a tab as several.
    if (text.matches("(?s).*[\\t\\r\\n].*")) {
      return cause.substring(0, position.end());
    }
    int at = Math.max(0, Math.min(text.length() - 1, Integer.parseInt(position.group(1)) - 1));
    return "cannot understand "
        + start(text.substring(at))
        + (at == 0 ? "" : " after " + end(text.substring(0, at)));
  }

  /** The parser does not name the function, so this parses again and sees which it tried last. */
  private static String failedCall(String text) {
    var filters =
        new FilterFactoryImpl() {
          String fault = "";

          @Override
          @SuppressWarnings("Overrides") // GeoTools declares it both with and without varargs.
          public Function function(String name, Expression... arguments) {
            fault = "there is no function " + name + " of " + arguments.length;
            fault += arguments.length == 1 ? " argument" : " arguments";
            return super.function(name, arguments);
          }
        };
    try {
      ECQL.toFilter(text, filters);
    } catch (CQLException expected) {
      // It fails as it did before.
    }
    return filters.fault;
  }

  private static long count(String text, char wanted) {
    return text.chars().filter(each -> each == wanted).count();
  }

  private static String start(String text) {
    return "“"
        + (text.length() > EXCERPT_LENGTH ? text.substring(0, EXCERPT_LENGTH) + "…" : text)
        + "”";
  }

  private static String end(String text) {
    int cut = text.length() - EXCERPT_LENGTH;
    return "“" + (cut > 0 ? "…" + text.substring(cut) : text).strip() + "”";
  }
}
