package org.inlay.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Runs the packaged jar through Spark's own launcher, with two executors in their own JVMs. */
final class Submission {
  private static final Path TARGET = Path.of("target").toAbsolutePath();

  private Submission() {}

  /** Returns what the driver printed. */
  static String run(Path scratch, List<String> sparkOptions, Object... args) throws Exception {
    Path folder = Files.createTempDirectory(scratch, "spark");
    Path helpers = folder.resolve("helpers.jar");
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(
            System.out,
            System.err,
            "cf",
            helpers.toString(),
            "-C",
            TARGET.resolve("test-classes").toString(),
            ".");
    Path home = Files.createDirectory(folder.resolve("home"));
    Files.createSymbolicLink(home.resolve("jars"), TARGET.resolve("spark/jars"));
    Files.createFile(home.resolve("RELEASE"));
    Files.writeString(
        Files.createDirectory(home.resolve("conf")).resolve("spark-defaults.conf"),
        """
        spark.master local-cluster[2,1,1024]
        spark.ui.enabled false
        spark.master.rest.enabled false
        spark.driver.host 127.0.0.1
        spark.driver.bindAddress 127.0.0.1
        spark.executor.extraJavaOptions -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Daws.disableEc2Metadata=true
        spark.log.level WARN
        spark.locality.wait 0
        spark.speculation true
        spark.speculation.quantile 0.5
        spark.speculation.efficiency.enabled false
        spark.inlay.taskBytes 600k
        spark.plugins org.inlay.spark.Faults
        """);

    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx1g",
                "-Daws.disableEc2Metadata=true",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                home.resolve("jars") + File.separator + "*"));
    for (String opened :
        List.of("java.lang", "java.lang.invoke", "java.nio", "java.util", "sun.nio.ch")) {
      command.add("--add-opens=java.base/" + opened + "=ALL-UNNAMED");
    }
    command.addAll(List.of("org.apache.spark.deploy.SparkSubmit", "--jars", helpers.toString()));
    command.addAll(sparkOptions);
    command.add(
        TARGET.resolve("inlay-spark-" + System.getProperty("inlay.version") + ".jar").toString());
    Stream.of(args).map(Object::toString).forEach(command::add);

    Path log = folder.resolve("log");
    ProcessBuilder launcher =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    launcher
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME",
                home.toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_IP",
                "127.0.0.1",
                "SPARK_LOCAL_HOSTNAME",
                "127.0.0.1"));
    Process driver = launcher.start();
    if (!driver.waitFor(7, TimeUnit.MINUTES)) {
      driver.descendants().forEach(ProcessHandle::destroyForcibly);
      driver.destroyForcibly();
    }
    int exitCode = driver.waitFor();
    String printed = Files.readString(log);
    assertThat(exitCode).as(printed).isZero();
    return printed;
  }
}
