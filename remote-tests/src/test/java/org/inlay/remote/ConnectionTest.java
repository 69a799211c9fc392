package org.inlay.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.inlay.remote.Samples.TILE;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.inlay.core.dataset.Dataset;
import org.inlay.core.dataset.DatasetLocation;
import org.inlay.core.remote.RemoteStorages;
import org.inlay.core.remote.RemoteUri;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.IoThreads;
import org.inlay.core.storage.RemoteStorage;
import org.inlay.datastore.RequestScope;
import org.inlay.testkit.FileServer;
import org.inlay.testkit.S3Server;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What goes over a connection, how long it may be held, and what is left behind. */
class ConnectionTest {
  private static final String DEADLINE = "inlay.remote.deadline.millis";
  private static final String ALLOW = "inlay.remote.allow";
  private static final String NAME = "part-00000.parquet";
  private static final String FILE = "points/" + NAME;

  private FileServer server;

  @BeforeEach
  void start() throws IOException {
    server = new FileServer(Samples.ROOT);
  }

  @AfterEach
  void stop() {
    server.close();
    List.of(DEADLINE, ALLOW).forEach(System::clearProperty);
  }

  private RemoteStorage storage(String scheme) throws IOException {
    return RemoteStorages.folder(
        RemoteUri.parse(scheme.equals("http") ? server.uri("points") : "s3://points"),
        Map.of("s3_endpoint", server.uri(""), "s3_path_style", true));
  }

  private Layer withToken() throws IOException {
    return Layer.at(
        "s3://" + FILE,
        "s3_endpoint=" + server.uri(""),
        "s3_path_style=true",
        "s3_access_key=ann",
        "s3_secret_key=hush",
        "s3_session_token=hush-token");
  }

  /** Sends a byte every 20 ms, so that it is never silent for long. */
  private static boolean trickle(HttpExchange exchange) throws IOException, InterruptedException {
    return trickle(exchange, "<ListBucketResult>");
  }

  private static boolean trickle(HttpExchange exchange, String start)
      throws IOException, InterruptedException {
    exchange.sendResponseHeaders(200, 0);
    exchange.getResponseBody().write(start.getBytes(UTF_8));
    for (int sent = 0; sent < 3000; sent++) {
      exchange.getResponseBody().write(' ');
      exchange.getResponseBody().flush();
      Thread.sleep(20);
    }
    return true;
  }

  @ParameterizedTest
  @ValueSource(strings = {"http", "s3"})
  @Timeout(30)
  void aServerThatTricklesIsGivenUpAtTheDeadline(String scheme) throws IOException {
    try (RemoteStorage storage = storage(scheme)) {
      FileInfo file = storage.stat(NAME);
      System.setProperty(DEADLINE, "400");
      server.inject(ConnectionTest::trickle);
      assertThatThrownBy(() -> storage.fetch(file, 0, 100_000))
          .hasMessageContainingAll(NAME, DEADLINE);
      assertThatThrownBy(() -> storage.readIfChanged("_index.json", null, new IoCounters()))
          .hasMessageContaining(DEADLINE);
      if (storage.canList()) {
        assertThatThrownBy(() -> storage.list("")).hasMessageContaining(DEADLINE);
      }
      assertThat(Thread.currentThread().isInterrupted()).isFalse();
      System.clearProperty(DEADLINE);
      server.inject(exchange -> false);
      assertThat(storage.fetch(file, 0, 4).bytes()).asString(UTF_8).isEqualTo("PAR1");
    }
  }

  @Test
  @Timeout(30)
  void aHadoopServerThatTricklesIsGivenUpAtTheDeadline() throws IOException {
    RemoteUri root = RemoteUri.parse(server.uri("points").replace("http:", "webhdfs:"));
    try (RemoteStorage storage = RemoteStorages.folder(root, Map.of())) {
      System.setProperty(DEADLINE, "400");
      server.inject(
          exchange -> {
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            return trickle(exchange, "{");
          });
      assertThatThrownBy(() -> storage.stat(NAME)).hasMessageContainingAll(NAME, DEADLINE);
      assertThatThrownBy(() -> storage.list("")).hasMessageContaining(DEADLINE);
    }
  }

  @Test
  @Timeout(30)
  void theDeadlineCoversTheWaitForAWorker() throws IOException {
    try (RemoteStorage storage = storage("http")) {
      FileInfo file = storage.stat(NAME);
      server.inject(
          exchange ->
              exchange.getRequestHeaders().getFirst("Range").endsWith("-99999")
                  && trickle(exchange));
      System.setProperty(DEADLINE, "300");
      for (int i = 0; i < 96; i++) {
        var unused = IoThreads.start(storage.workers(), () -> storage.fetch(file, 0, 100_000));
      }
      assertThatThrownBy(() -> storage.read(file, 0, 4, new IoCounters()))
          .hasMessageContaining(DEADLINE);
    }
  }

  @Test
  @Timeout(30)
  void requestsThatWaitForOneListingShareItsFailure() throws IOException {
    System.setProperty(DEADLINE, "1000");
    AtomicInteger requests = new AtomicInteger();
    server.inject(exchange -> requests.incrementAndGet() > 0 && trickle(exchange));
    try (Dataset dataset =
        new Dataset(
            DatasetLocation.remote(server.uri("points"), Map.of()), Dataset.Options.defaults())) {
      assertThat(IoThreads.map(List.of(1, 2, 3, 4, 5), i -> catchThrowable(dataset::snapshot)))
          .allSatisfy(fault -> assertThat(fault).hasMessageContaining(DEADLINE));
      assertThat(requests).hasValue(1);
      server.inject(exchange -> false);
      assertThat(dataset.snapshot().files()).hasSize(4);
    }
  }

  /** A scope that has outlasted a failure stands for a request that GeoServer kept waiting. */
  @Test
  void aRequestThatHasWaitedThroughAnOutageDoesNotTryInItsTurn() throws IOException {
    try (Layer open = Layer.at(server.uri("points"), "refresh_seconds=0")) {
      List<ThrowingCallable> uses =
          List.of(() -> Layer.at(server.uri("points")).close(), () -> open.count("INCLUDE"));
      for (ThrowingCallable use : uses) {
        open.count("INCLUDE");
        System.setProperty(DEADLINE, "200");
        server.inject(ConnectionTest::trickle);
        try (RequestScope waiting = RequestScope.open()) {
          assertThatThrownBy(use).hasMessageContaining(DEADLINE);
          System.clearProperty(DEADLINE);
          server.inject(exchange -> false);
          assertThatThrownBy(use).hasMessageContaining(DEADLINE);
        }
        try (RequestScope later = RequestScope.open()) {
          assertThatCode(use).doesNotThrowAnyException();
        }
      }
    }
  }

  @Test
  void aFailedSearchForLayersIsNotRepeatedByTheNextRequest() throws Exception {
    Layer remote;
    try (S3Server s3 = new S3Server()) {
      s3.put(FILE, Files.readAllBytes(Samples.ROOT.resolve(FILE)));
      remote =
          Layer.at(
              "s3://bucket",
              "s3_endpoint=" + s3.endpoint(),
              "s3_path_style=true",
              "s3_access_key=ann",
              "s3_secret_key=hush",
              "layer_depth=1",
              "refresh_seconds=1");
    }
    try (remote) {
      Thread.sleep(1100);
      assertThatThrownBy(remote.store()::getTypeNames).hasMessageContaining("s3://bucket");
      assertThat(remote.store().getTypeNames()).containsExactly("points");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"http", "s3"})
  void connectionsAreReusedAcrossRequestsAndStores(String scheme) throws IOException {
    Set<InetSocketAddress> connections = ConcurrentHashMap.newKeySet();
    server.inject(
        exchange -> {
          connections.add(exchange.getRemoteAddress());
          return false;
        });
    List<Integer> sixteen = IntStream.range(0, 16).boxed().toList();
    for (int round = 0; round < 10; round++) {
      try (RemoteStorage storage = storage(scheme)) {
        FileInfo file = storage.stat(NAME);
        assertThat(storage.stat("absent")).isNull();
        assertThat(storage.readIfChanged(NAME, file, new IoCounters()).version()).isEqualTo(file);
        var unused = IoThreads.map(sixteen, i -> storage.fetch(file, i * 50_000L, 50_000));
      }
    }
    assertThat(server.served()).hasSize(190);
    assertThat(connections).hasSizeLessThanOrEqualTo(sixteen.size());
  }

  @Test
  void aDisposedS3StoreLeavesNoThreadsOfItsOwn() throws Exception {
    withToken().close();
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    for (int i = 0; i < 3; i++) {
      try (Layer remote = withToken()) {
        assertThat(remote.rows(TILE)).isNotEmpty();
      }
    }
    Set<Thread> added = new HashSet<>(Thread.getAllStackTraces().keySet());
    added.removeAll(before);
    // The numbered pools are the test server's.
    added.removeIf(thread -> thread.getName().matches("pool-.*|ForkJoinPool.*"));
    for (Thread thread : added) {
      thread.join(5000);
      assertThat(thread.isAlive()).as(thread.getName()).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "points%2Fpart-00000.parquet",
        "o/a%2fb%20c.parquet?alt=media&t=%7e%2F",
        "%7Eann/a=1,b+c(2)~%41;v@%c3%a9.parquet",
        "a//b%25%FF.parquet"
      })
  void aPathIsSentAsItWasGivenAlsoAfterARedirect(String path) throws IOException {
    Set<String> asked = ConcurrentHashMap.newKeySet();
    byte[] file = Files.readAllBytes(Samples.ROOT.resolve(FILE));
    server.inject(
        exchange -> {
          asked.add(exchange.getRequestURI().toString());
          if (exchange.getRequestURI().getPath().startsWith("/moved")) {
            boolean relative = exchange.getRequestURI().getPath().contains("here");
            exchange.getResponseHeaders().set("Location", relative ? "/" + path : server.uri(path));
            return FaultTest.answer(exchange, 302);
          }
          exchange.sendResponseHeaders(200, file.length);
          exchange.getResponseBody().write(file);
          return true;
        });
    for (String given : List.of(path, "moved.parquet", "moved-here.parquet")) {
      try (Layer remote = Layer.at(server.uri(given))) {
        assertThat(remote.count("INCLUDE")).isEqualTo(Samples.ROWS / 4);
      }
    }
    assertThat(asked)
        .containsExactlyInAnyOrder("/" + path, "/moved.parquet", "/moved-here.parquet");
  }

  @Test
  void anEscapedSlashEndsNoAllowedFolder() throws IOException {
    System.setProperty(ALLOW, server.uri("points"));
    for (String path : List.of("points%2Fraw.parquet", "points%2fa/b", "points%2F")) {
      assertThatThrownBy(() -> Layer.at(server.uri(path))).hasMessageContaining("not allowed");
    }
    assertThat(server.served()).isEmpty();
    Layer.at(server.uri("%70oints")).close();
  }

  @Test
  void aSessionTokenGoesWithEveryRequest() throws IOException {
    Set<String> tokens = ConcurrentHashMap.newKeySet();
    server.inject(
        exchange -> {
          tokens.add(String.valueOf(exchange.getRequestHeaders().getFirst("X-Amz-Security-Token")));
          return false;
        });
    try (Layer remote = withToken()) {
      assertThat(remote.rows(TILE)).isNotEmpty();
    }
    assertThat(tokens).containsExactly("hush-token");
  }

  private void refuseWith(int status, String error) {
    byte[] body = ("<Error>" + error + "<Token-0>hush-token</Token-0></Error>").getBytes(UTF_8);
    server.inject(
        exchange -> {
          if (exchange.getRequestMethod().equals("HEAD")) {
            return FaultTest.answer(exchange, status);
          }
          exchange.sendResponseHeaders(status, body.length);
          exchange.getResponseBody().write(body);
          return true;
        });
  }

  @Test
  void anExpiredSessionTokenIsReportedAsThat() throws IOException {
    try (Layer open = withToken()) {
      refuseWith(400, "<Code>ExpiredToken</Code>");
      assertThatThrownBy(() -> open.rows(TILE)).hasMessageContaining("session token has expired");
    }
    assertThatThrownBy(this::withToken)
        .hasMessageContainingAll(FILE, "session token has expired", "s3_session_token")
        .hasMessageNotContaining("hush");
  }

  @ParameterizedTest
  @CsvSource({
    "400,<Code>ExpiredToken</Code>",
    "403,<Message>Request has expired</Message>",
    "403,<AuthenticationErrorDetail>Signature not valid in the specified time frame</AuthenticationErrorDetail>"
  })
  void soIsAnExpiredSignedAddress(int status, String error) {
    refuseWith(status, error);
    assertThatThrownBy(() -> Layer.at(server.uri(FILE + "?sig=hush")))
        .hasMessageContainingAll(FILE, "has expired")
        .hasMessageNotContaining("hush");
  }
}
