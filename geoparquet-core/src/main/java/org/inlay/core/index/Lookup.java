package org.inlay.core.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Serializable;
import java.lang.ref.Reference;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.inlay.core.cache.DataCache;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Schema;
import org.inlay.core.sidecar.Sidecar;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.ReadPlan;
import org.jspecify.annotations.Nullable;

/**
 * A secondary index, which finds rows by the value of one attribute whatever their order. It is a
 * sorted list of postings: longs, each a row's id in the low bits under the top bits of its value's
 * hash. The list is cut into sidecars, and those into entries, both known by their first posting.
 * Hashes collide, so the rows found are only candidates.
 */
public final class Lookup {
  /** The entries of remote sidecars are fetched together, up to this many bytes. */
  private static final int LARGEST_PLAN = 16 << 20;

  private static final int ENTRIES_AT_ONCE = 256;
  private static final int LONG_DIGITS = 19;

  private final long[] firstPostings;
  private final List<Sidecar> sidecars;
  private final long idMask;

  /** One of a lookup's sidecars, as the index lists it. */
  public record Shard(long firstPosting, String name, long size) implements Serializable {
    public Shard(long firstPosting, FileInfo file) {
      this(firstPosting, file.name(), file.size());
    }

    FileInfo file() {
      return FileInfo.ofAnyAge(name, size);
    }
  }

  private record Postings(long[] sorted) implements DataCache.Weighed {
    @Override
    public long bytes() {
      return 8L * sorted.length;
    }
  }

  /** A search of one sidecar for the postings from {@code first} to {@code last}. */
  private record Probe(Sidecar sidecar, long first, long last) {}

  /** Every indexed id is below {@code endId}. */
  public Lookup(List<Shard> shards, Function<FileInfo, Sidecar> opener, long endId) {
    this.firstPostings = shards.stream().mapToLong(Shard::firstPosting).toArray();
    this.sidecars = shards.stream().map(Shard::file).map(opener).toList();
    this.idMask = idMask(endId);
  }

  /** What a lookup of ids below {@code endId} holds for one row. */
  public static long posting(Object value, long id, long endId) {
    return (hash(value) & ~idMask(endId)) | id;
  }

  /** The bits of a posting that hold the id. */
  public static long idMask(long endId) {
    return -1L >>> Long.numberOfLeadingZeros(endId);
  }

  /** The types whose equality tests name single values. */
  public static boolean supports(AttributeType type) {
    return type == AttributeType.STRING
        || type == AttributeType.INTEGER
        || type == AttributeType.LONG
        || type == AttributeType.DECIMAL;
  }

  public static List<String> usableColumns(Schema schema) {
    return schema.attributes().stream()
        .filter(column -> supports(column.type()))
        .map(Attribute::name)
        .toList();
  }

  /** Of the value's text, which stays the same when a later file widens the column. */
  private static long hash(Object value) {
    // 64-bit FNV-1a, then a multiplication that carries the last bytes into the top bits.
    long hash = 0xcbf29ce484222325L;
    for (byte next : text(value).getBytes(UTF_8)) {
      hash = (hash ^ (next & 0xff)) * 0x100000001b3L;
    }
    return (hash ^ (hash >>> 32)) * 0x9e3779b97f4a7c15L;
  }

  /** Equal numbers have one text whatever their scale, and a whole one has that of an integer. */
  private static String text(Object value) {
    if (!(value instanceof BigDecimal decimal)) {
      return value.toString();
    }
    BigDecimal shortest = decimal.stripTrailingZeros();
    boolean mayBeLong = shortest.scale() < 0 && shortest.scale() >= -LONG_DIGITS;
    return mayBeLong ? shortest.toPlainString() : shortest.toString();
  }

  /** The ids of rows that may hold one of the values; null if a sidecar cannot be used. */
  public long @Nullable [] find(List<Object> values, IoCounters io) {
    List<Probe> probes = new ArrayList<>();
    for (Object value : values) {
      if (value instanceof Double) {
        return null;
      }
      long first = hash(value) & ~idMask;
      long last = first | idMask;
      int shard = holderOf(first, firstPostings);
      for (; shard < firstPostings.length && firstPostings[shard] <= last; shard++) {
        probes.add(new Probe(sidecars.get(shard), first, last));
      }
    }

    ReadPlan plan = probes.isEmpty() || !sidecars.get(0).file().isRemote() ? null : new ReadPlan();
    try {
      if (plan != null) {
        fetch(probes, plan, io);
      }
      LongStream.Builder ids = LongStream.builder();
      for (Probe probe : probes) {
        if (!search(probe, ids, io)) {
          return null;
        }
      }
      return ids.build().toArray();
    } finally {
      Reference.reachabilityFence(plan);
    }
  }

  /** As {@link #find}, for so many values that one pass over all postings is quicker. */
  public long @Nullable [] findMany(Collection<Object> values, IoCounters io) throws IOException {
    long[] wanted = values.stream().mapToLong(value -> hash(value) & ~idMask).sorted().toArray();
    LongStream.Builder ids = LongStream.builder();
    PostingSink merge =
        postings -> {
          int next =
              postings.length == 0 ? wanted.length : firstAtOrAbove(wanted, postings[0] & ~idMask);
          for (int at = 0; at < postings.length && next < wanted.length; at++) {
            long hash = postings[at] & ~idMask;
            while (next < wanted.length - 1 && wanted[next] < hash) {
              next++;
            }
            if (wanted[next] == hash) {
              ids.add(postings[at] & idMask);
            }
          }
        };
    return readAll(merge, io) ? ids.build().sorted().toArray() : null;
  }

  /** Takes postings in ascending order, and may change the array. */
  public interface PostingSink {
    void accept(long[] postings) throws IOException;
  }

  /** Gives every posting to a sink, or stops and returns false if a sidecar cannot be used. */
  public boolean readAll(PostingSink sink, IoCounters io) throws IOException {
    for (Sidecar sidecar : sidecars) {
      long[] keys = sidecar.keys(io);
      if (keys == null) {
        return false;
      }
      for (int from = 0; from < keys.length; from += ENTRIES_AT_ONCE) {
        int to = Math.min(keys.length, from + ENTRIES_AT_ONCE);
        if (!read(sidecar, Arrays.copyOfRange(keys, from, to), sink, io)) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean read(Sidecar sidecar, long[] keys, PostingSink sink, IoCounters io)
      throws IOException {
    ReadPlan plan = new ReadPlan();
    try {
      if (sidecar.file().isRemote()) {
        for (long key : keys) {
          sidecar.planEntry(key, plan, io);
        }
        plan.send(io);
      }
      for (long key : keys) {
        ByteBuffer entry = sidecar.read(key, io);
        if (entry == null) {
          return false;
        }
        sink.accept(decode(entry).sorted);
      }
      return true;
    } finally {
      Reference.reachabilityFence(plan);
    }
  }

  /** Two round trips, however many values and sidecars: the directories, then the entries. */
  private static void fetch(List<Probe> probes, ReadPlan plan, IoCounters io) {
    probes.stream()
        .map(Probe::sidecar)
        .distinct()
        .takeWhile(unused -> plan.bytes() < LARGEST_PLAN)
        .forEach(sidecar -> sidecar.planDirectory(plan));
    plan.send(io);
    for (Probe probe : probes) {
      long[] keys = probe.sidecar.keys(io);
      if (keys != null && keys.length > 0 && plan.bytes() < LARGEST_PLAN) {
        probe.sidecar.planEntry(keys[holderOf(probe.first, keys)], plan, io);
      }
    }
    plan.send(io);
  }

  private boolean search(Probe probe, LongStream.Builder ids, IoCounters io) {
    long[] keys = probe.sidecar.keys(io);
    if (keys == null) {
      return false;
    }
    int entry = holderOf(probe.first, keys);
    for (; entry < keys.length && keys[entry] <= probe.last; entry++) {
      Postings postings = probe.sidecar.get(keys[entry], Lookup::decode, io);
      if (postings == null) {
        return false;
      }
      long[] sorted = postings.sorted;
      int at = firstAtOrAbove(sorted, probe.first);
      for (; at < sorted.length && sorted[at] <= probe.last; at++) {
        ids.add(sorted[at] & idMask);
      }
    }
    return true;
  }

  /** Of stretches with these first postings, the one where a search starts. */
  private static int holderOf(long posting, long[] firstPostings) {
    return Math.max(0, firstAtOrAbove(firstPostings, posting) - 1);
  }

  private static Postings decode(ByteBuffer entry) {
    long[] sorted = new long[entry.remaining() / Long.BYTES];
    entry.asLongBuffer().get(sorted);
    return new Postings(sorted);
  }

  /** Where a value is, or would be, in an ascending array. */
  public static int firstAtOrAbove(long[] sorted, long value) {
    int found = Arrays.binarySearch(sorted, value);
    return found >= 0 ? found : -found - 1;
  }
}
