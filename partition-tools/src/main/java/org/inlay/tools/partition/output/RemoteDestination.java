package org.inlay.tools.partition.output;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.inlay.core.DataException;
import org.inlay.core.dataset.DatasetLocation;
import org.inlay.core.index.FileIdentity;
import org.inlay.core.index.Index;
import org.inlay.core.parquet.ParquetFile;
import org.inlay.core.remote.RemoteStorages;
import org.inlay.core.remote.RemoteUri;
import org.inlay.core.storage.IoThreads;
import org.inlay.core.storage.LocalStorage;
import org.inlay.core.storage.Storage;
import org.jspecify.annotations.Nullable;

/**
 * A folder on S3 or a Hadoop file system. Files are written locally, uploaded, and indexed where
 * they lie, as an entry holds the time and ETag that the storage gives its file.
 */
public final class RemoteDestination extends Destination {
  /** Each takes a few buffers of the size of an S3 part. */
  private static final int UPLOADS_AT_ONCE = 4;

  private final Path scratch;
  private final Storage written;

  private RemoteDestination(
      DatasetLocation dataset, String root, WriteMode mode, List<String> inputs, Path scratchParent)
      throws IOException {
    super(dataset, mode);
    examine(root, inputs);
    scratch = Files.createTempDirectory(scratchParent, "inlay");
    written = new LocalStorage(scratch);
  }

  /**
   * Refuses what the mode does not allow.
   *
   * @param inputs their locations, as {@link DatasetLocation#location} gives them
   * @param scratchParent needs room for the whole output
   */
  public static Destination open(
      RemoteUri address,
      Map<String, ?> parameters,
      WriteMode mode,
      List<String> inputs,
      Path scratchParent)
      throws IOException {
    Storage storage = RemoteStorages.folder(address, parameters);
    if (!storage.canList()) {
      throw new DataException(
          address.toString(), "HTTP is read-only; write elsewhere and upload the folder");
    }
    DatasetLocation dataset = DatasetLocation.folder(address.name(), storage);
    return new RemoteDestination(dataset, address.toString(), mode, inputs, scratchParent);
  }

  @Override
  public OutputStream create(String name) throws IOException {
    String waiting = staged.size() + ".parquet";
    staged.put(fileName(name), waiting);
    return new BufferedOutputStream(Files.newOutputStream(scratch.resolve(waiting)));
  }

  @Override
  public Path scratchDirectory() {
    return scratch;
  }

  @Override
  Storage stagedIn(@Nullable Delivery delivery) {
    return delivery == null ? written : dataset.data();
  }

  @Override
  Index place(IndexBuilder builder, @Nullable Delivery delivery) throws IOException {
    IoThreads.Task<Map.Entry<String, String>, FileIdentity> identify =
        names -> {
          ParquetFile file = readFooter(stagedIn(delivery), names.getValue());
          return new FileIdentity(names.getKey(), file.file().size(), file.fingerprint());
        };
    commit.announce(Set.copyOf(IoThreads.map(List.copyOf(staged.entrySet()), identify)));
    if (delivery == null) {
      var unused = IoThreads.map(List.copyOf(staged.entrySet()), UPLOADS_AT_ONCE, this::upload);
    } else {
      delivery.move(staged);
    }
    return builder.build(
        staged.keySet().stream().collect(Collectors.toMap(name -> name, name -> name)));
  }

  private String upload(Map.Entry<String, String> names) throws IOException {
    dataset.data().write(names.getKey(), out -> Files.copy(scratch.resolve(names.getValue()), out));
    return names.getKey();
  }

  @Override
  public void close() throws IOException {
    written.close();
    try (dataset;
        commit;
        Stream<Path> files = Files.walk(scratch)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
