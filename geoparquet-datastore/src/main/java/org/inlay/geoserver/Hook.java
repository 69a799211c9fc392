package org.inlay.geoserver;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.geotools.util.logging.Logging;
import org.jspecify.annotations.Nullable;

/**
 * Turns one of Inlay's extensions off if the running GeoServer lacks a member that it was compiled
 * against. That is logged once, and from then on the ordinary path is taken. Thread-safe.
 */
public final class Hook {
  private static final Logger LOGGER = Logging.getLogger(Hook.class);

  private final String purpose;
  private final AtomicBoolean fits = new AtomicBoolean(true);

  /** One way to answer a request. */
  @FunctionalInterface
  public interface Action<T extends @Nullable Object, E extends Exception> {
    T run() throws E;
  }

  /** The purpose names what the hook speeds up, such as "maps". */
  public Hook(String purpose) {
    this.purpose = purpose;
  }

  /** The fast action must leave nothing half done if it fails to link. */
  public <T extends @Nullable Object, E extends Exception> T attempt(
      Action<T, E> fast, Action<T, E> ordinary) throws E {
    if (fits.get()) {
      try {
        return fast.run();
      } catch (LinkageError e) {
        if (fits.getAndSet(false)) {
          LOGGER.log(
              Level.WARNING,
              "Inlay's extension for " + purpose + " does not fit this GeoServer, and is left off",
              e);
        }
      }
    }
    return ordinary.run();
  }
}
