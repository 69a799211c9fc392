package org.inlay.spark;

/** An input that tasks cannot share. The message gives the cause and the remedy. */
final class Unsplittable extends Exception {
  private static final long serialVersionUID = 1;

  Unsplittable(String message) {
    super(message);
  }
}
