package org.inlay.datastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.inlay.datastore.OpenStores.where;
import static org.inlay.testkit.ExampleFile.point;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.geotools.api.data.Query;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.filter.Filter;
import org.geotools.api.filter.sort.SortOrder;
import org.geotools.factory.CommonFactoryFinder;
import org.geotools.referencing.CRS;
import org.inlay.datastore.OpenStores.View;
import org.inlay.testkit.ExampleFile;
import org.inlay.testkit.Sql;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.MultiPolygon;

/** Folders of files: hive keys, layers, and what else lies around in them. */
class DirectoriesTest {
  @RegisterExtension final OpenStores stores = new OpenStores();
  @TempDir Path folder;

  private Path write(String name, int id) throws IOException {
    return ExampleFile.onePoint(folder.resolve(name), id);
  }

  @Test
  void hiveKeysAreTypedAttributesThatPruneFiles() throws Exception {
    Sql.write(
        folder.resolve("data"),
        """
        SELECT i::INT id, 2020 + i % 2 AS "year", DATE '2024-02-28' + (i % 3)::INT AS "day",
          ['São Paulo/SP', 'a=b 100%+', NULL, '007'][i % 4 + 1] place FROM range(12) t(i)
        """,
        "PARTITION_BY (\"year\", \"day\", place)");
    View layer = stores.open(folder.resolve("data"));
    assertThat(layer.store().getTypeNames()).containsExactly("data");
    assertThat(List.of(layer.binding("year"), layer.binding("day"), layer.binding("place")))
        .containsExactly(Integer.class, Date.class, String.class);
    assertThat(layer.values("place")).containsOnly("São Paulo/SP", "a=b 100%+", null, "007");
    List<SimpleFeature> all = Stores.read(layer.store(), Filter.INCLUDE);
    for (String ecql :
        List.of(
            "year > 2020",
            "place = 'a=b 100%+'",
            "place IS NULL",
            "place LIKE 'S%' AND year < 2021")) {
      List<SimpleFeature> matches = all.stream().filter(where(ecql)::evaluate).toList();
      assertThat(Stores.read(layer.store(), where(ecql))).as(ecql).isNotEmpty().isEqualTo(matches);
      assertThat(layer.plan(where(ecql)).filesRead()).as(ecql).hasSameSizeAs(matches);
    }
  }

  @Test
  void aKeyIsTextUnlessEveryValueSurvivesAsANumber() throws Exception {
    write("month=01/n=1/a.parquet", 1);
    write("month=12/n=3000000000/a.parquet", 2);
    write("month=__HIVE_DEFAULT_PARTITION__/a.parquet", 3);
    View layer = stores.open(folder);
    assertThat(layer.values("month")).containsExactly("01", "12", null);
    assertThat(layer.values("n")).containsExactly(1L, 3_000_000_000L, null);
  }

  @Test
  void paddedNumbersKeepTheirZerosAndCompareByValue() throws Exception {
    write("month=01/zip=01067/code=01/a.parquet", 1);
    write("month=09/zip=99084/code=1/a.parquet", 2);
    write("month=100/zip=10115/code=x/a.parquet", 3);
    write("month=11/zip=04109/code=001/a.parquet", 4);
    View layer = stores.open(folder);
    assertThat(layer.ids(where("month BETWEEN 1 AND 9"))).containsExactly(1, 2);
    assertThat(layer.plan(where("month > '9'")).filesRead()).hasSize(2);
    assertThat(layer.ids(where("month IN ('01', 11)"))).containsExactly(1, 4);
    assertThat(layer.ids(where("month = 'May' OR zip LIKE '04%'"))).containsExactly(4);
    assertThat(layer.values("zip", where("zip = '01067'"))).containsExactly("01067");
    assertThat(layer.ids(where("code = '01'"))).containsExactly(1);
    Query sorted = Stores.query(layer.store(), Filter.INCLUDE);
    sorted.setSortBy(CommonFactoryFinder.getFilterFactory().sort("month", SortOrder.DESCENDING));
    assertThat(Stores.read(layer.store(), sorted))
        .map(row -> row.getAttribute("month"))
        .containsExactly("100", "11", "09", "01");
  }

  @Test
  void timestampsAsSparkAndDuckDbWriteThemAreTimes() throws Exception {
    write("ts=2023-06-07 13%3A00%3A00/a.parquet", 1);
    write("ts=2023-06-08 01%3A00%3A00.25/a.parquet", 2);
    write("ts=2023-06-08%2001%3A00%3A00%2B05%3A30/a.parquet", 3);
    write("ts=2023-06-09%2000%3A00%3A00%2B00/a.parquet", 4);
    write("ts=2023-06-10T00%3A00%3A00Z/a.parquet", 5);
    View layer = stores.open(folder);
    assertThat(layer.values("ts", where("\"id\" = 2")))
        .containsExactly(Timestamp.from(Instant.parse("2023-06-08T01:00:00.25Z")));
    assertThat(layer.ids(where("ts > 2023-06-07T20:00:00Z"))).containsExactly(2, 4, 5);
  }

  @Test
  void aColumnOutranksAKeyOfItsName() throws Exception {
    write("id=other/a.parquet", 1);
    new ExampleFile("required int32 n;")
        .write(folder.resolve("id=2/a.parquet"), 1, (g, row) -> g.add(0, 0));
    assertThat(stores.open(folder).ids(where("\"id\" < 3"))).containsExactly(2, 1);
    Stores.index(folder);
    assertThat(stores.open(folder).ids(where("\"id\" = 1"))).containsExactly(1);
    Files.move(folder.resolve("id=2"), folder.resolve("id=two"));
    assertThatIOException()
        .isThrownBy(() -> stores.open(folder))
        .withMessageContainingAll("id=two", "rename");
  }

  @Test
  void keysComeOnlyFromBelowTheRoot() throws Exception {
    Path file = write("theme=a/type=b/a.parquet", 1);
    assertThat(stores.open(file).names()).containsExactly("id", "geometry");
    assertThat(stores.open(folder.resolve("theme=a")).names())
        .containsExactly("id", "geometry", "type");
  }

  @Test
  void layerDepthGivesALayerForEachFolderOrFile() throws Exception {
    write("theme=base/type=water/part-0.zstd.parquet", 1);
    write("theme=base/type=land/a.parquet", 2);
    write("theme=admin/type=land/a.parquet", 3);
    write("theme=admin/São Tomé.parquet", 4);
    Files.createFile(folder.resolve("theme=admin/empty.parquet"));
    InlayDataStore store = stores.open(folder, "layer_depth", 2).store();
    assertThat(store.getTypeNames())
        .containsExactlyInAnyOrder("water", "base_land", "admin_land", "São_Tomé");
    assertThat(Stores.read(store, new Query("admin_land")))
        .map(row -> row.getAttribute("id"))
        .containsExactly(3);
    assertThatIOException()
        .isThrownBy(() -> stores.open(folder, "layer_depth", 5))
        .withMessageContaining("layer_depth 5");
  }

  @Test
  void aFolderOfIndexedDatasetsHasALayerForEach() throws Exception {
    Stores.index(write("roads/a.parquet", 1).getParent());
    Stores.index(write("rivers/a.parquet", 2).getParent());
    assertThat(stores.open(folder).store().getTypeNames()).containsExactly("rivers", "roads");
  }

  @Test
  void aNewOrEmptySubfolderLeavesTheOtherLayersAlone() throws Exception {
    Stores.index(write("roads/a.parquet", 1).getParent());
    write("rivers/a.parquet", 2);
    Files.writeString(Files.createDirectories(folder.resolve("empty/too")).resolve("a.txt"), "");
    Files.writeString(Files.createDirectory(folder.resolve("notes")).resolve("README"), "To do");
    assertThat(stores.open(folder).store().getTypeNames()).containsExactly("rivers", "roads");
  }

  @Test
  void aFolderThatIsRenamedWhileServedIsSaidToBeGone() throws Exception {
    Path roads = write("roads/a.parquet", 1).getParent();
    InlayDataStore store = stores.open(roads, "refresh_seconds", 0).store();
    Files.move(roads, folder.resolve("streets"));
    assertThatIOException()
        .isThrownBy(() -> store.getFeatureSource("roads"))
        .withMessageStartingWith(roads + ": no such directory");
  }

  @Test
  void anIndexInOnePartitionDoesNotSplitADataset() throws Exception {
    Stores.index(write("year=1/a.parquet", 1).getParent());
    write("year=2/a.parquet", 2);
    write("year=3/a.parquet", 3);
    assertThat(stores.open(folder).values("id")).containsExactly(1, 2, 3);
  }

  @Test
  void unrelatedFilesAreMergedOnlyOnRequest() throws Exception {
    String point = "SELECT 'POINT (1 2)'::GEOMETRY AS geometry, 'a' AS name, ";
    Sql.write(folder.resolve("roads.parquet"), point + "2 AS lanes");
    Sql.write(folder.resolve("rivers.parquet"), point + "3 AS width");
    assertThatIOException()
        .isThrownBy(() -> stores.open(folder))
        .withMessageContaining("rivers.parquet and roads.parquet")
        .withMessageContaining("set layer_depth (--layer-depth) to 1");
    assertThat(stores.open(folder, "layer_depth", 1).store().getTypeNames()).hasSize(2);
    assertThat(stores.open(folder, "layer_depth", 0).values("lanes")).containsExactly(null, 2);

    Files.move(folder.resolve("roads.parquet"), folder.resolve("rivers-2.parquet"));
    assertThat(stores.open(folder).names()).contains("lanes", "width");
  }

  @Test
  void theIndexStandsForItsFolderAndANumberForAnEpsgCode() throws Exception {
    Stores.index(write("roads/a.parquet", 1).getParent());
    InlayDataStore store = stores.open(folder.resolve("roads/_index.json"), "crs", "3857").store();
    assertThat(CRS.toSRS(store.getSchema("roads").getCoordinateReferenceSystem()))
        .isEqualTo("EPSG:3857");
  }

  @Test
  void polygonsAmongMultiPolygonsAreGivenAsMultiPolygons() throws Exception {
    Sql.write(
        folder.resolve("a.parquet"),
        "SELECT unnest(['POLYGON ((0 0, 1 0, 0 1, 0 0))', 'MULTIPOLYGON (((0 0, 1 0, 0 1, 0 0)))'])::GEOMETRY AS geometry");
    View layer = stores.open(folder);
    assertThat(layer.binding("geometry")).isEqualTo(MultiPolygon.class);
    assertThat(layer.values("geometry")).hasSize(2).hasOnlyElementsOfType(MultiPolygon.class);
  }

  @Test
  void markersAndStrayFilesAreSkippedAndFilesWithoutAnExtensionAreRead() throws Exception {
    write("a b/ü #1 50%.PARQUET", 1);
    write("b/000000_0", 2);
    write("_temporary/0/a.parquet", 90);
    write("_metadata", 91);
    write("_common_metadata", 92);
    for (String name :
        List.of(".a.parquet.crc", "._a.parquet", "README", "notes.txt", "a.parquet.crc")) {
      Files.writeString(folder.resolve(name), "something else");
    }
    for (String name : List.of("_SUCCESS", "b_$folder$", "b/000001_0")) {
      Files.setLastModifiedTime(Files.createFile(folder.resolve(name)), FileTime.fromMillis(0));
    }
    assertThat(stores.open(folder).ids(Filter.INCLUDE)).containsExactly(1, 2);
    Stores.index(folder);
    View indexed = stores.open(folder);
    assertThat(indexed.ids(Filter.INCLUDE)).containsExactly(1, 2);
    assertThat(indexed.bounds()).isEqualTo(new Envelope(1, 2, 1, 2));
  }

  @Test
  void filesWithoutRowsChangeNeitherTheBoundsNorTheSchema() throws Exception {
    ExampleFile.wkb("'bbox':[NaN,NaN,NaN,NaN]", "'crs':null").write(folder.resolve("a.parquet"));
    ExampleFile.wkb("'bbox':[0,0,0,0]").write(folder.resolve("b.parquet"));
    write("c.parquet", 5);
    assertThat(stores.open(folder).bounds()).isEqualTo(new Envelope(5, 5, 5, 5));
    assertThat(stores.open(folder.resolve("a.parquet")).ids(Filter.INCLUDE)).isEmpty();
  }

  @Test
  void whatIsNoDatasetIsRefusedByName() throws Exception {
    assertThatIOException()
        .isThrownBy(() -> stores.open(folder.resolve("gone")))
        .withMessageContaining("gone: no such file");
    assertThatIOException()
        .isThrownBy(() -> stores.open(folder))
        .withMessageContainingAll(folder.toString(), "no Parquet files");
    Path text =
        Files.writeString(folder.resolve("a.parquet"), "id,name\n1,this is a table of text\n");
    assertThatIOException()
        .isThrownBy(() -> stores.open(folder))
        .withMessageContaining("a.parquet: not a Parquet file");
    Files.write(text, Arrays.copyOf(Files.readAllBytes(write("a.parquet", 1)), 100));
    assertThatIOException()
        .isThrownBy(() -> stores.open(text))
        .withMessageContainingAll("a.parquet", "cut short");
  }
}
