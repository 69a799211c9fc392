package org.inlay.core.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.inlay.core.memory.MemoryBudget.Reservation;
import org.inlay.core.storage.IoThreads;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class MemoryBudgetTest {
  private static final int MB = 1 << 20;

  private final MemoryBudget budget = new MemoryBudget(64 * MB, Duration.ofSeconds(20));

  @Test
  void requestsThatGrowWhileTheyHoldMemoryAllFinishWithinTheBudget() throws IOException {
    List<Long> peaks =
        IoThreads.map(
            IntStream.range(0, 200).boxed().toList(),
            32,
            unused -> {
              try (Reservation first = budget.reserve(4 * MB, "layer", "a map");
                  Reservation second = budget.open("layer", "a page")) {
                for (int size = MB; size <= 28 * MB; size += 3 * MB) {
                  second.resize(size);
                  LockSupport.parkNanos(100_000);
                }
                assertThat(first.bytes() + second.bytes()).isEqualTo(32 * MB);
                return budget.used();
              }
            });
    assertThat(peaks).allMatch(used -> used <= budget.capacity());
    assertThat(budget.used()).isZero();
  }

  @Test
  void largeRequestsTakeTurnsInOrderWhileSmallOnesPass() throws Exception {
    List<Integer> served = new CopyOnWriteArrayList<>();
    List<FutureTask<Boolean>> requests = new ArrayList<>();
    try (Reservation ahead = budget.reserve(32 * MB, "layer", "a map")) {
      for (int i = 0; i < 4; i++) {
        int number = i;
        requests.add(
            new FutureTask<>(
                () -> {
                  try (Reservation own = budget.reserve((32L - number) * MB, "layer", "a map")) {
                    return own.bytes() > 0 && served.add(number);
                  }
                }));
        startUntilItWaits(requests.get(i));
      }
      assertThat(onAnotherThread(budget, MB).bytes()).isLessThan(ahead.bytes());
      assertThat(served).isEmpty();
    }
    for (FutureTask<Boolean> request : requests) {
      request.get();
    }
    assertThat(served).containsExactly(0, 1, 2, 3);
  }

  @Test
  void aLayerThatTakesAllItCanInSmallStepsLeavesRoomForAnother() throws IOException {
    MemoryBudget impatient = new MemoryBudget(64 * MB, Duration.ofMillis(50));
    List<Reservation> greedy = new ArrayList<>();
    assertThatThrownBy(
            () -> {
              while (true) {
                greedy.add(
                    IoThreads.map(List.of("wide"), layer -> impatient.reserve(MB, layer, "a page"))
                        .get(0));
              }
            })
        .hasMessageContaining("which other requests are using");
    assertThat(onAnotherThread(impatient, MB).bytes()).isEqualTo(MB);
    greedy.forEach(Reservation::close);
  }

  @Test
  void requestsThatCopyALargeValueAreAllServedInTurn() throws IOException {
    List<Long> peaks =
        IoThreads.map(
            IntStream.range(0, 16).boxed().toList(),
            unused -> {
              try (WorkingSet memory = new WorkingSet(budget, "layer")) {
                memory.pin().resizeForCopies(5 * MB, "a value");
                budget.reserve(MB, "layer", "another column's page").close();
                LockSupport.parkNanos(2_000_000);
                memory.pin().resize(55 * MB, "its copies");
                return budget.used();
              }
            });
    assertThat(peaks).containsOnly(60L * MB);
  }

  @Test
  void requestsForMostOfTheBudgetWaitForASmallerOneThatHoldsSomeOfIt() throws Exception {
    List<FutureTask<Long>> requests = new ArrayList<>();
    CountDownLatch allHaveBegun = new CountDownLatch(1);
    for (int size : List.of(60, 30, 60, 60)) {
      FutureTask<Long> request =
          new FutureTask<>(
              () -> {
                try (WorkingSet memory = new WorkingSet(budget, "layer")) {
                  WorkingSet.Pin pin = memory.pin();
                  if (size == 60) {
                    pin.resizeForCopies(5 * MB, "a value");
                  } else {
                    pin.resize(9 * MB, "a smaller value");
                  }
                  assertThat(allHaveBegun.await(20, TimeUnit.SECONDS)).isTrue();
                  pin.resize((long) size * MB, "its copies");
                  return pin.bytes() / MB;
                }
              });
      requests.add(request);
      startUntilItWaits(request);
    }
    allHaveBegun.countDown();
    for (FutureTask<Long> request : requests) {
      assertThat(request.get()).isIn(30L, 60L);
    }
  }

  @Test
  void twoScansOfOneThreadShareTheRoomForCopies() throws IOException {
    try (WorkingSet features = new WorkingSet(budget, "layer");
        WorkingSet bounds = new WorkingSet(budget, "layer")) {
      for (WorkingSet scan : List.of(features, bounds)) {
        scan.pin().resizeForCopies(5 * MB, "a value");
        scan.pin().resizeBetween(50 * MB, 50 * MB, "its copies");
      }
      assertThat(budget.used()).isEqualTo(60 * MB);
    }
  }

  @Test
  void aRefusalNamesThePlaceThePurposeAndTheRemedy() throws IOException {
    assertThatThrownBy(() -> budget.reserve(65 * MB, "a.parquet", "a page"))
        .hasMessage(
            "a.parquet: a page needs 65 MB of memory, more than this heap allows; give Java more memory (-Xmx)");
    MemoryBudget impatient = new MemoryBudget(64 * MB, Duration.ofMillis(50));
    try (Reservation other = onAnotherThread(impatient, 40 * MB)) {
      assertThatThrownBy(() -> impatient.reserve(other.bytes(), "a.parquet", "a page"))
          .hasMessageContaining("which other requests are using; try again");
    }
    assertThat(impatient.reserve(40 * MB, "a.parquet", "a page").bytes()).isEqualTo(40 * MB);
  }

  @Test
  void aReservationThatIsNeverClosedEndsWhenItIsCollected() throws Exception {
    budget.reserve(40 * MB, "layer", "an abandoned download");
    while (budget.used() > 0) {
      System.gc();
      Thread.sleep(10);
    }
    assertThat(onAnotherThread(budget, 40 * MB).bytes()).isEqualTo(40 * MB);
  }

  @Test
  void theSpillFileKeepsItsLatestBytesAndSaysWhichAreGone() throws IOException {
    SpillFile ring = new SpillFile(10);
    long first = ring.append(new byte[] {1, 2, 3, 99}, 3, new byte[] {4});
    long second = ring.append(new byte[] {5, 6}, 2, new byte[] {7, 8});
    assertThat(ring.read(first, 4)).containsExactly(1, 2, 3, 4);
    long wrapped = ring.append(new byte[] {9, 10, 11}, 3, new byte[] {12});
    assertThat(ring.read(first, 4)).isNull();
    assertThat(ring.read(second, 4)).containsExactly(5, 6, 7, 8);
    assertThat(ring.read(wrapped, 4)).containsExactly(9, 10, 11, 12);
    assertThatThrownBy(() -> ring.append(new byte[11], 11, new byte[0]))
        .hasMessageContaining("inlay.spill.bytes");
  }

  private static void startUntilItWaits(Runnable request) throws InterruptedException {
    Thread thread = new Thread(request);
    thread.start();
    while (thread.getState() != Thread.State.TIMED_WAITING) {
      Thread.sleep(1);
    }
  }

  private static Reservation onAnotherThread(MemoryBudget budget, long bytes) throws IOException {
    return IoThreads.map(List.of(bytes), size -> budget.reserve(size, "other", "a tile")).get(0);
  }
}
