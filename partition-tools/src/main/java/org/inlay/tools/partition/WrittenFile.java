package org.inlay.tools.partition;

import java.io.Serializable;

/**
 * A finished data file.
 *
 * @param name its path in the dataset, without generation or extension
 */
public record WrittenFile(String name, long rows, long bytes) implements Serializable {
  private static final int DIGITS = 5;

  /** The name of a range's file; the directory is empty or ends with a slash. */
  public static String partName(String directory, int number) {
    String digits = Integer.toString(number);
    return directory + "part-" + "0".repeat(Math.max(0, DIGITS - digits.length())) + digits;
  }
}
