package org.inlay.datastore;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.DOMException;
import org.w3c.dom.Document;

/** Names for layers and attributes that GML can carry. */
final class XmlNames {
  private static final Pattern DOUBTFUL = Pattern.compile("[^A-Za-z0-9_.-]");

  /** GML has a property of this name, and GeoServer would drop ours. */
  private static final String RESERVED = "boundedBy";

  private static final Document JUDGE = newDocument();

  private XmlNames() {}

  /**
   * Maps each new name to the original, in order. A valid name stays as it is. In others, each
   * forbidden character becomes "_", "_" precedes a bad start, and a clash gets "_2", "_3" and so
   * on.
   */
  static Map<String, String> of(Collection<String> originals) {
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
    String replaced =
        DOUBTFUL.matcher(name).replaceAll(c -> isValid("_" + c.group()) ? c.group() : "_");
    return isValid(replaced) && !replaced.equals(RESERVED) ? replaced : "_" + replaced;
  }

  /** GeoServer's encoders build DOM elements, which allow fewer letters than today's XML does. */
  private static synchronized boolean isValid(String name) {
    try {
      JUDGE.createElement(name);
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
