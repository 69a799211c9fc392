package org.inlay.core.remote;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/** Collects one stretch of a response's body, and hangs up on any bytes past it. */
final class BodyWindow implements HttpResponse.BodySubscriber<byte[]> {
  private final CompletableFuture<byte[]> body = new CompletableFuture<>();
  private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
  private final Runnable onProgress;
  private final long limit;
  private long toSkip;
  private Flow.@Nullable Subscription subscription;

  BodyWindow(long skip, long limit, Runnable onProgress) {
    this.toSkip = skip;
    this.limit = limit;
    this.onProgress = onProgress;
  }

  @Override
  public void onSubscribe(Flow.Subscription given) {
    subscription = given;
    given.request(Long.MAX_VALUE);
  }

  @Override
  public void onNext(List<ByteBuffer> buffers) {
    onProgress.run();
    for (ByteBuffer buffer : buffers) {
      int skipped = (int) Math.min(toSkip, buffer.remaining());
      toSkip -= skipped;
      buffer.position(buffer.position() + skipped);
      byte[] part = new byte[(int) Math.min(buffer.remaining(), limit - kept.size())];
      buffer.get(part);
      kept.writeBytes(part);
      if (buffer.hasRemaining()) {
        onComplete();
        requireNonNull(subscription).cancel();
        return;
      }
    }
  }

  @Override
  public void onError(Throwable fault) {
    body.completeExceptionally(fault);
  }

  @Override
  public void onComplete() {
    body.complete(kept.toByteArray());
  }

  @Override
  public CompletionStage<byte[]> getBody() {
    return body;
  }
}
