package org.inlay.datastore;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.inlay.core.StorageException;
import org.inlay.core.storage.IoThreads;

/**
 * Fails the requests that were queued for a remote store at once, when the one ahead of them finds
 * its server down. GeoServer opens a store or a layer for one request at a time. If each in its
 * queue tried in turn, a server that does not answer would come to hold all of GeoServer's threads.
 * Thread-safe.
 */
final class Outages {
  /** A queue empties in far less time than this. */
  private static final Duration KEPT = Duration.ofMinutes(1);

  private static final Map<Object, Outage> LATEST =
      Caffeine.newBuilder()
          .expireAfterWrite(KEPT)
          .scheduler(Scheduler.systemScheduler())
          .executor(Runnable::run)
          .<Object, Outage>build()
          .asMap();

  private record Outage(StorageException fault, long nanoTime) {}

  private Outages() {}

  /** Opens something, unless that has failed since this thread's request began. */
  static <K, T> T open(K subject, IoThreads.Task<K, T> opener) throws IOException {
    Outage latest = LATEST.get(subject);
    if (latest != null && RequestScope.beganBefore(latest.nanoTime)) {
      throw latest.fault.again();
    }
    try {
      return opener.apply(subject);
    } catch (StorageException e) {
      if (!e.isGone()) {
        LATEST.put(subject, new Outage(e, System.nanoTime()));
      }
      throw e;
    }
  }
}
