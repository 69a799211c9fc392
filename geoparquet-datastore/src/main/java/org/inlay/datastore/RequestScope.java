package org.inlay.datastore;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.inlay.core.DataException;
import org.inlay.core.StorageException;
import org.inlay.core.dataset.Dataset;
import org.inlay.core.dataset.Lease;
import org.jspecify.annotations.Nullable;

/**
 * Internal: makes every read on this thread, until the scope is closed, use the version of a
 * dataset that its first read found. A download's count then agrees with its features, and a map's
 * labels with its shapes. A scope that is opened inside another joins it.
 */
public final class RequestScope implements AutoCloseable {
  private static final ThreadLocal<@Nullable RequestScope> CURRENT = new ThreadLocal<>();

  private final Map<DatasetLayer, Lease> leases = new HashMap<>();
  private final List<Runnable> endings = new ArrayList<>();
  private final long began = System.nanoTime();
  private int depth;
  private @Nullable OutputRules outputRules;
  private UnaryOperator<IOException> lateFaults = UnaryOperator.identity();

  private RequestScope() {}

  public static RequestScope open() {
    RequestScope scope = CURRENT.get();
    if (scope == null) {
      scope = new RequestScope();
      CURRENT.set(scope);
    }
    scope.depth++;
    return scope;
  }

  private static Optional<RequestScope> current() {
    return Optional.ofNullable(CURRENT.get());
  }

  /** Closes this thread's scope, if it has one. */
  public static void closeCurrent() {
    current().ifPresent(RequestScope::close);
  }

  /** Runs an action when this thread's scope closes, if it has one. */
  public static void whenClosed(Runnable action) {
    current().ifPresent(scope -> scope.endings.add(action));
  }

  static boolean isOpen() {
    return current().isPresent();
  }

  static boolean beganBefore(long nanoTime) {
    return current().filter(scope -> scope.began - nanoTime < 0).isPresent();
  }

  /** Has this thread's scope translate the faults of reads that have already returned rows. */
  public static void translateLateFaults(UnaryOperator<IOException> translation) {
    current().ifPresent(scope -> scope.lateFaults = translation);
  }

  static IOException lateFault(IOException fault) {
    return current().map(scope -> scope.lateFaults.apply(fault)).orElse(fault);
  }

  /** Sets the rules for those queries of this thread's scope that carry none as a hint. */
  public static void useOutputRules(OutputRules rules) {
    current().ifPresent(scope -> scope.outputRules = rules);
  }

  static @Nullable OutputRules outputRules() {
    return current().map(scope -> scope.outputRules).orElse(null);
  }

  /**
   * Records why this thread's request failed with the store whose data or storage is at fault, if
   * any is. Rows are read long after the store has returned them, and by code that is not its own.
   */
  public static void noteFailure(@Nullable Throwable error) {
    RequestScope scope = CURRENT.get();
    for (Throwable cause = error; scope != null && cause != null; cause = cause.getCause()) {
      if (cause instanceof DataException || cause instanceof StorageException) {
        IOException fault = (IOException) cause;
        scope.leases.forEach((layer, lease) -> layer.noteIfOwn(fault, lease.snapshot()));
        return;
      }
    }
  }

  /** The scope's version of a layer, or else the current one. The caller closes the lease. */
  static Lease lease(DatasetLayer layer) throws IOException {
    RequestScope scope = CURRENT.get();
    if (scope == null) {
      return layer.dataset().lease();
    }
    Lease lease = scope.leases.get(layer);
    if (lease == null) {
      lease = Outages.open(layer.dataset(), Dataset::lease);
      scope.leases.put(layer, lease);
    }
    return lease.share();
  }

  /** Lets the next read take another version, once the scope's has lost its files. */
  static void forget(DatasetLayer layer) {
    current().map(scope -> scope.leases.remove(layer)).ifPresent(Lease::close);
  }

  @Override
  public void close() {
    if (--depth == 0) {
      CURRENT.remove();
      leases.values().forEach(Lease::close);
      endings.forEach(Runnable::run);
    }
  }
}
