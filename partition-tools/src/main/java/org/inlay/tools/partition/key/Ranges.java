package org.inlay.tools.partition.key;

/** Has no cells: files are balanced ranges of the sort order. */
public final class Ranges implements Strategy {
  @Override
  public String cellOf(Shape shape) {
    return "";
  }
}
