package org.inlay.preview;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.inlay.datastore.InlayDataStore;
import org.inlay.datastore.RequestScope;

/**
 * Serves the layers of some stores: WMS at {@code /wms}, WFS at {@code /wfs}, vector tiles below
 * {@code /tiles}, and a map at {@code /}.
 */
public final class PreviewServer implements AutoCloseable {
  private static final int THREADS = 8;
  private static final int BUFFER_BYTES = 64 * 1024;
  private static final Pattern LOCAL_HOST =
      Pattern.compile("(?i)(localhost|[\\d.]+|\\[[\\p{XDigit}:]+])(:\\d+)?");

  private static final Pattern LOCAL_PAGE =
      Pattern.compile("https?://(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");

  /** It warns whenever a view reaches beyond the area of a layer's projection. */
  private static final Logger PROJECTION_LOG =
      Logger.getLogger("org.geotools.referencing.operation.projection");

  private final HttpServer http;
  private final ExecutorService workers = Executors.newFixedThreadPool(THREADS);
  private final Catalog catalog;

  private PreviewServer(Catalog catalog, HttpServer http) {
    this.catalog = catalog;
    this.http = http;
  }

  /** Starts listening; port 0 takes any free port. The stores remain the caller's to dispose. */
  public static PreviewServer start(List<InlayDataStore> stores, InetSocketAddress address)
      throws IOException {
    Catalog catalog = new Catalog(stores);
    PROJECTION_LOG.setLevel(Level.SEVERE);
    // Otherwise Nagle's algorithm holds the end of each answer back for 40 ms.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    try {
      PreviewServer server = new PreviewServer(catalog, HttpServer.create(address, 0));
      server.http.createContext("/", server::handle);
      server.http.setExecutor(server.workers);
      server.http.start();
      return server;
    } catch (BindException e) {
      throw new IOException(
          address.getHostString() + ":" + address.getPort() + ": " + e.getMessage(), e);
    }
  }

  /** The address of the map page. */
  public URI url() {
    InetSocketAddress bound = http.getAddress();
    String host = bound.getAddress().isAnyLocalAddress() ? "localhost" : bound.getHostString();
    return URI.create(
        "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + bound.getPort() + "/");
  }

  @Override
  public void close() {
    http.stop(0);
    workers.shutdown();
  }

  private void handle(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    try (RequestScope scope = RequestScope.open()) {
      send(exchange, 200, answer(exchange, path));
    } catch (IOException | RuntimeException | LinkageError | VirtualMachineError e) {
      // The JDK's server would leave the client waiting after an Error, such as a full heap.
      if (exchange.getResponseCode() != -1) {
        // Dropping the connection tells the client that the answer is cut short.
        throw new IOException(e);
      }
      String code = e instanceof BadRequest bad ? bad.code : "NoApplicableCode";
      int status = e instanceof IllegalArgumentException ? 400 : 500;
      String message = Objects.requireNonNullElse(e.getMessage(), e.toString());
      send(exchange, code.equals(BadRequest.NOT_FOUND) ? 404 : status, report(path, code, message));
    }
  }

  private Reply answer(HttpExchange exchange, String path) throws IOException {
    String host =
        Objects.toString(exchange.getRequestHeaders().getFirst("Host"), url().getAuthority());
    // A web site whose name is pointed at 127.0.0.1 must not get to read local data.
    if (http.getAddress().getAddress().isLoopbackAddress()
        && !LOCAL_HOST.matcher(host).matches()
        && !host.equals(url().getAuthority())) {
      throw BadRequest.invalid("this server answers only at " + url());
    }
    if (!exchange.getRequestMethod().equals("GET")) {
      throw new BadRequest("OperationNotSupported", "this server answers only GET requests");
    }
    Request request = new Request(host, exchange.getRequestURI());
    if (path.startsWith(Tiles.PATH)) {
      // A web map that is being written on this machine may read tiles, but no other site may.
      String origin = exchange.getRequestHeaders().getFirst("Origin");
      if (origin != null && LOCAL_PAGE.matcher(origin).matches()) {
        exchange.getResponseHeaders().set("Access-Control-Allow-Origin", origin);
      }
      exchange.getResponseHeaders().set("Vary", "Origin");
      return new Tiles(catalog).answer(path, request);
    }
    return switch (path) {
      case "/wms" -> new Wms(catalog).answer(request);
      case "/wfs" -> new Wfs(catalog).answer(request);
      default -> new MapPage(catalog).answer(path, request);
    };
  }

  private static void send(HttpExchange exchange, int status, Reply reply) throws IOException {
    var headers = exchange.getResponseHeaders();
    headers.set("Content-Type", reply.contentType());
    headers.set("X-Content-Type-Options", "nosniff");
    headers.set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:");
    // The status is sent with the first full buffer, so that an early failure can still change it.
    OutputStream body =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            if (exchange.getResponseCode() == -1) {
              exchange.sendResponseHeaders(status, 0);
            }
            exchange.getResponseBody().write(bytes, offset, length);
          }
        };
    OutputStream out = new BufferedOutputStream(body, BUFFER_BYTES);
    reply.body().writeTo(out);
    out.flush();
    if (exchange.getResponseCode() == -1) {
      exchange.sendResponseHeaders(status, -1);
    }
    exchange.close();
  }

  private static Reply report(String path, String code, String message) {
    String template =
        path.equals("/wms")
            ? """
              <ServiceExceptionReport xmlns="http://www.opengis.net/ogc" version="1.3.0">
                <ServiceException code="%s">%s</ServiceException>
              </ServiceExceptionReport>"""
            : """
              <ExceptionReport xmlns="http://www.opengis.net/ows/1.1" version="2.0.0">
                <Exception exceptionCode="%s"><ExceptionText>%s</ExceptionText></Exception>
              </ExceptionReport>""";
    return Reply.xml("text/xml", Xml.of(template, code, message));
  }
}
