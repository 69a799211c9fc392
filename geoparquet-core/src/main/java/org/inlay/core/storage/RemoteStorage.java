package org.inlay.core.storage;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.inlay.core.StorageException;
import org.jspecify.annotations.Nullable;

/** Storage where each read costs a round trip. {@link StoredFile} plans and shares its reads. */
public interface RemoteStorage extends Storage {
  /**
   * Reads a range in one request, retried if that may help. The server is asked for this version of
   * the file, and the caller checks which it sent: of another, the bytes may be any.
   */
  FetchedBytes fetch(FileInfo file, long offset, int length) throws IOException;

  /** The longest that a read may take, however steadily the server trickles its bytes. */
  static Duration deadline() {
    return Duration.ofMillis(Math.max(1, Long.getLong("inlay.remote.deadline.millis", 120_000)));
  }

  static StorageException pastDeadline(String location) {
    return new StorageException(
        location,
        "no whole answer within %d ms; on a slow link, raise inlay.remote.deadline.millis"
            .formatted(deadline().toMillis()));
  }

  /** Waits until the deadline, which so covers the wait for a free worker too. */
  static <R extends @Nullable Object> R await(Future<R> result, String location)
      throws IOException {
    try {
      return result.get(deadline().toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      throw pastDeadline(location);
    } catch (InterruptedException e) {
      throw IoThreads.interrupted();
    } catch (ExecutionException e) {
      throw IoThreads.failure(e);
    }
  }

  /** Runs requests, a bounded number at a time. A task must not wait for another. */
  Executor workers();

  @Override
  default byte[] read(FileInfo file, long offset, int length, IoCounters io) throws IOException {
    return new StoredFile(this, file).read(offset, length, io);
  }

  /** Connections and threads go by themselves when idle. */
  @Override
  default void close() {}
}
