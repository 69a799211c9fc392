package org.inlay.core.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.inlay.core.StorageException;
import org.inlay.core.memory.MemoryBudget;
import org.inlay.core.storage.IoThreads;
import org.inlay.core.storage.StoredFile;
import org.jspecify.annotations.Nullable;

/**
 * Everything decoded from files, under one bound on bytes. Requests that want the same missing item
 * share one load. Thread-safe.
 */
public final class DataCache {
  /** What file layouts may take however small the budget: no request is fast without them. */
  private static final long LAYOUT_FLOOR = 64L << 20;

  private static final int ENTRY_OVERHEAD = 192;
  private static final int LARGE_ITEM = 256 << 10;

  private static final DataCache SHARED = new DataCache(MemoryBudget.CACHE_BYTES);

  private final long budget;
  private final boolean keepsData;
  private final Cache<Key, Weighed> items;

  /** A large item that the cache has dropped is still found here while any request holds it. */
  private final Map<Key, Weighed> largeItems =
      Caffeine.newBuilder().weakValues().executor(Runnable::run).<Key, Weighed>build().asMap();

  /**
   * A fault of the storage fails all who wait for the load, or each would wait out a deadline of
   * its own in turn. After any other, a load completes with null and a waiter takes it over.
   */
  private final Map<Key, CompletableFuture<@Nullable Weighed>> loads = new ConcurrentHashMap<>();

  /** What a cached item is. Layouts say where data lies; the rest is the data. */
  public enum Kind {
    FOOTER(true),
    PAGE_DIRECTORY(true),
    PAGE_RANGES(true),
    PAGE_BOXES(true),
    SIDECAR_DIRECTORY(true),
    /** Of a remote file, as they arrived. */
    BYTES(false),
    PAGE(false),
    /** One row of a large page; the key's page is the row's number. */
    ROW(false),
    /** Where a page that was too large to hold lies in the spill file; page -1 is a dictionary. */
    SPILLED_PAGE(true),
    /** The JSON made from some rows of a nested column. */
    TEXT(false),
    DICTIONARY(false),
    BLOOM_FILTER(false),
    ROW_BOXES(false),
    SIDECAR_ENTRY(false);

    private final boolean layout;

    Kind(boolean layout) {
      this.layout = layout;
    }
  }

  /** Names an item of a file; the numbers that a kind has no use for are 0. */
  public record Key(StoredFile file, Kind kind, int rowGroup, int column, int page) {}

  /** An immutable item that knows roughly how much heap it holds. */
  public interface Weighed {
    long bytes();
  }

  @FunctionalInterface
  public interface Loader<T> {
    T load() throws IOException;
  }

  /** A budget of 0 keeps only layouts. */
  public DataCache(long budget) {
    this.budget = budget;
    keepsData = budget > 0;
    items =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(keepsData ? budget : LAYOUT_FLOOR)
            .<Key, Weighed>weigher(
                (key, item) -> (int) Math.min(Integer.MAX_VALUE, item.bytes() + ENTRY_OVERHEAD))
            .build();
  }

  /** The cache of the process, sized by the system property {@code inlay.cache.bytes}. */
  public static DataCache shared() {
    return SHARED;
  }

  /** Loaders may themselves use the cache. */
  @SuppressWarnings("unchecked") // A key's kind fixes the class of its item.
  public <T extends Weighed> T get(Key key, Loader<T> loader) throws IOException {
    if (!keepsData && !key.kind.layout) {
      return loader.load();
    }
    Weighed cached = items.getIfPresent(key);
    return (T) (cached != null ? cached : loadOnce(key, loader));
  }

  private Weighed loadOnce(Key key, Loader<? extends Weighed> loader) throws IOException {
    CompletableFuture<@Nullable Weighed> own = new CompletableFuture<>();
    Weighed item = null;
    try {
      while (item == null) {
        CompletableFuture<@Nullable Weighed> other = loads.putIfAbsent(key, own);
        // The other loader may be waiting for the very memory that this thread has.
        if (other == null || MemoryBudget.shared().isReservedPoolUser()) {
          item = loadAndKeep(key, loader);
        } else {
          item = IoThreads.<@Nullable Weighed>await(other);
          loads.remove(key, other);
        }
      }
      return item;
    } catch (StorageException e) {
      own.completeExceptionally(e);
      throw e;
    } finally {
      // Completing allocates nothing, so the waiters wake even after an OutOfMemoryError.
      own.complete(item);
      loads.remove(key, own);
    }
  }

  private Weighed loadAndKeep(Key key, Loader<? extends Weighed> loader) throws IOException {
    Weighed item = peek(key);
    item = item != null ? item : largeItems.get(key);
    item = item != null ? item : loader.load();
    if (item.bytes() >= LARGE_ITEM) {
      largeItems.put(key, item);
    }
    items.put(key, item);
    return item;
  }

  /** Whether the item is there or being loaded. */
  public boolean has(Key key) {
    return peek(key) != null || loads.containsKey(key);
  }

  /** The item if it is there. */
  public @Nullable Weighed find(Key key) {
    return items.getIfPresent(key);
  }

  /** The item if it is there, without counting that as a use. */
  public @Nullable Weighed peek(Key key) {
    return items.policy().getIfPresentQuietly(key);
  }

  /** Whether the item fits without displacing anything, now or soon. */
  public boolean hasRoomFor(Weighed item) {
    return size() + item.bytes() < budget - budget / 16;
  }

  /** Adds an item, or counts a use of the one that is there. */
  public void offer(Key key, Weighed item) {
    if (keepsData || key.kind.layout) {
      items.asMap().putIfAbsent(key, item);
    }
  }

  /** Adds an item of data in place of any that is there. */
  public void replace(Key key, Weighed item) {
    if (keepsData) {
      items.put(key, item);
    }
  }

  /** Removes an item that has turned out to be of no more use, unless it has been replaced. */
  public void forget(Key key, Weighed item) {
    items.asMap().remove(key, item);
    largeItems.remove(key, item);
  }

  public void forget(Predicate<StoredFile> files) {
    items.asMap().keySet().removeIf(key -> files.test(key.file));
  }

  /** The bytes held now. */
  public long size() {
    return items.policy().eviction().orElseThrow().weightedSize().orElseThrow();
  }
}
