package org.inlay.datastore;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Names for layers and attributes that GML can carry. */
final class XmlNames {
  /** The letters that every edition of XML allows in names, in the scripts that it then knew. */
  private static final Pattern FORBIDDEN =
      Pattern.compile(
          "[^\\p{L}\\p{Mn}\\p{Mc}0-9_.-]|[\\u00aa\\u00b5\\u00ba\\p{Lm}&&[^\\u3005\\u30fc]]|[^\\u0000-\\ud7a3]");

  private static final Pattern GOOD_START = Pattern.compile("[\\p{L}_]");

  /** GML has a property of this name, and GeoServer would drop ours. */
  private static final String RESERVED = "boundedBy";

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
    String replaced = FORBIDDEN.matcher(name).replaceAll("_");
    return GOOD_START.matcher(replaced).lookingAt() && !replaced.equals(RESERVED)
        ? replaced
        : "_" + replaced;
  }
}
