package org.inlay.core.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.inlay.core.DataException;
import org.inlay.core.StorageException;
import org.inlay.core.cache.DataCache;
import org.inlay.core.dataset.Dataset;
import org.inlay.core.dataset.DatasetLocation;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.memory.MemoryBudget;
import org.inlay.core.memory.WorkingSet;
import org.inlay.core.read.OpenFile;
import org.inlay.core.read.RowGroupReader;
import org.inlay.core.schema.Attribute;
import org.inlay.core.storage.IoCounters;
import org.inlay.testkit.ExampleFile;
import org.inlay.testkit.Sql;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A request with little memory reads the same values as one that holds whole pages. */
class SpilledPagesTest {
  /** The text column's one page is larger than this, so it can only be read as a stream. */
  private static final int BUDGET = 6 << 20;

  private static final int ROWS = 12_000;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"snappy", "zstd", "gzip", "lz4_raw", "brotli", "uncompressed"})
  void pagesFromDuckDb(String codec) throws IOException {
    Path file = folder.resolve("a.parquet");
    Sql.rows(
        """
        COPY (SELECT i, i %% 3 = 0 AS flag, 'kind' || i %% 7 AS kind, 'POINT (1 2)'::GEOMETRY AS geometry,
          CASE WHEN i %% 9 > 0 THEN repeat(md5(i::TEXT), CASE WHEN i = 70 THEN 9000 ELSE i %% 43 END) END AS text,
          CASE WHEN i %% 5 > 0 THEN [j * i FOR j IN range(i %% 17)] END AS list
        FROM range(%d) t(i)) TO ? (FORMAT parquet, COMPRESSION '%s')"""
            .formatted(ROWS, codec),
        file);
    assertSameValues(file);
  }

  @ParameterizedTest
  @CsvSource({"PARQUET_1_0, true", "PARQUET_1_0, false", "PARQUET_2_0, true"})
  void dictionariesAndLevelsFromParquetJava(WriterVersion version, boolean dictionary)
      throws IOException {
    assertSameValues(fromParquetJava(version, dictionary));
  }

  @Test
  void aStreamedPageIsHeldToItsChecksum() throws IOException {
    Path file = fromParquetJava(WriterVersion.PARQUET_1_0, false);
    byte[] bytes = Files.readAllBytes(file);
    int at = bytes.length / 2;
    while (bytes[at] != 'x') {
      at++;
    }
    bytes[at] = 'y';
    Files.write(file, bytes);
    assertThatThrownBy(() -> assertSameValues(file))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("a.parquet", "checksum");
  }

  /** Each value shares all but its end with the one before, so 100 KB expand to 24 MB. */
  @Test
  void sharedPrefixesAreReservedBeforeTheyAreExpanded() throws IOException {
    Path file = fromParquetJava(WriterVersion.PARQUET_2_0, false);
    try (Dataset dataset = open(file);
        WorkingSet memory = new WorkingSet(new MemoryBudget(BUDGET, Duration.ZERO), "a")) {
      OpenFile open = dataset.snapshot().files().get(0).open(new IoCounters(), memory, true);
      ColumnChunk text = new ColumnChunk(open.source(), 0, open.layout().column("text").field());
      assertThat(text.metadata().encodings).contains(Encoding.DELTA_BYTE_ARRAY);
      assertThat(text.metadata().total_uncompressed_size).isLessThan(BUDGET / 16);
      assertThat(text.decodedBytes(0)).isGreaterThan(BUDGET);
      assertThatThrownBy(() -> text.page(0))
          .isInstanceOf(StorageException.class)
          .hasMessageContainingAll("a.parquet", "MB of memory", "-Xmx");
    }
  }

  private Path fromParquetJava(WriterVersion version, boolean dictionary) throws IOException {
    return new ExampleFile(
            "optional binary geometry; optional binary text (STRING); repeated double numbers;")
        .geo("WKB")
        .options(
            writer ->
                writer
                    .withWriterVersion(version)
                    .withCompressionCodec(CompressionCodecName.UNCOMPRESSED)
                    .withDictionaryEncoding(dictionary)
                    .withDictionaryPageSize(64 << 20)
                    .withPageSize(64 << 20))
        .write(
            folder.resolve("a.parquet"),
            ROWS,
            (group, row) -> {
              if (row % 11 > 0) {
                group.add("text", "x".repeat(2000) + row / 3);
              }
              for (int i = 0; i < row % 6; i++) {
                group.add("numbers", (double) (row * i % 1000));
              }
            });
  }

  private static void assertSameValues(Path file) throws IOException {
    MemoryBudget budget = new MemoryBudget(BUDGET, Duration.ZERO);
    try (Dataset whole = open(file);
        Dataset sliced = open(file);
        WorkingSet memory = new WorkingSet(budget, "a")) {
      // With its share used up, the request may not hold even the smaller pages.
      memory.pin().resize(BUDGET / 8, "other columns");
      Snapshot snapshot = sliced.snapshot();
      RowGroupReader actual =
          snapshot.files().get(0).open(new IoCounters(), memory, true).rowGroup(0);
      RowGroupReader expected =
          whole.snapshot().files().get(0).open(new IoCounters(), true).rowGroup(0);
      assertThat(actual.rows()).isEqualTo(ROWS);
      Random random = new Random(1);
      for (Attribute column : snapshot.schema().attributes()) {
        for (int i = 0; i < ROWS + 500; i++) {
          int row = i < ROWS ? i : random.nextInt(ROWS);
          assertThat(actual.column(column).get(row)).isEqualTo(expected.column(column).get(row));
        }
      }
      assertThat(budget.used()).isLessThan(BUDGET / 4);
    }
    assertThat(budget.used()).isZero();
  }

  private static Dataset open(Path file) throws IOException {
    return new Dataset(
        DatasetLocation.local(file),
        new Dataset.Options(new DataCache(64 << 20), Duration.ofHours(1), false));
  }
}
