package org.inlay.output.filter;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.text.Normalizer.Form;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.DOMException;
import org.w3c.dom.Document;

/** Names for layers and attributes that GML can carry. */
public final class XmlNames {
  /**
   * Letters, marks and digits beyond ASCII, with the joiners that some scripts put between them.
   */
  private static final Pattern WORD =
      Pattern.compile("[\\p{L}\\p{M}\\p{N}\\p{Cf}&&[^\\p{ASCII}]]+");

  private static final Pattern DOUBTFUL = Pattern.compile("[^A-Za-z0-9_.-]");

  /** GML has a property of this name, and GeoServer would drop ours. */
  private static final String RESERVED = "boundedBy";

  /** Most names are like this, and need no XML parser to be started. */
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z0-9_.-]*");

  private static @Nullable Document document;

  private XmlNames() {}

  /**
   * Maps each new name to the original, in order. A valid name stays as it is. In others, forbidden
   * letters are spelt in Latin ones, other forbidden characters become "_", "_" precedes a bad
   * start, and a clash gets "_2", "_3" and so on.
   */
  public static Map<String, String> of(Collection<String> originals) {
    Set<String> taken = new HashSet<>(originals);
    Map<String, String> names = new LinkedHashMap<>();
    for (String original : originals) {
      String base = repair(original);
      String name = base;
      for (int copy = 2; !base.equals(original) && !taken.add(name); copy++) {
        name = base + "_" + copy;
      }
      names.put(name, original);
    }
    return names;
  }

  private static String repair(String name) {
    String spelt =
        WORD.matcher(name).replaceAll(word -> Matcher.quoteReplacement(spell(word.group())));
    String replaced =
        DOUBTFUL.matcher(spelt).replaceAll(c -> isAllowed(c.group()) ? c.group() : "_");
    if (!replaced.equals(name) && replaced.matches("_*")) {
      // Nothing but symbols: "%" becomes percent_sign.
      replaced = name.codePoints().mapToObj(Character::getName).collect(joining("_"));
      replaced = replaced.toLowerCase(Locale.ROOT).replaceAll("\\W+", "_");
    }
    return isValid(replaced) && !replaced.equals(RESERVED) ? replaced : "_" + replaced;
  }

  /** A forbidden letter may have a plainer form that is allowed, as "2" is for a superscript. */
  private static String spell(String word) {
    if (isAllowed(word)) {
      return word;
    }
    StringBuilder spelt = new StringBuilder();
    StringBuilder foreign = new StringBuilder();
    for (String letter : word.codePoints().mapToObj(Character::toString).toList()) {
      String plain =
          isAllowed(letter)
              ? letter
              : Normalizer.normalize(letter, Form.NFKD)
                  .replaceAll("\\p{InCombiningDiacriticalMarks}", "");
      if (isAllowed(plain)) {
        spelt.append(Romanisation.of(foreign.toString())).append(plain);
        foreign.setLength(0);
      } else {
        foreign.append(letter);
      }
    }
    return spelt + Romanisation.of(foreign.toString());
  }

  private static boolean isAllowed(String characters) {
    return isValid("_" + characters);
  }

  /** GeoServer's encoders build DOM elements, which allow fewer letters than today's XML does. */
  private static synchronized boolean isValid(String name) {
    if (PLAIN.matcher(name).matches()) {
      return true;
    }
    document = document == null ? newDocument() : document;
    try {
      document.createElement(name);
      return name.indexOf(':') < 0;
    } catch (DOMException e) {
      return false;
    }
  }

  private static Document newDocument() {
    try {
      return DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().newDocument();
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }
}
