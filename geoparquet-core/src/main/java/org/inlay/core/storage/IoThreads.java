package org.inlay.core.storage;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.inlay.core.StorageException;
import org.jspecify.annotations.Nullable;

/** Threads for work that waits for a server or a disk, and their interruption. */
public final class IoThreads {
  /** The requests that one store has in flight: all of a tile's, and few enough for any server. */
  private static final int REQUESTS = 32;

  private static final int FILES_AT_ONCE = 16;

  /** Starting a thread takes far less than a round trip, so idle ones need not stay. */
  private static final int IDLE_SECONDS = 1;

  private IoThreads() {}

  @FunctionalInterface
  public interface Task<T, R> {
    R apply(T item) throws IOException;
  }

  /** A pool that needs no closing. */
  public static Executor forRequests() {
    return pool(REQUESTS);
  }

  /** Does a task for several items at a time. The first failure, in order, ends them all. */
  public static <T, R> List<R> map(List<T> items, Task<T, R> task) throws IOException {
    return map(items, FILES_AT_ONCE, task);
  }

  public static <T, R> List<R> map(List<T> items, int atOnce, Task<T, R> task) throws IOException {
    ExecutorService pool = pool(atOnce);
    try {
      List<Future<R>> pending =
          items.stream().map(item -> pool.submit(() -> task.apply(item))).toList();
      List<R> results = new ArrayList<>();
      for (Future<R> result : pending) {
        results.add(await(result));
      }
      return results;
    } finally {
      pool.shutdownNow();
    }
  }

  /** Starts a task whose result {@link #await} gives. */
  public static <R> Future<R> start(Executor workers, Callable<R> task) {
    FutureTask<R> result = new FutureTask<>(task);
    workers.execute(result);
    return result;
  }

  public static <R extends @Nullable Object> R await(Future<R> result) throws IOException {
    try {
      return result.get();
    } catch (InterruptedException e) {
      throw interrupted();
    } catch (ExecutionException e) {
      throw failure(e);
    }
  }

  /** A task's failure, for the thread that waited for it. */
  static IOException failure(ExecutionException e) {
    if (e.getCause() instanceof StorageException shared) {
      return shared.again();
    }
    return e.getCause() instanceof IOException own ? own : new IOException(e.getCause());
  }

  /** Long work calls this between steps. */
  public static void checkInterrupted() throws InterruptedIOException {
    if (Thread.currentThread().isInterrupted()) {
      throw interrupted();
    }
  }

  /** For a thread that has caught an InterruptedException. */
  public static InterruptedIOException interrupted() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("the request was interrupted");
  }

  /** Its threads end when they are idle. */
  public static ExecutorService pool(int threads) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            task -> {
              Thread thread = new Thread(task, "inlay-worker");
              thread.setDaemon(true);
              return thread;
            });
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }
}
