package org.inlay.core.geometry;

import java.util.Arrays;

/** One geometry's WKB within a larger array, which must not be changed. */
public record Wkb(byte[] bytes, int start, int end) {
  public static Wkb of(byte[] bytes) {
    return new Wkb(bytes, 0, bytes.length);
  }

  public int length() {
    return end - start;
  }

  public byte[] copy() {
    return Arrays.copyOfRange(bytes, start, end);
  }
}
