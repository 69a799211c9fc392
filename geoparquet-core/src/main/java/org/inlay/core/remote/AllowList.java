package org.inlay.core.remote;

import java.io.IOException;
import java.util.List;
import org.inlay.core.StorageException;

/** The operator's limits on where stores may connect. */
public final class AllowList {
  private static final String PROPERTY = "inlay.remote.allow";

  private static volatile Rule hostRule = address -> {};

  /** A limit that the program around Inlay sets. It sees no password or query. */
  @FunctionalInterface
  public interface Rule {
    /** Throws to refuse the address. */
    void check(String address) throws IOException;
  }

  private AllowList() {}

  /** Makes every address pass this rule too, in place of any rule given before. */
  public static void require(Rule rule) {
    hostRule = rule;
  }

  static RemoteUri check(RemoteUri address) throws IOException {
    hostRule.check(address.toString());
    String prefixes = System.getProperty(PROPERTY);
    if (prefixes == null) {
      return address;
    }
    for (String prefix : prefixes.split(",", -1)) {
      if (!prefix.isBlank() && covers(prefix.strip(), address)) {
        return address;
      }
    }
    throw new StorageException(address.toString(), "not allowed by " + PROPERTY);
  }

  /** Whole hosts and folder names must match: "data" covers neither "database" nor "data%2Fa". */
  private static boolean covers(String prefix, RemoteUri address) throws IOException {
    if (prefix.endsWith("://")) {
      return prefix.equalsIgnoreCase(address.scheme() + "://");
    }
    RemoteUri allowed;
    try {
      allowed = RemoteUri.parse(prefix);
    } catch (IOException e) {
      throw new StorageException(PROPERTY, String.valueOf(e.getMessage()));
    }
    List<String> folders = allowed.segments();
    return allowed.hasOriginOf(address)
        && address.segments().stream().limit(folders.size()).toList().equals(folders);
  }
}
