package org.inlay.acceptance;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dependencies run one way, in all the code that is shipped. */
class LayeringTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importPaths(
              Stream.of(
                      "geoparquet-core",
                      "geoparquet-hadoop",
                      "geoparquet-datastore",
                      "preview-server",
                      "partition-tools",
                      "partition-spark")
                  .map(
                      module -> Path.of(System.getProperty("inlay.root"), module, "target/classes"))
                  .toList());

  @Test
  void eachModuleUsesOnlyThoseBelowIt() {
    var modules = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String module : List.of("core", "hadoop", "datastore", "preview", "tools", "spark")) {
      modules = modules.layer(module).definedBy("org.inlay." + module + "..");
    }
    modules
        .whereLayer("core")
        .mayNotAccessAnyLayer()
        .whereLayer("hadoop")
        .mayOnlyAccessLayers("core")
        .whereLayer("datastore")
        .mayOnlyAccessLayers("core")
        .whereLayer("preview")
        .mayOnlyAccessLayers("datastore", "core")
        .whereLayer("tools")
        .mayOnlyAccessLayers("preview", "datastore", "core")
        .ensureAllClassesAreContainedInArchitecture()
        .check(PRODUCT);
  }

  @ParameterizedTest
  @CsvSource({
    "org.geotools.., datastore preview tools spark",
    "org.apache.spark.., spark",
    "org.apache.hadoop.., hadoop spark",
    "software.amazon.., core.remote",
    "picocli.., tools.cli tools.query spark"
  })
  void aLibraryStaysWithItsUsers(String library, String users) {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            Stream.of(users.split(" "))
                .map(user -> "org.inlay." + user + "..")
                .toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(PRODUCT);
  }

  @Test
  void noPackagesDependOnEachOther() {
    slices().matching("org.inlay.(**)").should().beFreeOfCycles().check(PRODUCT);
  }
}
