package org.inlay.core.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.Future;
import javax.net.ssl.SSLHandshakeException;
import org.apache.hc.client5.http.RedirectException;
import org.apache.hc.client5.http.classic.ExecChain;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.ChainElement;
import org.apache.hc.client5.http.impl.DefaultRedirectStrategy;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import org.apache.hc.core5.util.Timeout;
import org.inlay.core.StorageException;
import org.inlay.core.storage.FetchedBytes;
import org.inlay.core.storage.IoThreads;
import org.inlay.core.storage.RemoteStorage;
import org.jspecify.annotations.Nullable;

/**
 * One GET to a web server, which Apache HttpClient retries and redirects. Causes are not chained to
 * its errors, since their text may hold the address in full.
 */
final class WebRequest extends HttpClientContext {
  private static final CloseableHttpClient CLIENT =
      Connections.forWebServers()
          .setRetryStrategy(new RetryPolicy.ForHttp())
          .setRedirectStrategy(
              new DefaultRedirectStrategy() {
                /** The default would normalize the path. */
                @Override
                protected URI createLocationURI(String location) {
                  return URI.create(RemoteUri.escape(RemoteUri.withoutFragment(location)));
                }
              })
          .addExecInterceptorAfter(
              ChainElement.RETRY.name(),
              "read",
              (request, scope, chain) ->
                  ((WebRequest) scope.clientContext).attempt(request, scope, chain))
          .build();

  private final RemoteUri address;
  private final WebResponse.Reader reader;
  private String scheme;
  private boolean proxied;
  private @Nullable FetchedBytes result;

  WebRequest(RemoteUri address, WebResponse.Reader reader) {
    this.address = address;
    this.reader = reader;
    this.scheme = address.scheme();
  }

  @Nullable FetchedBytes send(Map<String, String> headers) throws IOException {
    HttpGet get = new HttpGet(address.requestUri());
    headers.forEach(get::setHeader);
    get.setHeader("Accept-Encoding", "identity");
    get.setConfig(
        RequestConfig.custom()
            .setMaxRedirects(5)
            .setResponseTimeout(Timeout.of(RetryPolicy.silence()))
            // Some gateways refuse a request that offers to switch to TLS.
            .setProtocolUpgradeEnabled(false)
            .build());
    Future<?> timer =
        Connections.TIMER.schedule(get::cancel, RemoteStorage.deadline().toMillis(), MILLISECONDS);
    String fault;
    try {
      int status = CLIENT.execute(get, this, HttpResponse::getCode);
      if (!RetryPolicy.TRANSIENT_STATUSES.contains(status)) {
        return result;
      }
      fault = "the server answered HTTP " + status + RetryPolicy.GAVE_UP;
    } catch (StorageException e) {
      throw e;
    } catch (IOException | IllegalArgumentException e) {
      IoThreads.checkInterrupted();
      if (get.isCancelled()) {
        throw RemoteStorage.pastDeadline(address.toString());
      }
      fault = describe(e);
    } finally {
      timer.cancel(false);
    }
    throw new StorageException(address.toString(), fault);
  }

  /** Runs inside the client's retries and redirects, so that a fault in the body is retried too. */
  private ClassicHttpResponse attempt(
      ClassicHttpRequest request, ExecChain.Scope scope, ExecChain chain)
      throws IOException, HttpException {
    RemoteUri target =
        RemoteUri.parse(request.getScheme() + "://" + request.getAuthority() + request.getPath());
    if (!target.scheme().equals("https") && !target.scheme().equals(scheme)) {
      throw new StorageException(
          address.toString(), "refusing a redirect from " + scheme + " to " + target.scheme());
    }
    scheme = AllowList.check(target).scheme();
    proxied = scope.route.getProxyHost() != null;
    ClassicRequestBuilder sent = ClassicRequestBuilder.copy(request);
    String login = address.userAndPassword();
    if (login != null && target.hasOriginOf(address)) {
      sent.setHeader(
          "Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
    }
    ClassicHttpResponse response = chain.proceed(sent.build(), scope);
    try {
      WebResponse answer =
          new WebResponse(
              response.getCode(),
              name ->
                  response.containsHeader(name) ? response.getFirstHeader(name).getValue() : null,
              response.getEntity() == null
                  ? InputStream.nullInputStream()
                  : response.getEntity().getContent());
      if (!RetryPolicy.TRANSIENT_STATUSES.contains(answer.status())
          && !DefaultRedirectStrategy.INSTANCE.isRedirected(request, response, this)) {
        result = reader.read(answer);
      }
      answer.drain();
      return response;
    } finally {
      // The end of the body has returned the connection to the pool; short of it, this hangs up.
      scope.execRuntime.discardEndpoint();
      response.setEntity(null);
    }
  }

  private String describe(Exception failure) {
    if (failure instanceof SSLHandshakeException) {
      return "no secure connection: " + failure.getMessage();
    } else if (failure.getCause() instanceof Proxies.BadVariableException bad) {
      return String.valueOf(bad.getMessage());
    } else if (failure.getCause() instanceof RedirectException) {
      return "too many redirects";
    } else if (failure instanceof IllegalArgumentException) {
      return "the address, or one that it redirects to, is not valid";
    } else if (failure instanceof UnknownHostException) {
      return (proxied ? "the proxy's host is unknown" : "the host is unknown")
          + RetryPolicy.GAVE_UP;
    } else if (failure instanceof ConnectException) {
      return (proxied ? "cannot connect to the proxy" : "cannot connect") + RetryPolicy.GAVE_UP;
    } else if (failure instanceof InterruptedIOException) {
      return "the server timed out" + RetryPolicy.GAVE_UP;
    }
    return "the answer was cut short or garbled" + RetryPolicy.GAVE_UP;
  }
}
