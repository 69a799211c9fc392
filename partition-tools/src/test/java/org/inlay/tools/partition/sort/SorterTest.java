package org.inlay.tools.partition.sort;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.inlay.tools.write.Bytes;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SorterTest {
  private static final int KEY_BYTES = 16;

  @ParameterizedTest
  @CsvSource({
    "0, 1000000, false",
    "1, 1000000, false",
    "30000, 100000000, false",
    "30000, 600000, true"
  })
  void sortsLikeTheJdk(int count, long budget, boolean spills, @TempDir Path temp)
      throws IOException {
    List<byte[]> payloads = payloads(count);
    List<byte[]> sorted = new ArrayList<>();
    BlockPool pool = new BlockPool();
    try (Sorter sorter = new Sorter(pool, budget, 1, temp)) {
      feed(payloads, sorter, pool);
      assertThat(sorter.spilledRuns() > 1).isEqualTo(spills);
      Merge merge = sorter.merge();
      for (Cursor record = merge.next(); record != null; record = merge.next()) {
        sorted.add(Arrays.copyOfRange(record.bytes(), record.payloadStart(), record.end()));
      }
    }
    payloads.sort((a, b) -> Arrays.compareUnsigned(a, 0, KEY_BYTES, b, 0, KEY_BYTES));
    assertThat(Arrays.deepEquals(sorted.toArray(), payloads.toArray())).isTrue();
    assertThat(pool.lentBytes()).isZero();
    assertThat(temp).isEmptyDirectory();
  }

  /** Keys with long ties, all ones among them, and a few payloads that are larger than a block. */
  private static List<byte[]> payloads(int count) {
    Random random = new Random(count);
    List<byte[]> payloads = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      byte[] payload = new byte[i % 9000 == 7 ? 200_000 : KEY_BYTES + random.nextInt(100)];
      random.nextBytes(payload);
      Arrays.fill(payload, 0, random.nextInt(KEY_BYTES + 1), (byte) -random.nextInt(2));
      payloads.add(payload);
    }
    return payloads;
  }

  private static void feed(List<byte[]> payloads, Sorter sorter, BlockPool pool)
      throws IOException {
    Sorter.Feeder feeder =
        sorter.feeder(
            (payload, from, to, rowNumber, key) -> {
              key.write(payload, from, KEY_BYTES);
              key.writeLong(Long.reverseBytes(rowNumber));
            });
    for (int first = 0; first < payloads.size(); first += 1700) {
      Records batch = new Records(pool);
      for (int i = first; i < Math.min(payloads.size(), first + 1700); i++) {
        Bytes number = new Bytes();
        number.writeLong(i);
        batch.add(number.array(), 0, Long.BYTES, payloads.get(i), 0, payloads.get(i).length);
      }
      feeder.add(batch);
    }
  }
}
