package org.inlay.core.remote;

import java.io.IOException;
import java.util.concurrent.Executor;
import org.inlay.core.storage.RemoteStorage;

/**
 * The base class of remote storages, which holds the root address and the threads that a storage
 * shares with its folders.
 */
public abstract class AddressedStorage implements RemoteStorage {
  protected final RemoteUri root;
  private final Executor workers;

  protected AddressedStorage(RemoteUri root, Executor workers) {
    this.root = root;
    this.workers = workers;
  }

  @Override
  public final String location(String name) {
    return root.locationOf(name);
  }

  /** The address of a file about to be read. The limits may have changed since the store opened. */
  protected final RemoteUri allowed(String name) throws IOException {
    return AllowList.check(root.resolve(name));
  }

  @Override
  public final Executor workers() {
    return workers;
  }
}
