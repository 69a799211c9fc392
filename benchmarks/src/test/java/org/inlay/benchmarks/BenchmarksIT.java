package org.inlay.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.inlay.tools.geoserver.ScratchGeoServer;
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
    assertThat(run("tiles"))
        .containsPattern(ratios("Inlay", 4))
        .containsPattern(ratios("Inlay, cache off", 4));
  }

  @Test
  void queries() throws Exception {
    assertThat(run("queries")).containsPattern("\\| Inlay( \\| [0-9.,]+){9} \\|");
  }

  @Test
  void needle() throws Exception {
    assertThat(run("needle")).containsPattern("one key among 4,000 rows read [1-9]");
  }

  @Test
  void unprepared() throws Exception {
    assertThat(run("unprepared")).containsPattern(ratios("Inlay", 2));
  }

  @Test
  void maps() throws Exception {
    assumeTrue(ScratchGeoServer.home().isPresent(), "GEOSERVER_HOME is not set");
    assertThat(run("maps")).containsPattern("\\| Inlay( \\| [0-9.,]+){7} \\|");
  }

  @Test
  void prepare() throws Exception {
    assertThat(run("prepare")).containsPattern(ratios("Inlay", 1)).contains("20,000 rows");
  }

  @Test
  void bin() throws Exception {
    assumeTrue(Postgres.programs().isPresent(), "PostGIS is not installed");
    assertThat(run("bin")).containsPattern(ratios("Inlay", 1));
  }

  private static String ratios(String contender, int columns) {
    return "Fastest peer ÷ " + contender + "\\*\\*( \\| [0-9.,]+){" + columns + "} \\|";
  }

  private static String run(String suite) throws Exception {
    Path script = Programs.root().resolve("benchmarks/run");
    String output =
        Programs.run(
            Programs.command(
                script,
                suite,
                "--rows=2000",
                "--seconds=0",
                "--work",
                work,
                "-J-XX:TieredStopAtLevel=1"));
    output.lines().filter(line -> line.startsWith("Skipped")).forEach(System.err::println);
    return output;
  }
}
