package org.inlay.spark;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.spark.util.SerializableConfiguration;
import org.inlay.core.StorageException;
import org.inlay.core.dataset.DatasetLocation;
import org.inlay.core.remote.RemoteUri;

/** A file or folder that the driver and every executor can reach. */
record SharedPath(String location, Map<String, String> parameters, SerializableConfiguration hadoop)
    implements Serializable {
  static {
    // On an executor this class is the first to meet an address.
    RemoteUri.leaveS3aToHadoop();
  }

  /** Hadoop shares its first instance, which thus has the job's {@code spark.hadoop} settings. */
  void connect() throws IOException {
    if (RemoteUri.isRemote(location) && !location.matches("(?i)(s3|https?)://.*")) {
      var unused = files();
    }
  }

  DatasetLocation open() throws IOException {
    connect();
    return DatasetLocation.at(location, parameters);
  }

  SharedPath resolve(String name) {
    return new SharedPath(location.replaceFirst("/$", "") + "/" + name, parameters, hadoop);
  }

  org.apache.hadoop.fs.Path path() throws IOException {
    if (!RemoteUri.isRemote(location)) {
      return new org.apache.hadoop.fs.Path(Path.of(location).toUri());
    }
    RemoteUri address = RemoteUri.parse(location);
    String authority = address.authority().isEmpty() ? null : address.authority();
    return new org.apache.hadoop.fs.Path(address.scheme(), authority, "/" + address.plainPath());
  }

  /** Shared, and so never closed. */
  FileSystem files() throws IOException {
    try {
      FileSystem.getFileSystemClass(path().toUri().getScheme(), hadoop.value());
    } catch (UnsupportedFileSystemException | RuntimeException e) {
      throw new StorageException(
          RemoteUri.display(location),
          "Spark has no Hadoop connector for this scheme; for S3, add hadoop-aws and write s3a://");
    }
    FileSystem files = path().getFileSystem(hadoop.value());
    return files instanceof LocalFileSystem local ? local.getRaw() : files;
  }
}
