package org.inlay.hadoop;

import java.io.IOException;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.inlay.core.StorageException;
import org.inlay.core.remote.RemoteUri;
import org.inlay.core.remote.RetryPolicy;
import org.inlay.core.remote.StorageProvider;
import org.inlay.core.storage.IoThreads;
import org.inlay.core.storage.RemoteStorage;

/** Opens any scheme that Hadoop knows, with the settings in {@code HADOOP_CONF_DIR}. */
public final class HadoopProvider implements StorageProvider {
  private static final Map<String, String> CONNECTORS =
      Map.of(
          "abfs", "hadoop-azure",
          "abfss", "hadoop-azure",
          "wasb", "hadoop-azure",
          "wasbs", "hadoop-azure",
          "gs", "hadoop-gcp",
          "oss", "hadoop-aliyun");

  /** It warns of native code that reading and writing files can do without. */
  private static final Logger NATIVE_LOG =
      Logger.getLogger("org.apache.hadoop.util.NativeCodeLoader");

  static {
    NATIVE_LOG.setLevel(Level.SEVERE);
  }

  @Override
  public RemoteStorage open(RemoteUri root) throws IOException {
    // An archive's address can name a local file, which GeoServer's sandbox would not see.
    if (root.scheme().equals("har")) {
      throw new StorageException(root.toString(), "Hadoop archives are not supported");
    }
    FileSystem files = connect(root);
    if (files instanceof LocalFileSystem || files instanceof RawLocalFileSystem) {
      throw new StorageException(root.toString(), "this is a local path; give it as such");
    }
    return new HadoopStorage(root, files, IoThreads.forRequests(), IoThreads.forRequests());
  }

  /** Hadoop shares one instance for each authority, so it is never closed here. */
  private static FileSystem connect(RemoteUri root) throws IOException {
    Configuration settings = settings();
    try {
      FileSystem.getFileSystemClass(root.scheme(), settings);
    } catch (UnsupportedFileSystemException | RuntimeException | LinkageError e) {
      String connector = CONNECTORS.getOrDefault(root.scheme(), "a Hadoop connector for it");
      throw new StorageException(
          root.toString(), root.scheme() + ":// needs " + connector + " on the class path");
    }
    try {
      return HadoopStorage.pathOf(root).getFileSystem(settings);
    } catch (IOException | IllegalArgumentException | LinkageError e) {
      throw HadoopStorage.fault(root.toString(), e);
    }
  }

  private static Configuration settings() {
    Configuration settings = new Configuration();
    settings.setClassLoader(HadoopProvider.class.getClassLoader());
    String folder = System.getenv("HADOOP_CONF_DIR");
    if (folder != null) {
      settings.addResource(new Path(folder, "core-site.xml"));
      settings.addResource(new Path(folder, "hdfs-site.xml"));
    }
    // Hadoop's own defaults suit batch jobs: they wait a quarter of an hour for a silent host.
    long silence = RetryPolicy.silence().toMillis();
    replaceDefault(settings, "ipc.client.connect.timeout", silence);
    replaceDefault(settings, "ipc.client.rpc-timeout.ms", RetryPolicy.ATTEMPTS * silence);
    replaceDefault(settings, "ipc.client.connect.max.retries", RetryPolicy.ATTEMPTS - 1);
    replaceDefault(
        settings, "ipc.client.connect.max.retries.on.timeouts", RetryPolicy.ATTEMPTS - 1);
    replaceDefault(settings, "dfs.client.socket-timeout", silence);
    return settings;
  }

  private static void replaceDefault(Configuration settings, String key, long value) {
    String[] sources = settings.getPropertySources(key);
    if (sources == null || sources[sources.length - 1].endsWith("-default.xml")) {
      settings.setLong(key, value);
    }
  }
}
