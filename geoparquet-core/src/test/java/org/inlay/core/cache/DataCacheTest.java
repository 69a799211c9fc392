package org.inlay.core.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.inlay.core.StorageException;
import org.inlay.core.cache.DataCache.Weighed;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.IoThreads;
import org.inlay.core.storage.LocalStorage;
import org.inlay.core.storage.StoredFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DataCacheTest {
  private static final DataCache.Key KEY =
      new DataCache.Key(
          new StoredFile(new LocalStorage(Path.of("")), new FileInfo("a.parquet", 1, 0, null)),
          DataCache.Kind.PAGE,
          0,
          0,
          0);

  private final DataCache cache = new DataCache(1 << 20);
  private final AtomicInteger loads = new AtomicInteger();

  private record Item(long bytes) implements Weighed {}

  @Test
  void thoseWhoWaitForALoadThatDiesShareTheNext() throws IOException {
    List<Object> outcomes =
        IoThreads.map(
            IntStream.range(0, 8).boxed().toList(),
            unused -> {
              try {
                return cache.get(KEY, this::slowLoadThatFailsAtFirst);
              } catch (OutOfMemoryError e) {
                return "died";
              }
            });
    assertThat(outcomes).containsOnly("died", new Item(10)).containsOnlyOnce("died");
    assertThat(loads).hasValue(2);
  }

  @Test
  void aServerThatTimesOutFailsAllWhoWaitAtOnce() throws IOException {
    List<Thread> requests = new CopyOnWriteArrayList<>();
    DataCache.Loader<Item> timesOut =
        () -> {
          loads.incrementAndGet();
          while (loads.get() == 1 && countWaiting(requests) < 7) {
            LockSupport.parkNanos(1_000_000);
          }
          throw new StorageException("a.parquet", "no answer");
        };
    List<Throwable> faults =
        IoThreads.map(
            IntStream.range(0, 8).boxed().toList(),
            unused -> {
              requests.add(Thread.currentThread());
              return catchThrowable(() -> cache.get(KEY, timesOut));
            });
    assertThat(faults).extracting(Throwable::getMessage).containsOnly("a.parquet: no answer");
    assertThat(loads).hasValue(1);
    assertThat(cache.get(KEY, () -> new Item(10)).bytes()).isEqualTo(10);
  }

  private static long countWaiting(List<Thread> threads) {
    return threads.stream()
        .filter(thread -> LockSupport.getBlocker(thread) instanceof ForkJoinPool.ManagedBlocker)
        .count();
  }

  private Item slowLoadThatFailsAtFirst() {
    LockSupport.parkNanos(50_000_000);
    if (loads.incrementAndGet() == 1) {
      throw new OutOfMemoryError();
    }
    return new Item(10);
  }

  @Test
  void anErrorWhileAnItemIsAddedLeavesNothingBehind() throws IOException {
    Weighed unweighable =
        () -> {
          throw new OutOfMemoryError();
        };
    assertThatThrownBy(() -> cache.get(KEY, () -> unweighable))
        .isInstanceOf(OutOfMemoryError.class);
    assertThat(cache.has(KEY)).isFalse();
    assertThat(cache.get(KEY, () -> new Item(10)).bytes()).isEqualTo(10);
  }

  @Test
  void anItemTooLargeToKeepIsSharedWhileItIsInUse() throws IOException {
    Item held = cache.get(KEY, () -> new Item(8 << 20));
    assertThat(cache.size()).isZero();
    assertThat(cache.get(KEY, () -> new Item(8 << 20))).isSameAs(held);
  }
}
