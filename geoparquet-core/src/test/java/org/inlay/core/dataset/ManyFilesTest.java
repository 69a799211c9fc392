package org.inlay.core.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.inlay.core.cache.DataCache;
import org.inlay.testkit.Sql;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManyFilesTest {
  @Test
  void aNewFileIsFoundBetweenRequests(@TempDir Path folder) throws Exception {
    Path first = Sql.write(folder.resolve("0.parquet"), "SELECT 1 id");
    for (int i = 1; i < 1000; i++) {
      Files.createLink(folder.resolve(i + ".parquet"), first);
    }
    var options = new Dataset.Options(new DataCache(0), Duration.ofSeconds(1), false);
    try (Dataset dataset = new Dataset(DatasetLocation.local(folder), options)) {
      assertThat(dataset.snapshot().files()).hasSize(1000);
      long reads = dataset.io().requests();

      Files.createLink(folder.resolve("new.parquet"), first);
      Instant deadline = Instant.now().plusSeconds(60);
      while (dataset.io().requests() == reads && Instant.now().isBefore(deadline)) {
        Thread.sleep(20);
      }

      assertThat(dataset.io().requests()).as("reads with no request").isGreaterThan(reads);
      dataset.awaitRefresh();
      assertThat(dataset.snapshot().files()).hasSize(1001);
    }
  }
}
