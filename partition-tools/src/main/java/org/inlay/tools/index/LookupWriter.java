package org.inlay.tools.index;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;
import org.inlay.core.index.Lookup;
import org.inlay.core.sidecar.SidecarWriter;
import org.inlay.core.storage.ScratchFile;
import org.inlay.core.storage.Storage;

/**
 * Builds a {@link Lookup}, the secondary index of one column. Postings are dealt into buckets by
 * their top bits and spilled, so that only one part at a time is sorted in memory.
 */
public final class LookupWriter implements AutoCloseable {
  private static final int BUCKET_BITS = 8;

  /** 32 KiB: one small request. */
  private static final int POSTINGS_PER_ENTRY = 4096;

  /** 32 MiB to sort, and a directory that comes with the first request. */
  public static final int POSTINGS_PER_PART = 1 << 22;

  private final ScratchFile spill = new ScratchFile();
  private final Bucket[] buckets = new Bucket[1 << BUCKET_BITS];

  private static final class Bucket {
    private final ByteBuffer pending = ByteBuffer.allocate(Long.BYTES * POSTINGS_PER_ENTRY);
    private final List<Long> spilledAt = new ArrayList<>();

    /** How many of the first postings came in order. */
    private long inOrder;

    long size() {
      return (long) POSTINGS_PER_ENTRY * spilledAt.size() + pending.position() / Long.BYTES;
    }
  }

  public LookupWriter() throws IOException {
    Arrays.setAll(buckets, unused -> new Bucket());
  }

  public void add(long[] postings) throws IOException {
    for (long posting : postings) {
      Bucket bucket = buckets[(int) (posting >> (Long.SIZE - BUCKET_BITS)) + buckets.length / 2];
      if (!bucket.pending.putLong(posting).hasRemaining()) {
        bucket.spilledAt.add(spill.append(bucket.pending.flip()));
        bucket.pending.clear();
      }
    }
  }

  /** Adds the postings of a file's rows. */
  void add(LookupKeys file, Storage data) throws IOException {
    LookupKeys.Postings postings = file.open(data);
    for (long[] block = postings.next(); block != null; block = postings.next()) {
      add(block);
    }
  }

  /** Says that the postings so far came in order, or nearly, so that sorting only merges them. */
  void endSortedRun() {
    for (Bucket bucket : buckets) {
      bucket.inOrder = bucket.size();
    }
  }

  public List<Lookup.Shard> writeTo(Storage sidecars, IntFunction<String> nameOfPart)
      throws IOException {
    List<Lookup.Shard> parts = new ArrayList<>();
    drain(sorted -> parts.add(writePart(sidecars, nameOfPart.apply(parts.size()), sorted)));
    return parts;
  }

  /** Sorts neighbouring buckets together, for as long as they fit in one part. */
  void drain(Lookup.PostingSink parts) throws IOException {
    Deque<Bucket> left = new ArrayDeque<>(List.of(buckets));
    left.removeIf(bucket -> bucket.size() == 0);
    while (!left.isEmpty()) {
      List<Bucket> taken = new ArrayList<>();
      long size = 0;
      do {
        size += left.element().size();
        taken.add(left.remove());
      } while (!left.isEmpty() && size + left.element().size() <= POSTINGS_PER_PART);
      parts.accept(sorted(taken, size));
    }
  }

  private long[] sorted(List<Bucket> neighbours, long size) throws IOException {
    ByteBuffer block = ByteBuffer.allocate(Long.BYTES * POSTINGS_PER_ENTRY);
    LongBuffer all = LongBuffer.allocate(Math.toIntExact(size));
    for (Bucket bucket : neighbours) {
      int start = all.position();

      for (long offset : bucket.spilledAt) {
        spill.read(offset, block.clear());
        all.put(block.flip().asLongBuffer());
      }
      all.put(bucket.pending.flip().asLongBuffer());
      if (bucket.inOrder > 0) {
        Arrays.sort(all.array(), start + (int) bucket.inOrder, all.position());
      }
      Arrays.sort(all.array(), start, all.position());
    }
    return all.array();
  }

  /** Writes a stretch of the sorted postings, which must not be empty, as one sidecar. */
  public static Lookup.Shard writePart(Storage sidecars, String name, long[] postings)
      throws IOException {
    SidecarWriter.Entries entries =
        sidecar -> {
          for (int first = 0; first < postings.length; first += POSTINGS_PER_ENTRY) {
            int count = Math.min(POSTINGS_PER_ENTRY, postings.length - first);
            ByteBuffer entry = ByteBuffer.allocate(Long.BYTES * count);
            entry.asLongBuffer().put(postings, first, count);
            sidecar.put(postings[first], entry.array());
          }
        };
    return new Lookup.Shard(postings[0], SidecarWriter.write(sidecars, name, entries));
  }

  @Override
  public void close() throws IOException {
    spill.close();
  }
}
