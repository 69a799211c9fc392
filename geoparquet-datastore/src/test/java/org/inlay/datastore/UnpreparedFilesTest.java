package org.inlay.datastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.inlay.datastore.OpenStores.box;
import static org.inlay.datastore.OpenStores.where;
import static org.inlay.testkit.ExampleFile.point;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.geotools.api.data.Query;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.filter.Filter;
import org.inlay.core.scan.Plan;
import org.inlay.datastore.OpenStores.View;
import org.inlay.testkit.ExampleFile;
import org.inlay.testkit.Sql;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Envelope;

/** Files with no covering, statistics or page index: what is learned of them, and what is saved. */
class UnpreparedFilesTest {
  private static final int ROWS = 20_000;
  private static final Filter WINDOW = box(30, 0, 30.02, 1);

  @RegisterExtension final OpenStores stores = new OpenStores();
  @TempDir Path folder;

  /** One row group of 20 pages, along the x axis. */
  private Path writeInOrder(String name, double west) throws IOException {
    return ExampleFile.wkb("'bbox':[-180,-90,180,90]", "'geometry_types':[]")
        .options(writer -> writer.withPageRowCountLimit(1000).withDictionaryEncoding(false))
        .write(
            folder.resolve(name),
            ROWS,
            (g, row) -> g.append("id", row).append("geometry", point(west + row / 400d, 0.5)));
  }

  @Test
  void theFirstSearchLearnsTheBoxesOfPages() throws Exception {
    View layer = stores.open(writeInOrder("a.parquet", 0));
    assertThat(layer.plan(WINDOW).pages().read()).isEqualTo(20);
    Plan warm = layer.plan(box(10.1, 0, 10.2, 1));
    assertThat(warm.pages().read()).isOne();
    assertThat(warm.rows().read()).isEqualTo(41);
  }

  @Test
  void afterIndexingARestartReadsOnlyThePagesThatItReturns() throws Exception {
    Path file = writeInOrder("a.parquet", 0);
    writeInOrder("b.parquet", 100);
    Stores.index(folder);
    View layer = stores.open(folder);
    Plan cold = layer.plan(WINDOW);
    assertThat(cold.filesRead()).containsExactly("a.parquet");
    assertThat(cold.pages().read()).isOne();
    assertThat(cold.bytesRead()).isLessThan(Files.size(file) / 4);
    assertThat(layer.fileBounds())
        .containsEntry("b.parquet", new Envelope(100, 149.9975, 0.5, 0.5));
    assertThat(layer.bounds()).isEqualTo(new Envelope(0, 149.9975, 0.5, 0.5));
  }

  @Test
  void anIndexSparesTheFilesThatARequestDoesNotHit() throws Exception {
    writeInOrder("a.parquet", 0);
    Path far = writeInOrder("b.parquet", 100);
    Stores.index(folder);
    FileTime modified = Files.getLastModifiedTime(far);
    Files.setLastModifiedTime(Files.write(far, new byte[(int) Files.size(far)]), modified);
    View layer = stores.open(folder);
    assertThat(layer.ids(WINDOW)).hasSize(9);
    assertThat(Stores.layer(layer.store()).getCount(Query.ALL)).isEqualTo(2 * ROWS);
    assertThat(stores.log()).noneMatch(line -> line.contains("b.parquet"));
    assertThatIOException()
        .isThrownBy(() -> layer.ids(box(101, 0, 102, 1)))
        .withMessageContaining("b.parquet");
  }

  @ParameterizedTest
  @ValueSource(strings = {"deleted", "cut short", "scrambled"})
  void lostSidecarsChangeNoResult(String harm) throws Exception {
    Sql.write(
        folder.resolve("a.parquet"),
        "FROM '" + writeInOrder("_source.parquet", 0) + "'",
        "ROW_GROUP_SIZE 4096");
    Stores.index(folder);
    List<SimpleFeature> expected = Stores.read(stores.open(folder).store(), WINDOW);
    try (Stream<Path> sidecars = Files.list(folder.resolve("_inlay"))) {
      for (Path sidecar : sidecars.toList()) {
        byte[] bytes = Files.readAllBytes(sidecar);
        for (int at = 0; at < bytes.length * 0.9; at += 16) {
          bytes[at]++;
        }
        switch (harm) {
          case "deleted" -> Files.delete(sidecar);
          case "cut short" -> Files.write(sidecar, Arrays.copyOf(bytes, 10));
          default -> Files.write(sidecar, bytes);
        }
      }
    }
    assertThat(Stores.read(stores.open(folder).store(), WINDOW)).hasSize(9).isEqualTo(expected);
  }

  @Test
  void aRowKeepsItsIdUnderEveryFilterWithoutAnIdColumn() throws Exception {
    Sql.write(
        folder.resolve("a.parquet"),
        "SELECT 'k' || i AS code, ('POINT(' || i || ' 0)')::GEOMETRY geometry FROM range(5000) t(i)",
        "ROW_GROUP_SIZE 2048");
    InlayDataStore store = stores.open(folder).store();
    SimpleFeature row = Stores.read(store, Filter.INCLUDE).get(4500);
    assertThat(Stores.read(store, box(4500, 0, 4500, 0))).containsExactly(row);
    assertThat(Stores.read(store, where("IN ('" + row.getID() + "')"))).containsExactly(row);
    View keyed = stores.open(folder.resolve("a.parquet"), "id_column", "code");
    assertThat(keyed.values("code", where("IN ('a.k4500')"))).containsExactly("k4500");
  }

  @Test
  void aLayoutThatPrunesBadlyIsLoggedOnceWithTheFix() throws Exception {
    Path file =
        Sql.write(
            folder.resolve("a.parquet"),
            "SELECT ('POINT(' || i * 7919 % 1000 || ' 0)')::GEOMETRY geometry FROM range(250000) t(i)");
    View layer = stores.open(file);
    layer.plan(box(1, 0, 1, 0));
    layer.plan(box(2, 0, 2, 0));
    assertThat(stores.log())
        .filteredOn(line -> line.contains("inlay partition"))
        .singleElement()
        .asString()
        .contains("a.parquet");
  }
}
