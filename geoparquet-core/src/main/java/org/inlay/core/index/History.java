package org.inlay.core.index;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The part of an index that cannot be rebuilt from the data files: the generation, the replaced
 * files and properties such as the key. Each commit hands it to the next.
 *
 * @param generation grows with each commit that writes data
 * @param since the generation of the last overwrite, before which no listed file was there
 * @param retired files that are not data unless the index lists them: those that the last commit
 *     replaced, and those of a commit that has not finished
 * @param follows in an outside index, the {@link Index#digest} of the dataset's own index
 * @param properties free values by name, which a commit keeps unless it sets them
 */
public record History(
    int generation,
    int since,
    Set<FileIdentity> retired,
    long follows,
    Map<String, JsonNode> properties) {
  public static final History NONE = new History(0, 0, Set.of(), 0, Map.of());

  /** The property that names the column whose values identify the rows. */
  public static final String KEY = "key";

  /** Null if the dataset has no key. */
  public @Nullable String key() {
    JsonNode column = properties.get(KEY);
    return column == null ? null : column.textValue();
  }

  public History withRetired(Set<FileIdentity> files) {
    return new History(generation, since, files, follows, properties);
  }
}
