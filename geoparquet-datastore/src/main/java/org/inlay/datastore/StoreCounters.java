package org.inlay.datastore;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.management.JMException;
import javax.management.ObjectName;
import org.geotools.util.logging.Logging;
import org.inlay.core.cache.DataCache;
import org.inlay.core.scan.Plan;
import org.jspecify.annotations.Nullable;

/** Adds up the plans of a store's queries. Thread-safe. */
final class StoreCounters implements StoreCountersMXBean {
  private static final Logger LOGGER = Logging.getLogger(StoreCounters.class);

  /** GeoServer can have two stores of one dataset open. */
  private static final AtomicLong INSTANCES = new AtomicLong();

  private final AtomicLong queries = new AtomicLong();
  private final AtomicLong queriesFromMemory = new AtomicLong();
  private final Map<Figure, Long> totals = new ConcurrentHashMap<>();
  private final DataCache cache;
  private @Nullable ObjectName name;
  private volatile String lastError = "";

  @SuppressWarnings("ImmutableEnumChecker") // None of the lambdas has state.
  enum Figure {
    REQUESTS(Plan::requests),
    BYTES(Plan::bytesRead),
    FILES_READ(plan -> plan.files().read()),
    FILES_SKIPPED(plan -> plan.files().considered() - plan.files().read()),
    ROW_GROUPS_READ(plan -> plan.rowGroups().read()),
    ROW_GROUPS_SKIPPED(plan -> plan.rowGroups().considered() - plan.rowGroups().read()),
    PAGES_READ(plan -> plan.pages().read()),
    PAGES_SKIPPED(plan -> plan.pages().considered() - plan.pages().read());

    private final ToLongFunction<Plan> source;

    Figure(ToLongFunction<Plan> source) {
      this.source = source;
    }
  }

  StoreCounters(DataCache cache) {
    this.cache = cache;
  }

  /** A caller's plan may span several queries, so each adds only what it has grown by. */
  static Map<Figure, Long> figuresOf(Plan plan) {
    Map<Figure, Long> figures = new EnumMap<>(Figure.class);
    for (Figure figure : Figure.values()) {
      figures.put(figure, figure.source.applyAsLong(plan));
    }
    return figures;
  }

  void add(Map<Figure, Long> before, Plan plan) {
    before.forEach(
        (figure, was) -> totals.merge(figure, figure.source.applyAsLong(plan) - was, Long::sum));
    queries.incrementAndGet();
    if (plan.requests() == before.getOrDefault(Figure.REQUESTS, 0L)) {
      queriesFromMemory.incrementAndGet();
    }
  }

  void noteError(IOException error) {
    lastError = Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + error.getMessage();
  }

  /** A store works without its counters, so a refusal is only logged. */
  synchronized void register(String location) {
    if (!Boolean.parseBoolean(System.getProperty("inlay.jmx", "true"))) {
      return;
    }
    String keys = "dataset=" + ObjectName.quote(location) + ",id=" + INSTANCES.incrementAndGet();
    try {
      name =
          ManagementFactory.getPlatformMBeanServer()
              .registerMBean(this, new ObjectName("org.inlay:type=Store," + keys))
              .getObjectName();
    } catch (JMException e) {
      LOGGER.log(Level.WARNING, "Cannot publish the counters of " + location, e);
    }
  }

  synchronized void unregister() {
    try {
      if (name != null) {
        ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
      }
    } catch (JMException e) {
      LOGGER.log(Level.WARNING, "Cannot withdraw " + name, e);
    }
    name = null;
  }

  private long total(Figure figure) {
    return totals.getOrDefault(figure, 0L);
  }

  @Override
  public long getQueries() {
    return queries.get();
  }

  @Override
  public long getQueriesFromMemory() {
    return queriesFromMemory.get();
  }

  @Override
  public long getStorageRequests() {
    return total(Figure.REQUESTS);
  }

  @Override
  public long getBytesRead() {
    return total(Figure.BYTES);
  }

  @Override
  public long getFilesRead() {
    return total(Figure.FILES_READ);
  }

  @Override
  public long getFilesSkipped() {
    return total(Figure.FILES_SKIPPED);
  }

  @Override
  public long getRowGroupsRead() {
    return total(Figure.ROW_GROUPS_READ);
  }

  @Override
  public long getRowGroupsSkipped() {
    return total(Figure.ROW_GROUPS_SKIPPED);
  }

  @Override
  public long getPagesRead() {
    return total(Figure.PAGES_READ);
  }

  @Override
  public long getPagesSkipped() {
    return total(Figure.PAGES_SKIPPED);
  }

  @Override
  public String getLastError() {
    return lastError;
  }

  @Override
  public long getCacheBytes() {
    return cache.size();
  }
}
