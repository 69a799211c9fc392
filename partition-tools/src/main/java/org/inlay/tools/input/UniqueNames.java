package org.inlay.tools.input;

import static org.inlay.core.schema.Schema.folded;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Gives columns names that differ in any letter case, which most readers of Parquet ignore. */
public final class UniqueNames {
  private UniqueNames() {}

  /** The reserved names are in lower case. */
  public static List<String> of(List<String> given, Set<String> reserved, Consumer<String> notes) {
    Set<String> taken = new HashSet<>(reserved);
    Set<String> wanted = new HashSet<>();
    given.forEach(name -> wanted.add(folded(name)));
    List<String> names = new ArrayList<>();
    for (String own : given) {
      String base = own.isEmpty() ? "column_" + (names.size() + 1) : own;
      String name = base;
      for (int n = 2; taken.contains(folded(name)) || (n > 2 && wanted.contains(folded(name))); ) {
        name = base + "_" + n++;
      }
      if (!name.equals(base)) {
        notes.accept("a second column named %s becomes %s".formatted(base, name));
      }
      taken.add(folded(name));
      names.add(name);
    }
    return names;
  }
}
