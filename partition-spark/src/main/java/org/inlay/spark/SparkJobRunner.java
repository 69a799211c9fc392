package org.inlay.spark;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.inlay.commands.JobRunner;
import org.inlay.core.dataset.DatasetLayout;
import org.inlay.core.remote.RemoteUri;
import org.inlay.tools.bin.Bins;
import org.inlay.tools.bin.Counts;
import org.inlay.tools.index.IndexWorkers;
import org.inlay.tools.input.Inputs;
import org.inlay.tools.input.ReadOptions;
import org.inlay.tools.partition.Progress;
import org.inlay.tools.partition.WrittenFile;
import org.inlay.tools.partition.key.KeyColumn;
import org.inlay.tools.partition.output.Destination;
import org.inlay.tools.partition.source.RowSource;
import org.jspecify.annotations.Nullable;

/** Runs the commands' partitioning, indexing and binning as Spark jobs. */
final class SparkJobRunner extends JobRunner {
  private final Cluster cluster;
  private final LocalCopies copies;
  private final PrintWriter notes;

  SparkJobRunner(Cluster cluster, LocalCopies copies, PrintWriter notes) {
    this.cluster = cluster;
    this.copies = copies;
    this.notes = notes;
  }

  @Override
  protected Path path(String text) throws IOException {
    return RemoteUri.isRemote(text) ? copies.of(text) : Path.of(text);
  }

  @Override
  protected boolean isSame(Path file, String text) throws IOException {
    return RemoteUri.isRemote(text) ? copies.isCopy(file, text) : super.isSame(file, text);
  }

  @Override
  protected void connect(String location) throws IOException {
    cluster.place(location, Map.of()).connect();
  }

  @Override
  protected List<WrittenFile> partition(
      Partitioning job, Destination destination, Progress progress) throws IOException {
    SharedPath output = cluster.place(job.output(), job.parameters());
    try (StagedFiles staged =
        new StagedFiles(output, new IndexJob(cluster, new IndexJob.Target(output, null)))) {
      List<SharedPath> inputs = new ArrayList<>();
      for (RowSource.Input dataset : job.datasets()) {
        String location = dataset.location();
        inputs.add(
            job.converted().holds(location)
                ? staged.share(Path.of(location))
                : cluster.place(location, job.parameters()));
      }
      List<WrittenFile> files;
      try (JobSpec spec =
          new JobSpec(
              inputs,
              job.datasets().stream().map(RowSource.Input::options).toList(),
              job.options())) {
        KeyColumn.checkKey(spec.steps().source().schema(), destination.key());
        files =
            new PartitionJob(cluster, spec, job.options(), progress)
                .writeTo(staged, destination.keptFileNames());
      }
      progress.phase("Indexing", 0);
      destination.commit(staged, job.options().lookups(), progress::warn);
      return files;
    }
  }

  @Override
  protected IndexWorkers workers(
      String dataset, @Nullable Path indexDirectory, Map<String, String> parameters) {
    if (indexDirectory != null && copies.holds(indexDirectory)) {
      throw new IllegalArgumentException(
          "--index-dir takes a folder that every machine has mounted");
    }
    return new IndexJob(
        cluster,
        new IndexJob.Target(
            cluster.place(dataset, parameters),
            indexDirectory == null ? null : cluster.place(indexDirectory.toString(), Map.of())));
  }

  @Override
  protected Counts count(String points, Inputs inputs, ReadOptions format, Bins bins)
      throws IOException {
    try {
      return countOnCluster(points, format, bins);
    } catch (UnsplittableInputException e) {
      notes.println(RemoteUri.display(points) + ": the driver counts alone, as " + e.getMessage());
      return super.count(points, inputs, format, bins);
    }
  }

  private Counts countOnCluster(String points, ReadOptions format, Bins bins)
      throws IOException, UnsplittableInputException {
    if (!RemoteUri.isRemote(points) && Inputs.isPipe(Path.of(points))) {
      throw new UnsplittableInputException("it is a pipe; save it as a file");
    }
    String name = RemoteUri.display(points);
    SharedPath place = cluster.place(points, Map.of());
    if (points.matches("(?i).*\\.(csv|tsv|psv|txt)")) {
      return new TextBinJob(place, name).count(cluster, format, bins);
    }
    if (!DatasetLayout.hasParquetExtension(points)
        && (points.endsWith(".gdb") || !place.files().getFileStatus(place.path()).isDirectory())) {
      throw new UnsplittableInputException(
          "it is named neither as Parquet nor as uncompressed text; unpack or convert it");
    }
    if (format.crs() != null || format.geometry() != null) {
      throw new UnsplittableInputException("its geometry is given by options; partition it first");
    }
    return ParquetBinJob.count(cluster, place, bins);
  }
}
