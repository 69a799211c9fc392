package org.inlay.tools.query;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One term of {@code --sort}: a column, then optionally ":desc" or ":asc", or a blank for the
 * colon.
 */
record Order(String column, boolean descending) {
  private static final Pattern DIRECTED = Pattern.compile("(?i)(.+)[:\\s](asc|desc)\\s*");

  static Order parse(String typed, Names columns) {
    Matcher term = DIRECTED.matcher(typed);
    return columns.find(typed) == null && term.matches()
        ? new Order(
            columns.require("--sort", term.group(1)), term.group(2).equalsIgnoreCase("desc"))
        : new Order(columns.require("--sort", typed), false);
  }
}
