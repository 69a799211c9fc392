package org.inlay.tools.partition.sort;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.inlay.core.write.RowSpan;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExternalSorterTest {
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
    try (ExternalSorter sorter = new ExternalSorter(budget, 1, temp)) {
      feed(payloads, sorter);
      assertThat(sorter.spilledRuns() > 1).isEqualTo(spills);
      LoserTreeMerge merge = sorter.merge();
      for (KeyedRow row = merge.next(); row != null; row = merge.next()) {
        sorted.add(Arrays.copyOfRange(row.rows, row.rowStart, row.rowEnd));
      }
    }
    payloads.sort((a, b) -> Arrays.compareUnsigned(a, 0, KEY_BYTES, b, 0, KEY_BYTES));
    assertThat(Arrays.deepEquals(sorted.toArray(), payloads.toArray())).isTrue();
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

  private static void feed(List<byte[]> payloads, ExternalSorter sorter) throws IOException {
    ExternalSorter.Feeder feeder =
        sorter.feeder(
            (payload, from, to, rowNumber, key) -> {
              key.write(payload, from, KEY_BYTES);
              key.writeLong(Long.reverseBytes(rowNumber));
            });
    for (int first = 0; first < payloads.size(); first += 1700) {
      SortBatch batch = sorter.newBatch();
      int[] offsets = new int[Math.min(1700, payloads.size() - first) + 1];
      for (int i = 1; i < offsets.length; i++) {
        batch.rows().write(payloads.get(first + i - 1));
        offsets[i] = batch.rows().size();
      }
      batch.add(new RowSpan(batch.rows().array(), offsets, first));
      feeder.add(batch);
    }
  }
}
