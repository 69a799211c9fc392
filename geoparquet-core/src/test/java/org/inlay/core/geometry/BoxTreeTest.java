package org.inlay.core.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BoxTreeTest {
  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 17, 1024, 1025, 20_000})
  void findsWhatTestingEachBoxDoesBeforeAndAfterItIsSorted(int size) {
    float[] boxes = new float[4 * size];
    for (int item = 0; item < size; item++) {
      Box box = item % 97 == 5 ? Box.EMPTY : item % 1009 == 7 ? Box.EVERYWHERE : square(1);
      box.store(boxes, item);
    }
    BoxTree tree = new BoxTree(boxes);
    for (int search = 0; search < 10; search++) {
      List<Box> windows = search % 2 == 0 ? List.of(square(20)) : List.of(square(20), square(40));
      assertThat(tree.search(windows))
          .isEqualTo(
              IntStream.range(0, size)
                  .filter(item -> windows.stream().anyMatch(Box.load(boxes, item)::intersects))
                  .toArray());
      ForkJoinPool.commonPool().awaitQuiescence(10, TimeUnit.SECONDS);
    }
  }

  private Box square(double side) {
    double x = random.nextDouble(100);
    double y = random.nextDouble(100);
    return new Box(x, y, x + side, y + side);
  }
}
