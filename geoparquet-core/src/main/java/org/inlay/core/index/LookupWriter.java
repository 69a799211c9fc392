package org.inlay.core.index;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.inlay.core.sidecar.SidecarWriter;
import org.inlay.core.storage.ScratchFile;

/**
 * Builds what {@link Lookup} reads. Postings are dealt into buckets by their top bits and spilled,
 * so that only one bucket at a time is sorted in memory.
 */
public final class LookupWriter implements AutoCloseable {
  private static final int BUCKET_BITS = 8;

  /** 32 KiB: one small request. */
  private static final int POSTINGS_PER_ENTRY = 4096;

  private final long idMask;
  private final ScratchFile spill = new ScratchFile();
  private final Bucket[] buckets = new Bucket[1 << BUCKET_BITS];

  private static final class Bucket {
    private final ByteBuffer pending = ByteBuffer.allocate(Long.BYTES * POSTINGS_PER_ENTRY);
    private final List<Long> spilledAt = new ArrayList<>();
  }

  public LookupWriter(long endId) throws IOException {
    idMask = Lookup.idMask(endId);
    Arrays.setAll(buckets, unused -> new Bucket());
  }

  public void add(Object value, long id) throws IOException {
    long posting = (Lookup.hash(value) & ~idMask) | id;
    Bucket bucket = buckets[(int) (posting >> (Long.SIZE - BUCKET_BITS)) + buckets.length / 2];
    if (!bucket.pending.putLong(posting).hasRemaining()) {
      bucket.spilledAt.add(spill.append(bucket.pending.flip()));
      bucket.pending.clear();
    }
  }

  public void writeTo(SidecarWriter sidecar) throws IOException {
    ByteBuffer block = ByteBuffer.allocate(Long.BYTES * POSTINGS_PER_ENTRY);
    for (Bucket bucket : buckets) {
      LongBuffer pending = bucket.pending.flip().asLongBuffer();
      LongBuffer all =
          LongBuffer.allocate(pending.remaining() + POSTINGS_PER_ENTRY * bucket.spilledAt.size());
      all.put(pending);
      for (long offset : bucket.spilledAt) {
        spill.read(offset, block.clear());
        all.put(block.flip().asLongBuffer());
      }
      long[] postings = all.array();
      Arrays.sort(postings);
      for (int first = 0; first < postings.length; first += POSTINGS_PER_ENTRY) {
        int count = Math.min(POSTINGS_PER_ENTRY, postings.length - first);
        ByteBuffer entry = ByteBuffer.allocate(Long.BYTES * count);
        entry.asLongBuffer().put(postings, first, count);
        sidecar.put(postings[first], entry.array());
      }
    }
  }

  @Override
  public void close() throws IOException {
    spill.close();
  }
}
