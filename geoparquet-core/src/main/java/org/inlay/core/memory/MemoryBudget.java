package org.inlay.core.memory;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.ref.Cleaner;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.inlay.core.StorageException;
import org.jspecify.annotations.Nullable;

/**
 * The heap that all requests of the process may use together. A request reserves its part before it
 * allocates. Thread-safe.
 *
 * <p>Half of the budget is a general pool. Optional reservations may fill half of that. Its last
 * quarter is kept for layers that hold little, so a greedy layer cannot hold them up. A thread that
 * finds none joins a queue for the other half, the reserved pool, which one thread has at a time.
 * That thread can always go on, so threads that hold some memory while they wait for more cannot
 * deadlock.
 */
public final class MemoryBudget {
  private static final long HEAP = Runtime.getRuntime().maxMemory();

  /** The cache's share, which it keeps for good. */
  public static final long CACHE_BYTES = Long.getLong("inlay.cache.bytes", HEAP / 8);

  /** With the default cache this comes to half of the heap, and leaves the rest to GeoServer. */
  private static final MemoryBudget SHARED =
      new MemoryBudget(Math.max(HEAP - CACHE_BYTES, HEAP / 4) / 7 * 3, Duration.ofSeconds(30));

  private static final Cleaner CLEANER = Cleaner.create();

  private final long capacity;
  private final Duration deadline;
  private final Map<Thread, Long> heldByThread = new HashMap<>();
  private final Map<String, Long> heldByLocation = new HashMap<>();

  /** The bytes that each waiting thread asks for, in order of arrival. */
  private final Map<Thread, Long> waiting = new LinkedHashMap<>();

  private @Nullable Thread reservedPoolUser;

  /** The reservation, if any, that stays in the reserved pool though it would fit the other. */
  private @Nullable Holding keepsReservedPool;

  private long awaitedInReservedPool;
  private long used;

  /** A reservation that has waited until the deadline is refused. */
  public MemoryBudget(long capacity, Duration deadline) {
    this.capacity = capacity;
    this.deadline = deadline;
  }

  public static MemoryBudget shared() {
    return SHARED;
  }

  /** The bytes that requests can reserve, which leaves out the cache's share. */
  public long capacity() {
    return capacity;
  }

  /** The bytes that are reserved now. */
  public synchronized long used() {
    return used;
  }

  /** Whether the calling thread has the reserved pool, and so must not wait for other requests. */
  public synchronized boolean isReservedPoolUser() {
    return Thread.currentThread().equals(reservedPoolUser);
  }

  /**
   * Waits until the bytes are free, and reserves them for the calling thread's request.
   *
   * @param location the file or layer that a refusal names
   * @param purpose what needs the memory, such as "a map of 4096 by 4096 pixels"
   * @throws StorageException if the bytes can never be had, or were not free by the deadline
   */
  public Reservation reserve(long bytes, String location, String purpose) throws IOException {
    Reservation reservation = open(location, purpose);
    reservation.resize(bytes);
    return reservation;
  }

  /** An empty reservation, for work whose needs grow as it goes. */
  public Reservation open(String location, String purpose) {
    return new Reservation(new Holding(Thread.currentThread(), location), purpose);
  }

  /** Reserved bytes. Any thread may close it, and one that is never closed ends when collected. */
  public final class Reservation implements AutoCloseable {
    private final Holding holding;
    private final Cleaner.Cleanable release;
    private final String purpose;

    private Reservation(Holding holding, String purpose) {
      this.holding = holding;
      this.release = CLEANER.register(this, holding);
      this.purpose = purpose;
    }

    public long bytes() {
      return holding.bytes;
    }

    /** Changes the size. Growing waits and may be refused, just as {@link #reserve} does. */
    public void resize(long bytes) throws IOException {
      resize(bytes, purpose, false);
    }

    /** A reservation that must be alone always takes the reserved pool. */
    void resize(long bytes, String currentPurpose, boolean alone) throws IOException {
      synchronized (MemoryBudget.this) {
        long more = bytes - holding.bytes;
        LongSupplier limit = () -> alone ? 0 : limitFor(more);
        if (more > 0 && !fitsGeneralPool(holding.thread, more, limit.getAsLong())) {
          await(
              holding.thread,
              more,
              limit,
              remedy -> refusal(currentPurpose, heldBy(holding.thread) + more, remedy));
        }
        if (holding.thread.equals(reservedPoolUser) && keptByAnother() == 0) {
          keepsReservedPool = alone ? holding : null;
        }
        holding.add(more);
      }
    }

    /** The bytes with which another reservation of the same thread keeps the reserved pool. */
    long keptByAnother() {
      synchronized (MemoryBudget.this) {
        Holding keeper = keepsReservedPool;
        return keeper == null || keeper.equals(holding) || !keeper.thread.equals(holding.thread)
            ? 0
            : keeper.bytes;
      }
    }

    /** Changes the size if there is plenty of room now, for work that can do with less. */
    public boolean tryResize(long bytes) {
      synchronized (MemoryBudget.this) {
        long more = bytes - holding.bytes;
        // Every request may have a little, or it would be slow just when the server is busy.
        long limit = bytes <= capacity / 128 ? limitFor(more) : capacity / 4;
        boolean granted = more <= 0 || fitsGeneralPool(holding.thread, more, limit);
        if (granted) {
          holding.add(more);
        }
        return granted;
      }
    }

    /** How full the general pool may be once this reservation has grown. */
    private long limitFor(long more) {
      long held = heldByLocation.getOrDefault(holding.location, 0L);
      return held + more <= smallRequest() ? capacity / 2 : capacity / 8 * 3;
    }

    private StorageException refusal(String needer, long bytes, String remedy) {
      return new StorageException(
          holding.location,
          "%s needs %d MB of memory, %s".formatted(needer, Math.max(1, bytes >> 20), remedy));
    }

    @Override
    public void close() {
      release.clean();
    }
  }

  /** The state of a reservation, kept apart so that it can be released after that is collected. */
  private final class Holding implements Runnable {
    private final Thread thread;
    private final String location;
    private volatile long bytes;

    Holding(Thread thread, String location) {
      this.location = location;
      this.thread = thread;
    }

    void add(long more) {
      synchronized (MemoryBudget.this) {
        bytes = bytes + more;
        used += more;
        long held = heldBy(thread) + more;
        heldByThread.compute(thread, (unused, before) -> held == 0 ? null : held);
        heldByLocation.merge(location, more, Long::sum);
        heldByLocation.remove(location, 0L);
        if (more < 0) {
          boolean stays = keepsReservedPool != null && keepsReservedPool.bytes > 0;
          if (thread.equals(reservedPoolUser)
              && !stays
              && (held <= smallRequest() || used <= capacity / 2)) {
            reservedPoolUser = null;
            awaitedInReservedPool = 0;
          }
          MemoryBudget.this.notifyAll();
        }
      }
    }

    @Override
    public void run() {
      add(-bytes);
    }
  }

  private long smallRequest() {
    return capacity / 32;
  }

  private long heldBy(@Nullable Thread thread) {
    return heldByThread.getOrDefault(thread, 0L);
  }

  private boolean fitsGeneralPool(Thread thread, long more, long limit) {
    long others = thread.equals(reservedPoolUser) ? used : used - heldBy(reservedPoolUser);
    // Only small reservations may take what the user of the reserved pool is waiting for.
    long promised = limit < capacity / 2 ? awaitedInReservedPool : 0;
    return others + more <= limit && used + promised + more <= capacity;
  }

  private void await(
      Thread thread, long more, LongSupplier limit, Function<String, StorageException> refusal)
      throws IOException {
    if (more > capacity - heldBy(thread)) {
      throw refusal.apply("more than this heap allows; give Java more memory (-Xmx)");
    }
    long end = System.nanoTime() + deadline.toNanos();
    boolean granted = false;
    waiting.put(thread, more);
    notifyAll();
    try {
      while (!fitsGeneralPool(thread, more, limit.getAsLong()) && !fitsReservedPool(thread, more)) {
        long left = end - System.nanoTime();
        boolean stuck = thread.equals(reservedPoolUser) && allHoldersWait();
        if (left <= 0 || (stuck && !passReservedPool(thread, more))) {
          throw refusal.apply(
              "which other requests are using; try again, or give Java more memory (-Xmx)");
        }
        awaitedInReservedPool = thread.equals(reservedPoolUser) ? more : awaitedInReservedPool;
        TimeUnit.NANOSECONDS.timedWait(this, left);
      }
      granted = true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting for memory");
    } finally {
      waiting.remove(thread);
      awaitedInReservedPool = thread.equals(reservedPoolUser) ? 0 : awaitedInReservedPool;
      if (!granted && thread.equals(reservedPoolUser) && heldBy(thread) <= smallRequest()) {
        reservedPoolUser = null;
        keepsReservedPool = null;
      }
      notifyAll();
    }
  }

  /** The thread at the head of the queue takes the reserved pool as soon as that is free. */
  private boolean fitsReservedPool(Thread thread, long more) {
    if (reservedPoolUser == null && thread.equals(waiting.keySet().iterator().next())) {
      reservedPoolUser = thread;
    }
    return thread.equals(reservedPoolUser) && used + more <= capacity;
  }

  /**
   * A thread that needs more than the reserved pool may need what waiting threads hold. It lets the
   * one that holds most go first, of those that can, and returns false if none can.
   */
  private boolean passReservedPool(Thread thread, long more) {
    Thread next =
        waiting.entrySet().stream()
            .filter(asks -> heldBy(asks.getKey()) > 0 && used + asks.getValue() <= capacity)
            .map(Map.Entry::getKey)
            .max(Comparator.comparingLong(this::heldBy))
            .orElse(null);
    if (next != null) {
      // It heads the queue, or those before it would each take some memory and get stuck too.
      Map<Thread, Long> others = new LinkedHashMap<>(waiting);
      waiting.clear();
      waiting.put(thread, more);
      waiting.putAll(others);
      reservedPoolUser = next;
      keepsReservedPool = null;
      awaitedInReservedPool = 0;
      notifyAll();
    }
    return next != null;
  }

  private boolean allHoldersWait() {
    return waiting.keySet().containsAll(heldByThread.keySet());
  }
}
