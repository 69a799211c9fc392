package org.inlay.datastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.inlay.datastore.RandomQueries.FILTERS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import org.geotools.api.data.DataStore;
import org.geotools.api.data.Query;
import org.geotools.api.data.Transaction;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.filter.sort.SortOrder;
import org.inlay.datastore.SampleFiles.Style;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sorts of more rows than a heap of top keys holds, and of more bytes than the JVM has. */
class LargeSortTest {
  private static final int FILES = 60;
  private static final int FILE_ROWS = 1000;

  @Test
  void spilledSortsGiveGeoToolsOrder(@TempDir Path temporary) throws Exception {
    Path directory = temporary.resolve("rows");
    List<Map<String, Object>> rows = SampleRows.generate(new Random(1), FILE_ROWS);
    SampleFiles.write(directory.resolve("0.parquet"), Style.DICTIONARIES, rows);
    for (int copy = 1; copy < FILES; copy++) {
      Files.copy(directory.resolve("0.parquet"), directory.resolve(copy + ".parquet"));
    }
    DataStore store = Stores.open(directory);
    InMemory memory = new InMemory(store);
    Query deepPage = sorted();
    deepPage.setStartIndex(55_000);
    deepPage.setMaxFeatures(100);
    assertThat(memory.check(deepPage)).isEqualTo(100);
    long expected = 0;
    for (SimpleFeature feature : memory.answer(sorted())) {
      expected = fold(expected, feature);
    }
    store.dispose();

    Path output = temporary.resolve("output.txt");
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx40m",
                "-XX:TieredStopAtLevel=1",
                "-Duser.timezone=" + TimeZone.getDefault().getID(),
                "-cp",
                System.getProperty("java.class.path"),
                LargeSortTest.class.getName(),
                directory.toString())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(child.waitFor(2, TimeUnit.MINUTES)).isTrue();
      assertThat(Files.readAllLines(output)).contains("digest " + expected);
    } finally {
      child.destroyForcibly();
    }
  }

  /** Prints a digest of the whole sorted layer. */
  public static void main(String[] args) throws IOException {
    DataStore store = Stores.open(Path.of(args[0]));
    long digest = 0;
    try (var reader = store.getFeatureReader(sorted(), Transaction.AUTO_COMMIT)) {
      while (reader.hasNext()) {
        digest = fold(digest, reader.next());
      }
    }
    System.out.println("digest " + digest);
    store.dispose();
  }

  private static Query sorted() {
    Query query = new Query("rows");
    query.setSortBy(
        FILTERS.sort("name", SortOrder.DESCENDING), FILTERS.sort("real", SortOrder.ASCENDING));
    return query;
  }

  private static long fold(long digest, SimpleFeature feature) {
    return 31 * digest + (feature.getID() + feature.getAttributes()).hashCode();
  }
}
