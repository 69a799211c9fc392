package org.inlay.core.cache;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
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

  private static final DataCache SHARED =
      new DataCache(Long.getLong("inlay.cache.bytes", Runtime.getRuntime().maxMemory() / 8));

  private final long budget;
  private final boolean keepsData;
  private final AsyncCache<Key, Weighed> items;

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
            .buildAsync();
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
    while (true) {
      CompletableFuture<? extends Weighed> present = items.getIfPresent(key);
      if (present == null) {
        CompletableFuture<Weighed> promise = new CompletableFuture<>();
        present = items.asMap().putIfAbsent(key, promise);
        if (present == null) {
          return fulfil(promise, loader);
        }
      }
      Weighed item = present.join();
      if (item != null) {
        return (T) item;
      }
    }
  }

  /** A failed load completes with null, which drops the entry; each waiter then tries itself. */
  private static <T extends Weighed> T fulfil(CompletableFuture<Weighed> promise, Loader<T> loader)
      throws IOException {
    T item = null;
    try {
      item = loader.load();
      return item;
    } finally {
      promise.complete(item);
    }
  }

  /** Whether the item is there or being loaded. */
  public boolean has(Key key) {
    return items.asMap().containsKey(key);
  }

  /** The item if it is there. */
  public @Nullable Weighed find(Key key) {
    CompletableFuture<? extends Weighed> present = items.getIfPresent(key);
    return present == null ? null : present.getNow(null);
  }

  /** The item if it is there, without counting that as a use. */
  public @Nullable Weighed peek(Key key) {
    return items.synchronous().policy().getIfPresentQuietly(key);
  }

  /** Whether the item fits without displacing anything, now or soon. */
  public boolean hasRoomFor(Weighed item) {
    return size() + item.bytes() < budget - budget / 16;
  }

  /** Adds an item, or counts a use of the one that is there. */
  public void offer(Key key, Weighed item) {
    if (keepsData || key.kind.layout) {
      items.asMap().putIfAbsent(key, CompletableFuture.completedFuture(item));
    }
  }

  /** Adds an item of data in place of any that is there. */
  public void replace(Key key, Weighed item) {
    if (keepsData) {
      items.put(key, CompletableFuture.completedFuture(item));
    }
  }

  public void forget(Predicate<StoredFile> files) {
    items.asMap().keySet().removeIf(key -> files.test(key.file));
  }

  /** The bytes held now. */
  public long size() {
    return items.synchronous().policy().eviction().orElseThrow().weightedSize().orElseThrow();
  }
}
