package org.inlay.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.geotools.api.data.DataStore;
import org.inlay.scratch.ScratchGeoServer;
import org.junit.jupiter.api.Test;

/** The ways to get Inlay, each tried outside the checkout. */
class InstallIT {
  private static final Map<String, String> NO_GEOSERVER = Map.of("GEOSERVER_HOME", "");

  @Test
  void thePluginZipUnpacksFlatIntoGeoServersLibraries() throws Exception {
    try (ZipFile zip = new ZipFile(Archive.zip("geoserver-plugin").toFile())) {
      assertThat(zip.stream().map(ZipEntry::getName))
          .containsExactlyInAnyOrder(
              "inlay-geoserver-" + Archive.VERSION + ".jar",
              "inlay-LICENSE.txt",
              "inlay-NOTICE.txt");
    }
  }

  @Test
  void theArchiveRunsTheDemo() throws Exception {
    assertThat(Archive.home().resolve("bin/inlay.cmd")).content().contains("\r\n");
    assertThat(Archive.home().resolve("THIRD-PARTY.txt"))
        .content()
        .contains("picocli", "geotools-wrapper");
    try (Program demo = Archive.inlay(NO_GEOSERVER, "demo", "--port=0")) {
      assertDrawsTheSample(demo);
    }
  }

  @Test
  void theClassArchiveIsKeptOutsideTheInstallationAndOnlyUsedWhileItFits() throws Exception {
    Path java = Path.of(System.getProperty("java.home"));
    sourceOfClasses(java);
    assertThat(sourceOfClasses(java)).isEqualTo("shared objects file");
    try (Stream<Path> installed = Files.walk(Archive.home())) {
      assertThat(installed).noneMatch(file -> file.toString().contains(".jsa"));
    }

    Path otherJava = Files.createDirectories(Datasets.path("other java/bin")).resolve("java");
    Files.writeString(otherJava, "#!/bin/sh\nexec '" + java.resolve("bin/java") + "' \"$@\"\n");
    assertThat(otherJava.toFile().setExecutable(true)).isTrue();
    assertThat(sourceOfClasses(Datasets.path("other java"))).isEqualTo("jrt:/java.desktop");

    Path jar = Archive.home().resolve("lib/cli-" + Archive.VERSION + ".jar");
    FileTime built = Files.getLastModifiedTime(jar);
    Files.setLastModifiedTime(jar, FileTime.fromMillis(0));
    try {
      assertThat(sourceOfClasses(java)).isEqualTo("jrt:/java.desktop");
    } finally {
      Files.setLastModifiedTime(jar, built);
    }
  }

  /**
   * Runs a query in a JVM that refuses to start with an archive that does not fit. The class is one
   * of Java's own, as Java 17 archives none from a path with a space.
   */
  private static String sourceOfClasses(Path java) throws Exception {
    Map<String, String> environment =
        Map.of("JAVA_HOME", java.toString(), "JAVA_OPTS", "-Xshare:on -Xlog:class+load");
    Path places = Archive.home().resolve("test-data/places.parquet");
    String output = Archive.inlay(environment, "query", places, "--bbox=2,48,2.1,48.5").output();
    return output.split("java.awt.RenderingHints source: ", 2)[1].lines().findFirst().orElseThrow();
  }

  @Test
  void theDemoRunsInACopyOfGeoServer() throws Exception {
    assumeTrue(ScratchGeoServer.homeForTests().isPresent(), "skipped: GEOSERVER_HOME is not set");
    String home = ScratchGeoServer.homeForTests().orElseThrow().toString();
    try (Program demo = Archive.inlay(Map.of("GEOSERVER_HOME", home), "demo", "--port=0")) {
      assertDrawsTheSample(demo);
      assertThat(Answer.get(URI.create(demo.await("Map +(\\S+)\n"))).text()).contains("OpenLayers");
    }
  }

  @Test
  void serveNamesWhatItCannotOpen() throws Exception {
    Files.createDirectory(Datasets.path("empty"));
    Files.writeString(Datasets.path("text.parquet"), "name,x,y\nLyon,4.8,45.7\n");
    for (String name : new String[] {"missing", "empty", "text.parquet"}) {
      assertThat(Archive.inlay(Map.of(), "serve", name, "--port=0").error())
          .hasLineCount(1)
          .contains(Datasets.path(name).toString());
    }
  }

  /** Tests the last commit, not the working tree. */
  @Test
  void aFreshCloneRunsTheDemoAndServesAsALibrary() throws Exception {
    assumeTrue(Files.exists(Datasets.ROOT.resolve(".git")), "skipped: this is not a git checkout");
    Path projects = Files.createDirectory(Datasets.path("projects"));
    Program.run(
        Program.find("git"), "clone", "-q", Datasets.ROOT.toUri(), projects.resolve("inlay"));
    try (Program demo =
        new Program(NO_GEOSERVER, projects.resolve("inlay/inlay"), "demo", "--port=0")) {
      assertDrawsTheSample(demo);
    }

    // One reactor holds both projects, so that nothing is installed in the user's Maven repository.
    Path example = Path.of(InstallIT.class.getResource("consumer").toURI());
    Program.run("cp", "-R", example + "/.", projects);
    Program.run(
        Program.find("mvn"),
        "-B",
        "-q",
        "-f",
        projects,
        "-Dquick",
        "-Dinlay.version=" + Archive.VERSION,
        "-pl",
        "app",
        "-am",
        "compile");
    String libraries = Files.readString(projects.resolve("app/target/libraries.txt"));
    assertThat(libraries).contains("geoparquet-core").doesNotContain("geotools", "hadoop");

    // GeoServer's libraries are the official GeoTools artifacts, which Maven Central does not have.
    String geotools =
        ScratchGeoServer.homeForTests()
            .map(home -> home.resolve("webapps/geoserver/WEB-INF/lib") + "/*")
            .orElse(
                Path.of(DataStore.class.getProtectionDomain().getCodeSource().getLocation().toURI())
                    .toString());
    String count =
        Program.run(
            Path.of(System.getProperty("java.home"), "bin/java"),
            "-cp",
            libraries + File.pathSeparator + geotools,
            projects.resolve("app/CountPlaces.java"),
            Datasets.path("places"));
    assertThat(count)
        .endsWith(Datasets.placeNames("country = 'IS'").size() + System.lineSeparator());
  }

  private static void assertDrawsTheSample(Program demo) throws Exception {
    URI wms = URI.create(demo.await("WMS +(http://127\\.0\\.0\\.1:\\S+)\n"));
    Answer iceland =
        Answer.map(wms, "layers=countries,places", "srs=EPSG:4326", "bbox=-30,60,-10,70");
    assertThat(iceland.painted(115, 100)).isTrue();
    assertThat(iceland.painted(50, 180)).isFalse();
  }
}
