package org.inlay.geoserver.mvt;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.geoserver.platform.ServiceException;
import org.inlay.geoserver.Hook.Action;

/**
 * Applies WMS's limit on rendering time, which GeoServer leaves to each format. It interrupts the
 * request's thread, as that ends a scan and a wait for memory or for a remote file alike.
 */
final class TimeLimit {
  private TimeLimit() {}

  /** A limit of 0 is none. The thread is never left interrupted. */
  static <T> T run(int millis, Action<T, IOException> work) throws IOException {
    if (millis <= 0) {
      return work.run();
    }
    Thread worker = Thread.currentThread();
    CompletableFuture<Boolean> finished = new CompletableFuture<>();
    CompletableFuture<Boolean> inTime =
        finished.exceptionally(
            timeout -> {
              worker.interrupt();
              return false;
            });
    finished.orTimeout(millis, MILLISECONDS);
    try {
      T result = work.run();
      if (finished.complete(true)) {
        return result;
      }
    } catch (IOException | RuntimeException e) {
      if (finished.complete(true)) {
        throw e;
      }
    } finally {
      finished.complete(true);
      if (!inTime.join()) {
        Thread.interrupted();
      }
    }
    throw new ServiceException(
        "This vector tile used more time than allowed, which is " + millis / 1000.0 + " s");
  }
}
