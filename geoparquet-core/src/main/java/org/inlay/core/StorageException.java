package org.inlay.core;

import java.io.IOException;

/** A fault of a server or the network, or a lost file: it says nothing about the data. One line. */
public final class StorageException extends IOException {
  private static final long serialVersionUID = 1L;

  private final boolean gone;

  public StorageException(String location, String fault) {
    this(location + ": " + fault, false);
  }

  private StorageException(String message, boolean gone) {
    super(message);
    this.gone = gone;
  }

  /** The version of a file that was asked for is no longer there. */
  public static StorageException gone(String location) {
    return new StorageException(location + ": the file has been removed or replaced", true);
  }

  public boolean isGone() {
    return gone;
  }

  /** The same fault, for another of the threads that it strikes. */
  public StorageException again() {
    return new StorageException(String.valueOf(getMessage()), gone);
  }
}
