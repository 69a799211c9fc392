package org.inlay.core.remote;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.client.config.ClientOverrideConfiguration;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.services.s3.S3Client;

/** Turns a store's {@code s3_} parameters into a client. No message repeats a key. */
public final class S3Settings {
  public static final String AUTH = "s3_auth";
  public static final String ACCESS_KEY = "s3_access_key";
  public static final String SECRET_KEY = "s3_secret_key";
  public static final String SESSION_TOKEN = "s3_session_token";
  public static final String PROFILE = "s3_profile";
  public static final String REGION = "s3_region";
  public static final String ENDPOINT = "s3_endpoint";
  public static final String PATH_STYLE = "s3_path_style";
  public static final String REQUESTER_PAYS = "s3_requester_pays";
  public static final List<String> KEYS =
      List.of(
          AUTH,
          ACCESS_KEY,
          SECRET_KEY,
          SESSION_TOKEN,
          PROFILE,
          REGION,
          ENDPOINT,
          PATH_STYLE,
          REQUESTER_PAYS);

  private final Map<String, ?> parameters;

  S3Settings(Map<String, ?> parameters) {
    this.parameters = parameters;
  }

  String auth() {
    String implied = hasKeys() ? "keys" : "anonymous";
    return Objects.requireNonNullElse(text(AUTH), implied).toLowerCase(Locale.ROOT);
  }

  private boolean hasKeys() {
    return text(ACCESS_KEY) != null || text(SECRET_KEY) != null || text(SESSION_TOKEN) != null;
  }

  S3Client client() throws IOException {
    String region = text(REGION);
    URI endpoint = checkEndpoint();
    if (region != null && !region.matches("[\\w-]+")) {
      throw new IOException(REGION + " must be a name such as eu-central-1");
    }
    ClientOverrideConfiguration.Builder requests =
        ClientOverrideConfiguration.builder()
            .retryStrategy(RetryPolicy.forS3())
            .apiCallAttemptTimeout(RetryPolicy.uploadAttempt())
            .scheduledExecutorService(Connections.TIMER);
    if (flag(REQUESTER_PAYS)) {
      requests.putHeader("x-amz-request-payer", "requester");
    }
    // The region and the defaults mode are always set, or the SDK would ask the instance metadata.
    return S3Client.builder()
        .credentialsProvider(credentials())
        .region(region == null ? ambientRegion() : Region.of(region))
        .crossRegionAccessEnabled(region == null && endpoint == null)
        .defaultsMode(DefaultsMode.STANDARD)
        .forcePathStyle(flag(PATH_STYLE))
        // Many services other than Amazon's know neither the newer checksums nor signed chunks.
        .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
        .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
        .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false))
        .overrideConfiguration(requests.build())
        .httpClient(Connections.forS3())
        .endpointOverride(endpoint)
        .build();
  }

  /** The region where AWS's own tools look for it, leaving out the instance metadata. */
  private Region ambientRegion() {
    List<AwsRegionProvider> sources = new ArrayList<>();
    sources.add(new SystemSettingsRegionProvider());
    sources.add(() -> Region.of(System.getenv("AWS_DEFAULT_REGION")));
    if (auth().equals("chain")) {
      sources.add(new AwsProfileRegionProvider(null, text(PROFILE)));
    }
    sources.add(() -> Region.US_EAST_1);
    return new AwsRegionProviderChain(sources.toArray(AwsRegionProvider[]::new)).getRegion();
  }

  /** Returns the endpoint if it is allowed, or null for Amazon's. */
  @Nullable URI checkEndpoint() throws IOException {
    String text = text(ENDPOINT);
    if (text == null) {
      return null;
    }
    RemoteUri address = RemoteUri.parse(RemoteUri.isRemote(text) ? text : "https://" + text);
    if (!address.isHttp()) {
      throw new IOException(ENDPOINT + " must start with https:// or http://");
    }
    return RemoteUri.parse(AllowList.check(address).toString()).requestUri();
  }

  private AwsCredentialsProvider credentials() throws IOException {
    String auth = auth();
    String profile = text(PROFILE);
    if (!List.of("anonymous", "keys", "chain").contains(auth)) {
      throw new IOException(AUTH + " must be anonymous, keys or chain");
    }
    if (profile != null && !auth.equals("chain")) {
      throw new IOException(
          PROFILE + " uses this machine's credentials, so it needs s3_auth=chain");
    }
    if (auth.equals("keys")) {
      return StaticCredentialsProvider.create(
          text(SESSION_TOKEN) == null
              ? AwsBasicCredentials.create(key(ACCESS_KEY), key(SECRET_KEY))
              : AwsSessionCredentials.create(key(ACCESS_KEY), key(SECRET_KEY), key(SESSION_TOKEN)));
    }
    if (hasKeys()) {
      throw new IOException("S3 keys are given but s3_auth is " + auth + "; set it to keys");
    }
    if (auth.equals("anonymous")) {
      return AnonymousCredentialsProvider.create();
    }
    return profile == null
        ? DefaultCredentialsProvider.builder().build()
        : ProfileCredentialsProvider.create(profile);
  }

  private String key(String name) throws IOException {
    String key = text(name);
    if (key == null || key.chars().anyMatch(Character::isISOControl)) {
      throw new IOException("s3_auth=keys needs " + name + ", on one line");
    }
    return key;
  }

  private boolean flag(String name) throws IOException {
    String value = Objects.requireNonNullElse(text(name), "false");
    if (!value.matches("(?i)true|false")) {
      throw new IOException(name + " must be true or false");
    }
    return Boolean.parseBoolean(value);
  }

  private @Nullable String text(String name) {
    Object value = parameters.get(name);
    return value == null || value.toString().isBlank() ? null : value.toString().strip();
  }
}
