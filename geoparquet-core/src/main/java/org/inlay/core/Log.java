package org.inlay.core;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Logs each distinct message once, for conditions that recur with every request. Thread-safe. */
public final class Log {
  private static final Logger LOGGER = Logger.getLogger("org.inlay");

  /** A dataset of many files with one fault must not flood the log. */
  private static final int LIMIT = 100;

  private final Set<String> said = ConcurrentHashMap.newKeySet();

  public void warnOnce(String message) {
    once(Level.WARNING, message);
  }

  public void informOnce(String message) {
    once(Level.INFO, message);
  }

  private void once(Level level, String message) {
    if (said.size() < LIMIT && said.add(message)) {
      LOGGER.log(level, message);
    }
  }
}
