package org.inlay.cli.robust;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.geotools.api.data.DataStoreFinder;
import org.geotools.api.data.Query;
import org.geotools.api.filter.Filter;
import org.geotools.api.filter.FilterFactory;
import org.geotools.api.filter.sort.SortOrder;
import org.inlay.cli.Run;
import org.inlay.core.StorageException;
import org.inlay.core.write.GeometryColumn;
import org.inlay.core.write.TableWriter;
import org.inlay.core.write.ValueType;
import org.inlay.testkit.FileServer;
import org.inlay.testkit.Sql;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.locationtech.jts.geom.Geometry;

/** What is too large is refused before memory is taken, and what is merely large works. */
class LimitsTest {
  @TempDir Path temp;

  /** Reads each dataset that is named, and prints the outcome. */
  public static void main(String[] datasets) {
    for (String dataset : datasets) {
      try (Served served = new Served(Path.of(dataset), 0)) {
        System.out.println(served.read(Filter.INCLUDE).size() + " rows");
      } catch (IOException e) {
        System.out.println("refused " + e.getMessage());
      }
    }
  }

  private Path withFooter(String name, byte[] footer) throws IOException {
    ByteBuffer file = ByteBuffer.allocate(footer.length + 12).order(ByteOrder.LITTLE_ENDIAN);
    file.put("PAR1".getBytes(UTF_8)).put(footer).putInt(footer.length).put("PAR1".getBytes(UTF_8));
    return Files.write(temp.resolve(name), file.array());
  }

  @Test
  void sizesFromAFileAreCheckedFirst() throws Exception {
    byte[] structs = new byte[200_000];
    Arrays.fill(structs, (byte) 0xfc);
    Path page = Points.write(temp.resolve("page.parquet"), 1, 0, 2000);
    byte[] bytes = Files.readAllBytes(page);
    PageHeader header = Util.readPageHeader(new ByteArrayInputStream(bytes, 4, 1000));
    ByteArrayOutputStream claim = new ByteArrayOutputStream();
    Util.writePageHeader(
        header.setUncompressed_page_size(2_000_000_000).setCompressed_page_size(0).setCrc(0),
        claim);
    System.arraycopy(claim.toByteArray(), 0, bytes, 4, claim.size());
    Path json = temp.resolve("json.parquet");
    Sql.rows(
        "COPY (SELECT 1 AS n) TO ? (FORMAT parquet, KV_METADATA {geo: '"
            + "[".repeat(50_000)
            + "'})",
        json);
    String output =
        new Jvm(
                temp,
                "-Xmx48m",
                LimitsTest.class,
                // A schema of 67 million fields, and a writer's name of as many bytes.
                withFooter("list.parquet", new byte[] {0x29, -4, -1, -1, -1, 0x1f}),
                withFooter("string.parquet", new byte[] {0x68, -1, -1, -1, 0x1f}),
                withFooter("structs.parquet", structs),
                withFooter("footer.parquet", new byte[4 << 20]),
                Files.write(page, bytes),
                json)
            .run();
    assertThat(output)
        .containsPattern("list.parquet: the Parquet footer is damaged")
        .containsPattern("string.parquet: the Parquet footer is damaged")
        .containsPattern("structs.parquet: .*depth")
        .containsPattern("footer.parquet: the footer needs \\d+ bytes; the limit")
        .containsPattern("page.parquet: a page needs 2000000000 bytes; the limit")
        .containsPattern("json.parquet: .*JSON");
  }

  @Test
  void anIndexTooLargeForTheHeapIsRefusedByName() throws Exception {
    Path folder = Files.createDirectory(temp.resolve("many"));
    String entry = "{\"file\": \"a.parquet\", \"row_count\": 1, \"bbox\": [0, 0, 1, 1]}";
    Files.writeString(
        folder.resolve("_index.json"), Collections.nCopies(240_000, entry).toString());
    try (FileServer server = new FileServer(temp)) {
      assertThat(new Jvm(temp, "-Xmx48m", Opener.class, folder, server.uri("many")).run())
          .containsPattern("(?m)^/.*many/_index.json: reading it needs \\d+ MB.*-Xmx")
          .containsPattern("(?m)^http.*many/_index.json: reading it needs \\d+ MB.*-Xmx");
    }
  }

  /** Opens a folder and an address, and prints why each is refused. */
  static final class Opener {
    public static void main(String[] args) {
      for (var place : Map.of("dataset_url", args[0], "remote_uri", args[1]).entrySet()) {
        try {
          DataStoreFinder.getDataStore(Map.of("dbtype", "inlay", place.getKey(), place.getValue()))
              .getSchema("many");
        } catch (IOException e) {
          System.out.println(e.getMessage());
        }
      }
    }
  }

  @Test
  void aDeepFilterIsRefusedAndALongOneWorks() throws IOException {
    FilterFactory filters = Served.FILTERS;
    Filter chain = Filter.EXCLUDE;
    Filter deep = Filter.INCLUDE;
    for (int n = 0; n < 1000; n++) {
      Filter one = filters.equals(filters.property("n"), filters.literal(n));
      chain = filters.or(chain, one);
      deep = n % 2 == 0 ? filters.or(deep, one) : filters.and(deep, one);
    }
    Filter tooDeep = deep;
    try (Served served = new Served(Points.write(temp.resolve("a.parquet"), 1, 0, 2000), 0)) {
      assertThat(served.read(chain)).hasSize(1000);
      assertThatThrownBy(() -> served.read(tooDeep)).hasMessageContaining("deeper than 100");
    }
  }

  private Path line(String name, int vertices) throws IOException {
    ByteBuffer wkb =
        ByteBuffer.allocate(9 + 16 * vertices).put((byte) 0).putInt(2).putInt(vertices);
    for (int i = 0; i < vertices; i++) {
      wkb.putDouble(i / 65536.0).putDouble(i % 2);
    }
    Files.createDirectories(temp.resolve(name).getParent());
    try (var table =
        new TableWriter(temp.resolve(name), GeometryColumn.of("geometry", null), List.of())) {
      table.add(wkb.array());
    }
    return temp.resolve(name);
  }

  @Test
  void fiveMillionVerticesAndTwoThousandColumnsWork() throws Exception {
    Path wide = temp.resolve("wide.parquet");
    var columns =
        IntStream.range(0, 2000)
            .mapToObj(i -> new TableWriter.Column("c" + i, ValueType.INT))
            .toList();
    try (var table = new TableWriter(wide, GeometryColumn.of("geometry", null), columns)) {
      for (int row = 0; row < 3; row++) {
        table.add(
            ByteBuffer.allocate(21).putInt(1, 1).array(),
            IntStream.range(0, 2000).boxed().toArray());
      }
    }
    Run.of("partition", wide, "-o", temp.resolve("wide")).succeeded();
    assertThat(
            new Jvm(
                    temp,
                    "-Xmx512m",
                    LimitsTest.class,
                    temp.resolve("wide"),
                    line("long.parquet", 5_000_000))
                .run())
        .contains("3 rows", "1 rows");
  }

  @Test
  void manyLargePagesOrSortsAtOnceLeaveTheHeapRoom() throws Exception {
    Path line = line("lines/0.parquet", 100_000);
    for (int i = 1; i < 64; i++) {
      Files.copy(line, line.resolveSibling(i + ".parquet"));
    }
    Path points = Points.write(temp.resolve("points.parquet"), 1, 0, 16_000);
    assertThat(new Jvm(temp, "-Xmx64m", Crowd.class, line.getParent(), points).run())
        .containsPattern("\\d+ read")
        .contains("64 sorted");
  }

  /** 64 clients at once each read another large page, and then each sort a table. */
  static final class Crowd {
    public static void main(String[] args) throws Exception {
      ExecutorService clients = Executors.newFixedThreadPool(64);
      try (Served lines = new Served(Path.of(args[0]), 3600);
          Served points = new Served(Path.of(args[1]), 3600)) {
        List<Callable<String>> pages =
            IntStream.range(0, 64).<Callable<String>>mapToObj(i -> () -> read(lines, i)).toList();
        for (var requests :
            List.of(pages, Collections.<Callable<String>>nCopies(64, () -> sort(points)))) {
          Map<String, Integer> outcomes = new TreeMap<>();
          for (Future<String> outcome : clients.invokeAll(requests)) {
            outcomes.merge(outcome.get(), 1, Integer::sum);
          }
          outcomes.forEach((outcome, count) -> System.out.println(count + " " + outcome));
        }
      } finally {
        clients.shutdownNow();
      }
    }

    private static String read(Served lines, int row) throws Exception {
      Query query = lines.query(Filter.INCLUDE);
      query.setStartIndex(row);
      try (var reader = lines.reader(query)) {
        Thread.sleep(100);
        assertThat(((Geometry) reader.next().getDefaultGeometry()).getNumPoints())
            .isEqualTo(100_000);
        return "read";
      } catch (StorageException e) {
        assertThat(e).hasMessageContaining("give Java more memory");
        return "refused";
      }
    }

    private static String sort(Served points) throws IOException {
      Query query = points.query(Filter.INCLUDE);
      query.setSortBy(Served.FILTERS.sort("n", SortOrder.DESCENDING));
      try (var reader = points.reader(query)) {
        for (int n = 15_999; n >= 0; n--) {
          assertThat(reader.next().getAttribute("n")).isEqualTo(n);
        }
      }
      return "sorted";
    }
  }

  @Test
  void worksWhereTheTemporaryDirectoryIsMountedNoexec() throws Exception {
    Path file = Points.write(temp.resolve("a.parquet"), 1, 0, 2000);
    Path noexec = Files.createDirectory(temp.resolve("tmp"));
    assertThat(
            new Jvm(temp, "-Djava.io.tmpdir=" + noexec, LimitsTest.class, file)
                .withMount(noexec, "noexec")
                .run())
        .contains("Java Zstandard decoder", "2000 rows");
  }

  @Test
  void aNameThatTheLocaleCannotSpellIsExplained() throws Exception {
    assumeTrue(System.getProperty("os.name").equals("Linux"), "only Linux spells names by locale");
    Path file = Points.write(temp.resolve("names/a.parquet"), 1, 0, 10);
    String rename = "mv \"$0\" \"$0$(printf '\\303\\274').parquet\" && LC_ALL=C exec \"$@\"";
    assertThat(
            new Jvm(temp, "-Xmx96m", LimitsTest.class, file.getParent())
                .under("sh", "-c", rename, file.toString())
                .run())
        .containsPattern("a.parquet.*LC_ALL=C.UTF-8");
  }
}
