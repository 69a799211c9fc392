package org.inlay.core.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.inlay.core.cache.DataCache;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Schema;
import org.inlay.core.sidecar.Sidecar;
import org.inlay.core.storage.ReadPlan;
import org.inlay.core.storage.Traffic;
import org.jspecify.annotations.Nullable;

/**
 * Finds rows by a value of one attribute, whatever their order. The sidecar is a sorted list of
 * longs, each a row's id in the low bits under the top bits of its value's hash, cut into entries
 * keyed by their first long. Hashes collide, so the rows found are only candidates.
 */
public final class Lookup {
  /** The entries of a remote sidecar are fetched together, up to this many bytes. */
  private static final int LARGEST_PLAN = 16 << 20;

  private final Sidecar sidecar;
  private final long idMask;

  private record Postings(long[] sorted) implements DataCache.Weighed {
    @Override
    public long bytes() {
      return 8L * sorted.length;
    }
  }

  /** Every indexed id is below {@code endId}. */
  public Lookup(Sidecar sidecar, long endId) {
    this.sidecar = sidecar;
    this.idMask = idMask(endId);
  }

  static long idMask(long endId) {
    return -1L >>> Long.numberOfLeadingZeros(endId);
  }

  /** The types whose equality tests name single values. */
  public static boolean supports(AttributeType type) {
    return type == AttributeType.STRING
        || type == AttributeType.INTEGER
        || type == AttributeType.LONG;
  }

  public static List<String> usableColumns(Schema schema) {
    return schema.attributes().stream()
        .filter(column -> supports(column.type()))
        .map(Attribute::name)
        .toList();
  }

  /** Of the value's text, which stays the same when a later file widens the column. */
  static long hash(Object value) {
    // 64-bit FNV-1a, then a multiplication that carries the last bytes into the top bits.
    long hash = 0xcbf29ce484222325L;
    for (byte next : value.toString().getBytes(UTF_8)) {
      hash = (hash ^ (next & 0xff)) * 0x100000001b3L;
    }
    return (hash ^ (hash >>> 32)) * 0x9e3779b97f4a7c15L;
  }

  /** The ids of rows that may hold one of the values; null if the sidecar cannot be used. */
  public long @Nullable [] find(List<Object> values, Traffic traffic) {
    long[] keys = sidecar.keys(traffic);
    if (keys == null || values.stream().anyMatch(value -> value instanceof Double)) {
      return null;
    }
    ReadPlan plan = new ReadPlan();
    for (Object value : sidecar.file().isRemote() && keys.length > 0 ? values : List.of()) {
      if (plan.bytes() < LARGEST_PLAN) {
        sidecar.planEntry(keys[firstEntry(keys, value)], plan, traffic);
      }
    }
    plan.send(traffic);
    try {
      return find(values, keys, traffic);
    } finally {
      Reference.reachabilityFence(plan);
    }
  }

  private int firstEntry(long[] keys, Object value) {
    return Math.max(0, firstAtOrAbove(keys, hash(value) & ~idMask) - 1);
  }

  private long @Nullable [] find(List<Object> values, long[] keys, Traffic traffic) {
    LongStream.Builder ids = LongStream.builder();
    for (Object value : values) {
      long first = hash(value) & ~idMask;
      long last = first | idMask;
      int entry = firstEntry(keys, value);
      for (; entry < keys.length && keys[entry] <= last; entry++) {
        Postings postings = sidecar.get(keys[entry], Lookup::decode, traffic);
        if (postings == null) {
          return null;
        }
        long[] sorted = postings.sorted;
        for (int i = firstAtOrAbove(sorted, first); i < sorted.length && sorted[i] <= last; i++) {
          ids.add(sorted[i] & idMask);
        }
      }
    }
    return ids.build().toArray();
  }

  private static Postings decode(ByteBuffer entry) {
    long[] sorted = new long[entry.remaining() / Long.BYTES];
    entry.asLongBuffer().get(sorted);
    return new Postings(sorted);
  }

  private static int firstAtOrAbove(long[] sorted, long value) {
    int found = Arrays.binarySearch(sorted, value);
    return found >= 0 ? found : -found - 1;
  }
}
