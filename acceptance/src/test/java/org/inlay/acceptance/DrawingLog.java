package org.inlay.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads from the shared GeoServer's debug log which path drew a map's layers. */
final class DrawingLog {
  private static boolean enabled;

  private DrawingLog() {}

  /** An answer, with what the log said of the paths while it was made. */
  record Drawn(Answer answer, String paths) {}

  static Drawn of(Callable<Answer> request) throws Exception {
    enable();
    try (var log = new RandomAccessFile(Server.geoserver().log().toFile(), "r")) {
      log.seek(log.length());
      Answer answer = request.call();
      byte[] added = new byte[(int) (log.length() - log.getFilePointer())];
      log.readFully(added);
      Stream<String> lines = new String(added, UTF_8).lines();
      return new Drawn(
          answer,
          lines.filter(line -> line.contains(" is drawn by ")).collect(Collectors.joining("\n")));
    }
  }

  static void enable() throws IOException {
    if (enabled) {
      return;
    }
    Path logs = Files.createDirectories(Server.geoserver().dataDirectory().resolve("logs"));
    Files.writeString(
        logs.resolve("INLAY_LOGGING.xml"),
        """
        <Configuration name="INLAY_LOGGING">
          <Appenders><Console name="stdout"><PatternLayout pattern="%level %msg%n"/></Console></Appenders>
          <Loggers>
            <Logger name="org.inlay.geoserver.map" level="debug"/>
            <Logger name="org.inlay" level="info"/>
            <Root level="warn"><AppenderRef ref="stdout"/></Root>
          </Loggers>
        </Configuration>""");
    useProfile("INLAY_LOGGING");
    enabled = true;
  }

  /** Logs as a new GeoServer does, until the next map is watched. */
  static void useDefaultProfile() throws IOException {
    useProfile("DEFAULT_LOGGING");
    enabled = false;
  }

  private static void useProfile(String name) throws IOException {
    Server.geoserver()
        .rest()
        .client()
        .send(
            "PUT",
            "rest/logging",
            "application/json",
            """
            {"logging": {"level": "%s", "location": "logs/geoserver.log", "stdOutLogging": true}}"""
                .formatted(name));
  }
}
