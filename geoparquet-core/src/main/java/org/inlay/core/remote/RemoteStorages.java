package org.inlay.core.remote;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import org.inlay.core.StorageException;
import org.inlay.core.storage.IoThreads;
import org.inlay.core.storage.RemoteStorage;

/** Opens remote storage by its scheme. */
public final class RemoteStorages {
  private RemoteStorages() {}

  /** The storage of a folder, which need not exist. The parameters are the store's. */
  public static RemoteStorage folder(RemoteUri address, Map<String, ?> parameters)
      throws IOException {
    AllowList.check(address.resolve(""));
    return open(address, parameters);
  }

  /** The storage of the folder that a file is in. Only the file itself has to be allowed. */
  public static RemoteStorage around(RemoteUri file, Map<String, ?> parameters) throws IOException {
    return open(AllowList.check(file).parent(), parameters);
  }

  private static RemoteStorage open(RemoteUri root, Map<String, ?> parameters) throws IOException {
    if (root.isHttp()) {
      return new HttpStorage(root, IoThreads.forRequests());
    }
    if (root.isS3()) {
      return S3Storage.open(root, new S3Settings(parameters));
    }
    Optional<StorageProvider> addOn =
        ServiceLoader.load(StorageProvider.class, RemoteStorages.class.getClassLoader())
            .findFirst();
    if (addOn.isEmpty()) {
      throw new StorageException(
          root.toString(),
          root.scheme() + ":// needs the Hadoop add-on: put the inlay-hadoop jar beside Inlay's");
    }
    return addOn.get().open(root);
  }
}
