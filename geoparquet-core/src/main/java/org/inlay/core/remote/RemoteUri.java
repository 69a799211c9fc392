package org.inlay.core.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.inlay.core.StorageException;
import org.jspecify.annotations.Nullable;

/**
 * A remote location, split so that its secrets can be kept out of sight. The user's part and the
 * query of an HTTP address are secrets; {@link #toString} and all messages leave them out.
 */
public final class RemoteUri {
  private static final Pattern REMOTE = Pattern.compile("(?is)[a-z][a-z0-9+.-]+://.*");
  private static final Pattern PARTS =
      Pattern.compile(
          "(?is)([a-z][a-z0-9+.-]+)://(?:([^/?#]*)@)?(\\[[0-9a-f:.]+]|[\\w.-]*)(?::(\\d{1,5}))?"
              + "(?:/([^?]*))?(?:\\?(.*))?");

  /** What may not stand in a URI, as browsers show it and people type it. */
  private static final Pattern UNESCAPED =
      Pattern.compile("[^\\w.~!$&'()*+,;=:@/?%-]|%(?!\\p{XDigit}{2})");

  private static volatile Set<String> s3Aliases = Set.of("s3a", "s3n");

  private final String scheme;
  private final @Nullable String user;
  private final String host;
  private final String path;
  private final @Nullable String query;

  /** For the folder around a file: the file's name as it was written, which is how it is sent. */
  private final String writtenName;

  private RemoteUri(
      String scheme,
      @Nullable String user,
      String host,
      String path,
      @Nullable String query,
      String writtenName) {
    this.scheme = scheme;
    this.user = user;
    this.host = host;
    this.path = path;
    this.query = query;
    this.writtenName = writtenName;
  }

  /** Makes {@code s3a://} name Hadoop's connector in this process, as Spark's users expect. */
  public static void leaveS3aToHadoop() {
    s3Aliases = Set.of();
  }

  /** Whether text is meant as a remote address rather than a local path. */
  public static boolean isRemote(String text) {
    return REMOTE.matcher(text).matches() && !text.regionMatches(true, 0, "file:", 0, 5);
  }

  /** A local path as it is, or a remote address without its secrets. */
  public static String display(String location) throws IOException {
    return isRemote(location) ? parse(location).toString() : location;
  }

  /**
   * An HTTP path is percent-encoded. Any other is literal, as the tools of S3 and Hadoop have it.
   */
  public static RemoteUri parse(String text) throws IOException {
    Matcher parts = PARTS.matcher(text.strip());
    if (!isRemote(text.strip()) || !parts.matches()) {
      throw new IOException(
          "a remote address must look like s3://bucket/folder or https://host/folder");
    }
    String typed = parts.group(1).toLowerCase(Locale.ROOT);
    String scheme = s3Aliases.contains(typed) ? "s3" : typed;
    boolean http = isHttp(scheme);
    String port = parts.group(4);
    boolean usualPort = port == null || (http && port.equals(scheme.equals("http") ? "80" : "443"));
    String host = http ? parts.group(3).toLowerCase(Locale.ROOT) : parts.group(3);
    String path = Objects.requireNonNullElse(parts.group(5), "");
    String query = parts.group(6);
    RemoteUri address =
        new RemoteUri(
            scheme,
            parts.group(2),
            usualPort ? host : host + ":" + port,
            http ? escape(withoutFragment(path)) : path,
            query == null || (http && path.contains("#")) ? null : escape(withoutFragment(query)),
            "");
    address.check();
    return address;
  }

  private void check() throws IOException {
    // Azure names its container in the user's place.
    boolean secretUser = user != null && (isS3() || user.contains(":"));
    if (!isHttp() && (query != null || secretUser)) {
      throw new IOException(
          "only an HTTP address may hold a password or a query; S3 has the s3_ parameters");
    }
    if (host.isEmpty() && (isHttp() || isS3())) {
      throw new StorageException(
          toString(), "the address names no " + (isS3() ? "bucket" : "host"));
    }
    if (leadsOutside(plainPath())) {
      throw new StorageException(toString(), "the address must not hold . or .. as a folder");
    }
  }

  /** Some servers take a backslash for a slash, and drop what follows a semicolon. */
  private static boolean leadsOutside(String path) {
    return Arrays.stream(path.split("[/\\\\]")).anyMatch(part -> part.matches("(?s)\\.\\.?(;.*)?"));
  }

  /** A file or folder below this one. The name is literal, and cannot lead anywhere else. */
  public RemoteUri resolve(String name) throws IOException {
    if (name.startsWith("/") || leadsOutside(name)) {
      throw new StorageException(toString(), "the name " + name + " leads outside the dataset");
    }
    return withPath(folderPath() + spelling(name, isHttp() ? encode(name) : name), "");
  }

  /** For messages, as {@link Storage#location}. */
  String locationOf(String name) {
    return name.isEmpty()
        ? toString()
        : withPath(folderPath() + spelling(name, name), "").toString();
  }

  private String spelling(String name, String usual) {
    return !writtenName.isEmpty() && withPath(writtenName, "").name().equals(name)
        ? writtenName
        : usual;
  }

  /** The folder in which {@link #resolve} gives this address for this {@link #name}. */
  RemoteUri parent() {
    int end = path.lastIndexOf('/') + 1;
    return withPath(path.substring(0, end), path.substring(end));
  }

  /** The folder that holds this file or folder. */
  public RemoteUri enclosingFolder() {
    return withPath(path.replaceFirst("[^/]*/*$", ""), "");
  }

  private RemoteUri withPath(String other, String written) {
    return new RemoteUri(scheme, user, host, other, query, written);
  }

  /** The path's names, each decoded on its own, since an escaped slash divides nothing. */
  List<String> segments() {
    return path.isEmpty()
        ? List.of()
        : Arrays.stream(path.split("/")).map(name -> isHttp() ? decode(name) : name).toList();
  }

  /** The last part of the path, or else the host. */
  public String name() {
    String trimmed = plainPath().replaceFirst("/+$", "");
    return trimmed.isEmpty() ? host : trimmed.substring(trimmed.lastIndexOf('/') + 1);
  }

  public String scheme() {
    return scheme;
  }

  /** The host and port, or the bucket; with Azure's container. */
  public String authority() {
    return user == null || isHttp() ? host : user + "@" + host;
  }

  /** Decoded, without the leading slash. */
  public String plainPath() {
    return isHttp() ? decode(path) : path;
  }

  /** Empty, or ending with a slash. */
  String folderPath() {
    return path.isEmpty() || path.endsWith("/") ? path : path + "/";
  }

  public boolean endsWithSlash() {
    return folderPath().equals(path);
  }

  public boolean isHttp() {
    return isHttp(scheme);
  }

  private static boolean isHttp(String scheme) {
    return scheme.equals("http") || scheme.equals("https");
  }

  boolean isS3() {
    return scheme.equals("s3");
  }

  boolean hasOriginOf(RemoteUri other) {
    return scheme.equals(other.scheme) && authority().equals(other.authority());
  }

  /** With the query, so never for a message. */
  URI requestUri() throws StorageException {
    try {
      return new URI(this + (query == null ? "" : "?" + query)).parseServerAuthority();
    } catch (URISyntaxException e) {
      throw new StorageException(toString(), "not a valid address: " + e.getReason());
    }
  }

  /** Decoded and joined by a colon, if the address holds a user. */
  @Nullable String userAndPassword() {
    return user == null ? null : decode(escape(user)) + (user.contains(":") ? "" : ":");
  }

  static String escape(String typed) {
    return UNESCAPED.matcher(typed).replaceAll(found -> encode(found.group()));
  }

  static String withoutFragment(String text) {
    return text.replaceFirst("(?s)#.*", "");
  }

  private static String encode(String name) {
    return URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("%2F", "/");
  }

  private static String decode(String escaped) {
    return URLDecoder.decode(escaped.replace("+", "%2B"), UTF_8);
  }

  @Override
  public String toString() {
    return scheme + "://" + authority() + "/" + path;
  }
}
