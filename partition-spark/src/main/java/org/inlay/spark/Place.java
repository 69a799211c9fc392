package org.inlay.spark;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.spark.util.SerializableConfiguration;
import org.inlay.core.dataset.Source;
import org.inlay.core.remote.Address;

/** A file or folder that the driver and every executor can reach. */
record Place(String location, Map<String, String> parameters, SerializableConfiguration hadoop)
    implements Serializable {
  /** Hadoop shares its first instance, which thus has the job's {@code spark.hadoop} settings. */
  void connect() throws IOException {
    if (Address.isRemote(location) && !location.matches("(?i)(s3|https?)://.*")) {
      var unused = files();
    }
  }

  Source open() throws IOException {
    connect();
    return Source.at(location, parameters);
  }

  Place resolve(String name) {
    return new Place(location.replaceFirst("/$", "") + "/" + name, parameters, hadoop);
  }

  org.apache.hadoop.fs.Path path() throws IOException {
    if (!Address.isRemote(location)) {
      return new org.apache.hadoop.fs.Path(Path.of(location).toUri());
    }
    Address address = Address.parse(location);
    String authority = address.authority().isEmpty() ? null : address.authority();
    return new org.apache.hadoop.fs.Path(address.scheme(), authority, "/" + address.plainPath());
  }

  /** Shared, and so never closed. */
  FileSystem files() throws IOException {
    FileSystem files = path().getFileSystem(hadoop.value());
    return files instanceof LocalFileSystem local ? local.getRaw() : files;
  }
}
