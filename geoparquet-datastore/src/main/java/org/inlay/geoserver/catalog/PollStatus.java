package org.inlay.geoserver.catalog;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.index.Index;
import org.inlay.core.read.DataFile;
import org.inlay.datastore.StoreCountersMXBean;

/**
 * The status and last error of a store or a layer that {@link CatalogFollower} polls, and when to
 * retry after a failure. Thread-safe.
 */
final class PollStatus {
  /** The pause after a failure doubles up to this, so that a storage that is down is left alone. */
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

  private String state = "not looked at yet";
  private String lastError = "";
  private Duration pause = Duration.ZERO;
  private Instant failedAt = Instant.EPOCH;
  private int failedSettings;

  static String describe(StoreCountersMXBean store) {
    String error = store.getLastError().isEmpty() ? "none" : store.getLastError();
    return "open\n%d queries, %d answered from the cache\nLast failed read: %s"
        .formatted(store.getQueries(), store.getQueriesFromMemory(), error);
  }

  static String describe(Snapshot snapshot, Index index, boolean prepared) {
    long nextId = index.nextId();
    long rows = 0;
    long indexed = 0;
    long missing = 0;
    long modified = 0;
    for (DataFile file : snapshot.files()) {
      rows += file.entry().rows();
      indexed += index.schema() != null && file.entry().endId() <= nextId ? 1 : 0;
      missing += file.stored().isMissing() ? 1 : 0;
      modified = Math.max(modified, file.entry().info().modified());
    }
    return "%d files (%d indexed%s), %d rows, %s\n  Last changed %s"
        .formatted(
            snapshot.files().size(),
            indexed,
            missing == 0 ? "" : ", " + missing + " MISSING",
            rows,
            prepared ? "prepared" : "not prepared by `inlay partition`",
            Instant.ofEpochMilli(modified).truncatedTo(ChronoUnit.SECONDS));
  }

  /** A store whose settings have been corrected is tried again at once. */
  synchronized boolean isDue(int settings) {
    return pause.isZero()
        || settings != failedSettings
        || Instant.now().isAfter(failedAt.plus(pause));
  }

  synchronized void succeeded(String state) {
    this.state = state;
    pause = Duration.ZERO;
  }

  /** Returns whether the failure is news. */
  synchronized boolean failed(Exception error, int settings) {
    String message = String.valueOf(error.getMessage());
    boolean isNew = pause.isZero() || !message.equals(lastError);
    state = "FAILING";
    lastError = message;
    failedAt = Instant.now();
    failedSettings = settings;
    pause = isNew ? Duration.ofSeconds(1) : pause.multipliedBy(2);
    pause = pause.compareTo(LONGEST_PAUSE) > 0 ? LONGEST_PAUSE : pause;
    return isNew;
  }

  @Override
  public synchronized String toString() {
    return lastError.isEmpty()
        ? state
        : state + "\n  Last error " + failedAt.truncatedTo(ChronoUnit.SECONDS) + " " + lastError;
  }
}
