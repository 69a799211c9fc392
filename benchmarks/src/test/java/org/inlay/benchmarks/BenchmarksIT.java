package org.inlay.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.inlay.scratch.ScratchGeoServer;
import org.inlay.testkit.Postgres;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the suites on a tiny dataset. A run fails if any two contenders' answers differ. */
class BenchmarksIT {
  @TempDir static Path work;

  @BeforeAll
  static void letPostgresIn() throws Exception {
    Files.setPosixFilePermissions(work, PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  @Test
  void tiles() throws Exception {
    Path chart = work.resolve("chart.svg");
    assertThat(run("tiles", "--inputs=nested", "--chart=" + chart))
        .containsPattern(ratios("nested z16"))
        .contains("8 clients", "First tile", "DuckDB ÷ Inlay");
    assertThat(chart).content(UTF_8).contains("Tile, against DuckDB", "<circle");
  }

  @Test
  void growth() throws Exception {
    assertThat(run("growth")).containsPattern(ratios("Heap retained after all tiles"));
  }

  @Test
  void scale() throws Exception {
    assumeTrue(ScratchGeoServer.homeForTests().isPresent(), "GEOSERVER_HOME is not set");
    assertThat(run("scale", "--cases=z14|: z0$"))
        .contains("Of the 200,000 rows")
        .containsPattern(ratios("z14"))
        .containsPattern(ratios("z0"));
  }

  @Test
  void queries() throws Exception {
    assertThat(run("queries")).containsPattern(ratios("Group-by"));
  }

  @Test
  void needle() throws Exception {
    assertThat(run("needle")).containsPattern("one key among 4,000 rows read [1-9]");
  }

  @Test
  void unprepared() throws Exception {
    assertThat(run("unprepared")).containsPattern(ratios("DuckDB's, unsorted"));
  }

  @Test
  void servers() throws Exception {
    assumeTrue(ScratchGeoServer.homeForTests().isPresent(), "GEOSERVER_HOME is not set");
    assertThat(run("servers", "--inputs=rivers"))
        .contains("| GetMap", "| GetFeature as GML", "preview server", "| rivers z14 |");
  }

  @Test
  void command() throws Exception {
    assumeTrue(Programs.onPath("ogr2ogr").isPresent(), "GDAL is not installed");
    assertThat(run("command", "--inputs=rivers")).containsPattern(ratios("rivers z10"));
  }

  @Test
  void prepare() throws Exception {
    assertThat(run("prepare", "--inputs=buildings,files"))
        .containsPattern(ratios("files"))
        .contains("| 20,000 |");
  }

  @Test
  void updates() throws Exception {
    assertThat(run("updates", "--cases=district|z16"))
        .containsPattern(ratios("in one district"))
        .containsPattern(ratios("z16"));
  }

  @Test
  void bin() throws Exception {
    assumeTrue(Postgres.programs().isPresent(), "PostGIS is not installed");
    assertThat(run("bin")).containsPattern(ratios("Count"));
  }

  @Test
  void postgis() throws Exception {
    assumeTrue(Postgres.programs().isPresent(), "PostGIS is not installed");
    assumeTrue(Programs.onPath("ogr2ogr").isPresent(), "GDAL is not installed");
    assertThat(run("postgis", "--inputs=buildings")).containsPattern(ratios("buildings"));
  }

  private static String ratios(String row) {
    return "\\| " + row + " \\|.*\\*\\*[0-9.,]+\\*\\*";
  }

  private static String run(String... arguments) throws Exception {
    String output =
        Programs.run(
            Programs.command(
                Programs.root().resolve("benchmarks/run"),
                List.of(arguments),
                List.of("--rows=2000", "--seconds=0", "--work", work),
                List.of("-J-XX:TieredStopAtLevel=1", "-J-XX:-AlwaysPreTouch")));
    output.lines().filter(line -> line.startsWith("Skipped")).forEach(System.err::println);
    return output;
  }
}
