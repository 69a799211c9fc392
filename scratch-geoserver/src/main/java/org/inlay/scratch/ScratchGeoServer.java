package org.inlay.scratch;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.inlay.rest.GeoServerRest;
import org.inlay.rest.RestException;
import org.jspecify.annotations.Nullable;

/**
 * A temporary copy of a GeoServer binary distribution, running on loopback with an empty data
 * directory. The original is only read. Closing it, or leaving the JVM, stops and deletes the copy.
 */
public final class ScratchGeoServer implements AutoCloseable {
  /** The administrator of a new data directory. */
  public static final String USER = "admin";

  /** That administrator's password. */
  public static final String PASSWORD = "geoserver";

  private static final Duration START_LIMIT = Duration.ofMinutes(10);
  private static final String LIB = "webapps/geoserver/WEB-INF/lib";

  /** What GeoServer's start script opens; the script itself fixes a stop port, so is not used. */
  private static final List<String> OPENED_PACKAGES =
      List.of(
          "java.base/java.lang",
          "java.base/java.lang.reflect",
          "java.base/java.text",
          "java.base/java.util",
          "java.desktop/java.awt.font",
          "java.desktop/sun.awt.image",
          "java.desktop/sun.java2d.pipe",
          "java.naming/com.sun.jndi.ldap");

  private final TemporaryDirectory temporary = new TemporaryDirectory("inlay-geoserver");
  private final Path directory = temporary.path();
  private final int port;
  private final List<String> jvmOptions;
  private final GeoServerRest rest;
  private volatile @Nullable Process process;

  private ScratchGeoServer(int port, List<String> jvmOptions) throws IOException {
    this.port = port;
    this.jvmOptions = jvmOptions;
    this.rest = new GeoServerRest(url(), USER, PASSWORD);
  }

  /** The distribution that {@code GEOSERVER_HOME} names, if it is set. */
  public static Optional<Path> home() {
    return Optional.ofNullable(System.getenv("GEOSERVER_HOME"))
        .filter(home -> !home.isBlank())
        .map(Path::of);
  }

  /** The distribution that tests use: that of {@link #home}, or else one in the user's cache. */
  public static Optional<Path> homeForTests() {
    Path cached = Path.of(System.getProperty("user.home"), ".cache/inlay/geoserver");
    return home().or(() -> Optional.of(cached).filter(Files::isDirectory));
  }

  /** The plugin jar of the checkout or command-line archive at {@code root}. */
  public static Path pluginJar(Path root) throws IOException {
    for (String folder : List.of("geoparquet-datastore/target", "plugin")) {
      if (Files.isDirectory(root.resolve(folder))) {
        try (DirectoryStream<Path> jars =
            Files.newDirectoryStream(root.resolve(folder), "inlay-geoserver-*.jar")) {
          for (Path jar : jars) {
            return jar;
          }
        }
      }
    }
    throw new IOException(root + ": the plugin jar is not built; run mvn package");
  }

  /**
   * Copies the distribution, adds the jars and returns once GeoServer's REST API answers.
   *
   * @param port 0 for any free port
   * @param jvmOptions such as {@code -Xmx2g} or {@code -Duser.timezone=America/Denver}
   */
  public static ScratchGeoServer start(
      Path home, List<Path> jars, int port, List<String> jvmOptions) throws IOException {
    if (!Files.isRegularFile(home.resolve("start.jar")) || !Files.isDirectory(home.resolve(LIB))) {
      throw new IOException(
          home + ": GEOSERVER_HOME must be GeoServer's unpacked platform-independent binary");
    }
    int freePort;
    try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      freePort = probe.getLocalPort();
    } catch (IOException e) {
      throw new IOException("port " + port + ": " + e.getMessage(), e);
    }
    ScratchGeoServer server = new ScratchGeoServer(freePort, jvmOptions);
    Runtime.getRuntime().addShutdownHook(new Thread(server::close));
    try {
      server.install(home.toRealPath(), jars);
      if (!server.launch()) {
        // Some versions load the REST access rules of a new data directory only at the next start.
        server.restart();
      }
    } catch (IOException | RuntimeException e) {
      server.close();
      throw e;
    }
    return server;
  }

  /** Such as {@code http://127.0.0.1:8080/geoserver}. */
  public URI url() {
    return URI.create("http://127.0.0.1:" + port + "/geoserver");
  }

  /** A client that is logged in as the administrator. */
  public GeoServerRest rest() {
    return rest;
  }

  /** GeoServer's data directory, against which it resolves {@code file:data/...}. */
  public Path dataDirectory() {
    return directory.resolve("data_dir");
  }

  /** The file that collects everything GeoServer prints. */
  public Path log() {
    return directory.resolve("console.log");
  }

  /** The id of GeoServer's process, for tools that measure it. */
  public long pid() {
    return Objects.requireNonNull(process).pid();
  }

  /** Stops GeoServer and starts it again on the same port and data directory. */
  public void restart() throws IOException {
    stop();
    if (!launch()) {
      throw new IOException(url() + ": GeoServer refuses REST requests from its administrator");
    }
  }

  @Override
  public synchronized void close() {
    stop();
    temporary.close();
  }

  private void install(Path home, List<Path> jars) throws IOException {
    try (Stream<Path> paths = Files.walk(home)) {
      for (Path path : (Iterable<Path>) paths.skip(1)::iterator) {
        Path relative = home.relativize(path);
        boolean installedPlugin = path.getFileName().toString().startsWith("inlay-geoserver-");
        if (!relative.startsWith("data_dir") && !installedPlugin) {
          Files.copy(path, directory.resolve(relative));
        }
      }
    }
    for (Path jar : jars) {
      Files.copy(jar, directory.resolve(LIB).resolve(jar.getFileName()));
    }
    Files.createDirectory(dataDirectory());
    Files.createDirectory(directory.resolve("scratch"));
  }

  /** Starts GeoServer and waits for it. Returns whether it lets its administrator use REST. */
  private boolean launch() throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    OPENED_PACKAGES.forEach(name -> command.add("--add-opens=" + name + "=ALL-UNNAMED"));
    command.add("-Djava.awt.headless=true");
    command.add("-Djava.io.tmpdir=" + directory.resolve("scratch"));
    command.add("-DGEOSERVER_DATA_DIR=" + dataDirectory());
    command.add("-DGEOWEBCACHE_CACHE_DIR=" + dataDirectory().resolve("gwc"));
    command.addAll(jvmOptions);
    command.addAll(
        List.of("-jar", "start.jar", "jetty.http.host=127.0.0.1", "jetty.http.port=" + port));
    Process started =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log().toFile()))
            .start();
    process = started;
    Instant deadline = Instant.now().plus(START_LIMIT);
    while (started.isAlive() && Instant.now().isBefore(deadline)) {
      try {
        rest.version();
        return true;
      } catch (RestException e) {
        if (e.status() == 403) {
          return false;
        }
        // Jetty listens only once the application has started, or has failed to.
        break;
      } catch (InterruptedIOException e) {
        throw e;
      } catch (IOException notListeningYet) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
      }
    }
    throw new IOException("GeoServer did not start: " + lastCause());
  }

  private String lastCause() throws IOException {
    List<String> lines = Files.readAllLines(log(), StandardCharsets.ISO_8859_1);
    return lines.stream()
        .filter(line -> line.contains("Exception") || line.contains("Error"))
        .filter(line -> !line.startsWith("\t"))
        .reduce((earlier, later) -> later)
        .orElse("it printed no error");
  }

  private void stop() {
    Process running = process;
    if (running == null) {
      return;
    }
    // Jetty's launcher runs the server in a second JVM when one of its modules asks for that.
    running.descendants().forEach(ProcessHandle::destroy);
    running.destroy();
    running.onExit().completeOnTimeout(running, 30, TimeUnit.SECONDS).join();
    running.destroyForcibly().onExit().join();
  }
}
