package org.inlay.core.scan;

import java.util.List;
import org.inlay.core.schema.Attribute;
import org.jspecify.annotations.Nullable;

/**
 * How a consumer steers a scan.
 *
 * @param guide the attribute whose page statistics the consumer uses
 * @param readsGeometry whether it will decode the geometry of most rows that it is given
 * @param map null unless the rows are for one
 */
record Steering(
    Frontier frontier,
    Sieve sieve,
    @Nullable Attribute guide,
    boolean readsGeometry,
    @Nullable MapNeeds map) {
  /** Every matching row, in the order of their ids. */
  static Steering plain(List<Attribute> columns) {
    boolean readsGeometry = Attribute.firstGeometry(columns) != null;
    return new Steering(new Frontier.Natural(), Sieve.NONE, null, readsGeometry, null);
  }

  /** In the order of their ids, the matching rows that a sieve does not take. */
  static Steering sieving(Sieve sieve, @Nullable Attribute guide) {
    return of(new Frontier.Natural(), sieve, guide);
  }

  static Steering of(Frontier frontier, Sieve sieve, @Nullable Attribute guide) {
    return new Steering(frontier, sieve, guide, false, null);
  }

  Steering forMap(MapNeeds needs) {
    return new Steering(frontier, sieve, guide, readsGeometry, needs);
  }
}
