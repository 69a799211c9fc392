package org.inlay.core.geometry;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;

import org.locationtech.jts.geom.Envelope;

/**
 * A closed rectangle. With {@code minX > maxX} it wraps the antimeridian and stands for two
 * intervals, x from minX up and x up to maxX.
 */
public record Box(double minX, double minY, double maxX, double maxY) {
  public static final Box EMPTY =
      new Box(POSITIVE_INFINITY, POSITIVE_INFINITY, NEGATIVE_INFINITY, NEGATIVE_INFINITY);
  public static final Box EVERYWHERE =
      new Box(NEGATIVE_INFINITY, NEGATIVE_INFINITY, POSITIVE_INFINITY, POSITIVE_INFINITY);

  public static Box of(Envelope envelope) {
    return envelope.isNull()
        ? EMPTY
        : new Box(envelope.getMinX(), envelope.getMinY(), envelope.getMaxX(), envelope.getMaxY());
  }

  public Envelope toEnvelope() {
    return isEmpty() ? new Envelope() : new Envelope(minX, maxX, minY, maxY);
  }

  public boolean isEmpty() {
    return !(minY <= maxY);
  }

  public boolean wraps() {
    return minX > maxX && !isEmpty();
  }

  /** Whether this is one non-empty rectangle with four finite sides. */
  public boolean isFinite() {
    return minX <= maxX && minY <= maxY && Double.isFinite(maxX - minX + maxY - minY);
  }

  /** Either box may be empty; only this one may wrap. */
  public boolean intersects(Box other) {
    if (isEmpty() || other.isEmpty() || minY > other.maxY || maxY < other.minY) {
      return false;
    }
    boolean startsBefore = minX <= other.maxX;
    boolean endsAfter = maxX >= other.minX;
    return wraps() ? startsBefore || endsAfter : startsBefore && endsAfter;
  }

  /** Only the other box may wrap. */
  public boolean contains(Box other) {
    Box plain = other.unwrapped();
    return other.isEmpty()
        || (minX <= plain.minX && maxX >= plain.maxX && minY <= plain.minY && maxY >= plain.maxY);
  }

  /** One rectangle that holds both. */
  public Box union(Box other) {
    Box a = unwrapped();
    Box b = other.unwrapped();
    return new Box(
        Math.min(a.minX, b.minX),
        Math.min(a.minY, b.minY),
        Math.max(a.maxX, b.maxX),
        Math.max(a.maxY, b.maxY));
  }

  public Box unwrapped() {
    return wraps() ? withAnyX() : this;
  }

  public Box withAnyX() {
    return isEmpty() ? this : new Box(NEGATIVE_INFINITY, minY, POSITIVE_INFINITY, maxY);
  }

  public Box grownBy(double distance) {
    return isEmpty()
        ? this
        : new Box(minX - distance, minY - distance, maxX + distance, maxY + distance);
  }

  /** Stores the smallest box of floats that holds this one at an index of a packed array. */
  public void store(float[] boxes, int index) {
    Box plain = unwrapped();
    boxes[4 * index] = floatBelow(plain.minX);
    boxes[4 * index + 1] = floatBelow(plain.minY);
    boxes[4 * index + 2] = floatAbove(plain.maxX);
    boxes[4 * index + 3] = floatAbove(plain.maxY);
  }

  public static Box load(float[] boxes, int index) {
    int at = 4 * index;
    return new Box(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3]);
  }

  public static float floatBelow(double value) {
    float rounded = (float) value;
    int bits = Float.floatToRawIntBits(rounded);
    // Math.nextDown by arithmetic: no branch predictor can guess which way a number rounds.
    int down = (bits >> 31) | 1;
    return Float.intBitsToFloat(rounded > value ? bits - down : bits);
  }

  public static float floatAbove(double value) {
    return -floatBelow(-value);
  }
}
