package org.inlay.commands;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.inlay.core.cache.DataCache;
import org.inlay.core.dataset.Dataset;
import org.inlay.core.dataset.DatasetLocation;
import org.inlay.core.dataset.Lease;
import org.inlay.tools.bin.Binner;
import org.inlay.tools.bin.Bins;
import org.inlay.tools.bin.Counts;
import org.inlay.tools.index.IndexWorkers;
import org.inlay.tools.input.Inputs;
import org.inlay.tools.input.ReadOptions;
import org.inlay.tools.partition.PartitionOptions;
import org.inlay.tools.partition.Partitioner;
import org.inlay.tools.partition.Progress;
import org.inlay.tools.partition.Resources;
import org.inlay.tools.partition.WrittenFile;
import org.inlay.tools.partition.output.Destination;
import org.inlay.tools.partition.source.PlainParquet;
import org.inlay.tools.partition.source.RowSource;
import org.jspecify.annotations.Nullable;

/** Runs the commands' partitioning, indexing and binning in this process. Spark overrides it. */
public class JobRunner {
  /**
   * @param converted holds those of the datasets that were made from other formats
   * @param parameters how to connect to S3
   */
  public record Partitioning(
      List<RowSource.Input> datasets,
      Inputs converted,
      String output,
      Map<String, String> parameters,
      PartitionOptions options,
      Resources resources) {}

  /** The file that an option names. */
  protected Path path(String text) throws IOException {
    return Path.of(text);
  }

  /** Whether {@link #path} gives this file, which exists, for the text. */
  protected boolean isSame(Path file, String text) throws IOException {
    return Files.exists(Path.of(text)) && Files.isSameFile(file, Path.of(text));
  }

  /** Called before a dataset that will be written to is opened. */
  protected void connect(String location) throws IOException {}

  protected List<WrittenFile> partition(
      Partitioning job, Destination destination, Progress progress) throws IOException {
    try (RowSource source = RowSource.open(job.datasets, job.parameters)) {
      return new Partitioner(source, job.options, job.resources, progress).writeTo(destination);
    }
  }

  /** Null has the indexer read the files itself. */
  protected @Nullable IndexWorkers workers(
      String dataset, @Nullable Path indexDirectory, Map<String, String> parameters) {
    return null;
  }

  protected Counts count(String points, Inputs inputs, ReadOptions format, Bins bins)
      throws IOException {
    try (Dataset dataset =
            readOnce(
                DatasetLocation.local(PlainParquet.asGeoParquet(inputs, path(points), format)));
        Lease lease = dataset.lease()) {
      return new Binner(lease.snapshot(), points, bins).countAll();
    }
  }

  public static Dataset readOnce(DatasetLocation source) {
    return new Dataset(source, new Dataset.Options(new DataCache(0), Duration.ofDays(1), false));
  }
}
