package org.inlay.core.remote;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import javax.net.ssl.SSLHandshakeException;
import org.apache.hc.client5.http.impl.DefaultHttpRequestRetryStrategy;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.util.TimeValue;
import org.inlay.core.StorageException;
import org.inlay.core.storage.RemoteStorage;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.retries.api.RetryStrategy;

/** How long a server is waited for, and how often it is asked again. */
public final class RetryPolicy {
  public static final int ATTEMPTS = 4;

  static final String GAVE_UP = " (tried " + ATTEMPTS + " times)";
  static final Set<Integer> TRANSIENT_STATUSES = Set.of(408, 429, 500, 502, 503, 504);

  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);
  private static final BackoffStrategy PAUSES =
      BackoffStrategy.exponentialDelayHalfJitter(Duration.ofMillis(200), LONGEST_PAUSE);

  private RetryPolicy() {}

  /** For a connection, and for each sign of life after it. */
  public static Duration silence() {
    return Duration.ofMillis(Math.max(1, Long.getLong("inlay.remote.timeout.millis", 10_000)));
  }

  /** For one attempt to upload a part, which may take longer than a read is allowed. */
  static Duration uploadAttempt() {
    return silence().multipliedBy(30);
  }

  /** Gives a request that reads from S3 its deadline, which covers all attempts and the body. */
  static void limitRead(AwsRequestOverrideConfiguration.Builder request) {
    request.apiCallTimeout(RemoteStorage.deadline());
  }

  static RetryStrategy forS3() {
    return AwsRetryStrategy.standardRetryStrategy().toBuilder()
        .maxAttempts(ATTEMPTS)
        .backoffStrategy(PAUSES)
        .throttlingBackoffStrategy(PAUSES)
        .build();
  }

  /** Pauses as for S3, or longer where Retry-After asks for it, within reason. */
  static final class ForHttp extends DefaultHttpRequestRetryStrategy {
    ForHttp() {
      super(
          ATTEMPTS - 1,
          TimeValue.ZERO_MILLISECONDS,
          List.of(StorageException.class, SSLHandshakeException.class),
          TRANSIENT_STATUSES);
    }

    @Override
    public TimeValue getRetryInterval(HttpResponse response, int attempt, HttpContext context) {
      TimeValue asked = super.getRetryInterval(response, attempt, context);
      TimeValue usual = pauseAfter(attempt);
      return asked.compareTo(usual) > 0 ? asked.min(TimeValue.of(LONGEST_PAUSE)) : usual;
    }

    @Override
    public TimeValue getRetryInterval(
        HttpRequest request, IOException fault, int attempt, HttpContext context) {
      return pauseAfter(attempt);
    }

    private static TimeValue pauseAfter(int attempt) {
      return TimeValue.of(PAUSES.computeDelay(attempt + 1));
    }
  }
}
