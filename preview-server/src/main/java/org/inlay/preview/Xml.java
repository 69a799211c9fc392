package org.inlay.preview;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;

/** A piece of XML, made from a template whose values stay text unless they are XML themselves. */
record Xml(String markup) {
  /** Each {@code %s} takes a value, a piece of XML, or a list of either. */
  static Xml of(String template, Object... values) {
    return new Xml(template.formatted(Arrays.stream(values).map(Xml::markupOf).toArray()));
  }

  private static String markupOf(Object value) {
    if (value instanceof List<?> values) {
      return values.stream().map(Xml::markupOf).collect(joining());
    }
    return value instanceof Xml xml ? xml.markup : escape(value.toString());
  }

  /** XML cannot hold control characters in any form. */
  private static String escape(String text) {
    return text.replaceAll("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF]", "")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  String document() {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + markup;
  }
}
