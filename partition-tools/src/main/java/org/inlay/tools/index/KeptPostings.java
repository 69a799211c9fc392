package org.inlay.tools.index;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import org.inlay.core.Log;
import org.inlay.core.cache.DataCache;
import org.inlay.core.dataset.DatasetFiles.Member;
import org.inlay.core.index.Index;
import org.inlay.core.index.Lookup;
import org.inlay.core.sidecar.Sidecar;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.Storage;
import org.inlay.core.storage.StoredFile;

/**
 * Copies the entries of unchanged files from a dataset's old {@link Lookup} into the new one, so
 * that a small change reads only its own files' values.
 */
final class KeptPostings {
  private final Index old;
  private final long endId;

  /** The starts and ends, in turn, of the ranges of ids that are kept. */
  private final long[] bounds;

  /** The files must be in the old index as they are, and are in the order of their ids. */
  KeptPostings(Index old, List<Member> kept, long endId) {
    this.old = old;
    this.endId = endId;
    TreeSet<Long> edges = new TreeSet<>();
    for (Member member : kept) {
      for (long edge : new long[] {member.entry().firstId(), member.entry().endId()}) {
        // Two ranges that touch make one.
        if (!edges.add(edge)) {
          edges.remove(edge);
        }
      }
    }
    bounds = edges.stream().mapToLong(Long::longValue).toArray();
  }

  /** False if the old lookup cannot serve, and the writer must then be discarded. */
  boolean copy(String column, Storage sidecars, LookupWriter writer) throws IOException {
    List<Lookup.Shard> parts = old.lookups().get(column);
    long oldMask = Lookup.idMask(old.nextId());
    long mask = Lookup.idMask(endId);
    // Shorter ids leave room for bits of the hash that the old postings lack.
    if (parts == null || bounds.length == 0 || mask < oldMask) {
      return false;
    }
    Lookup.PostingSink keep =
        postings -> {
          int count = 0;
          for (long posting : postings) {
            long id = posting & oldMask;
            if (isKept(id)) {
              postings[count++] = (posting & ~mask) | id;
            }
          }
          writer.add(Arrays.copyOf(postings, count));
        };
    boolean whole = open(parts, sidecars, old.nextId()).readAll(keep, new IoCounters());
    writer.endSortedRun();
    return whole;
  }

  private boolean isKept(long id) {
    int found = Arrays.binarySearch(bounds, id);
    return (found >= 0 ? found : -found - 2) % 2 == 0;
  }

  static Lookup open(List<Lookup.Shard> parts, Storage sidecars, long endId) {
    return new Lookup(
        parts,
        file -> new Sidecar(new StoredFile(sidecars, file), DataCache.shared(), new Log()),
        endId);
  }
}
