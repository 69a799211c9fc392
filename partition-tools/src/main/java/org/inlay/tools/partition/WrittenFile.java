package org.inlay.tools.partition;

import java.io.Serializable;
import java.util.Locale;

/**
 * A finished data file.
 *
 * @param name its path in the dataset, without generation or extension
 */
public record WrittenFile(String name, long rows, long bytes) implements Serializable {
  /** The name of a range's file; the directory is empty or ends with a slash. */
  public static String partName(String directory, int number) {
    return directory + String.format(Locale.ROOT, "part-%05d", number);
  }
}
