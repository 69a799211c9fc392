package org.inlay.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** {@code inlay serve} in a process of its own, on loopback. */
final class PreviewProcess implements AutoCloseable {
  private final Process process;
  private final String address;

  PreviewProcess(List<Path> datasets, Settings settings) throws IOException {
    ProcessBuilder command = Programs.inlay("serve", datasets, "--port", 0);
    command.environment().put("JAVA_OPTS", String.join(" ", settings.measuredJvmOptions()));
    process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    address =
        process
            .inputReader(UTF_8)
            .lines()
            .filter(line -> line.endsWith("/wms"))
            .map(line -> line.substring(line.indexOf("http"), line.lastIndexOf('/')))
            .findFirst()
            .orElseThrow(() -> new IOException("inlay serve did not start"));
  }

  Service layer(Input input) {
    return new Service(address, "inlay:" + input);
  }

  @Override
  public void close() {
    process.destroy();
  }
}
