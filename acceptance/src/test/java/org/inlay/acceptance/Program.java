package org.inlay.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Another program, run outside the checkout. Closing it stops it. */
final class Program implements AutoCloseable {
  private static final int LIMIT_SECONDS = 600;

  private final Path out = Files.createTempFile(Datasets.DIRECTORY, "out", ".txt");
  private final Path err = Files.createTempFile(Datasets.DIRECTORY, "err", ".txt");
  private final Process process;

  Program(Map<String, String> environment, Object... command) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(Stream.of(command).map(Object::toString).toList())
            .directory(Datasets.DIRECTORY.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().keySet().removeAll(List.of("GEOSERVER_USER", "GEOSERVER_PASSWORD"));
    builder.environment().putAll(environment);
    process = builder.start();
    process.getOutputStream().close();
  }

  /** The standard output of a program that has to succeed. */
  static String run(Object... command) throws Exception {
    return new Program(Map.of(), command).output();
  }

  /** Skips the calling test where a program is not installed. */
  static Path find(String name) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(directory -> Path.of(directory, name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseGet(() -> abort("skipped: " + name + " is not installed"));
  }

  String output() throws Exception {
    assertThat(status()).as(Files.readString(err) + Files.readString(out)).isZero();
    return Files.readString(out);
  }

  /** The standard error of a program that has to fail. */
  String error() throws Exception {
    assertThat(status()).as(Files.readString(out)).isNotZero();
    return Files.readString(err);
  }

  /** Waits until a running program prints a match, and returns its first group. */
  String await(String pattern) throws Exception {
    for (int tenths = 0; tenths < LIMIT_SECONDS * 10; tenths++) {
      Matcher match = Pattern.compile(pattern).matcher(Files.readString(out));
      if (match.find()) {
        return match.group(1);
      }
      if (process.waitFor(100, TimeUnit.MILLISECONDS)) {
        break;
      }
    }
    throw new AssertionError(
        "no " + pattern + " in " + Files.readString(out) + Files.readString(err));
  }

  int status() throws InterruptedException {
    if (!process.waitFor(LIMIT_SECONDS, TimeUnit.SECONDS)) {
      process.destroyForcibly();
      throw new AssertionError(process.info() + " did not end");
    }
    return process.exitValue();
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
