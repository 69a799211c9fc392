package org.inlay.spark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.inlay.tools.partition.GroupSize;
import org.inlay.tools.partition.InputSummary;
import org.inlay.tools.partition.PartitionOptions;
import org.inlay.tools.partition.PartitionSteps;
import org.inlay.tools.partition.Partitioner;
import org.inlay.tools.partition.Progress;
import org.inlay.tools.partition.WrittenFile;
import org.inlay.tools.partition.source.RowSource;

/**
 * Runs {@code partition} on Spark, in three passes over the input: for its extent, for the ranges
 * of keys, and to sort and write.
 */
final class PartitionJob {
  /** A task's rows are counted before compression, and must still fill a few files. */
  private static final int FILES_PER_TASK = 8;

  private final Cluster cluster;
  private final RowSource source;
  private final PartitionSteps steps;
  private final Broadcast<JobSpec> spec;
  private final PartitionOptions options;
  private final Progress progress;
  private final JavaRDD<Integer> splits;

  PartitionJob(Cluster cluster, JobSpec spec, PartitionOptions options, Progress progress)
      throws IOException {
    this.cluster = cluster;
    this.steps = spec.steps();
    this.source = steps.source();
    this.spec = cluster.context().broadcast(spec);
    this.options = options;
    this.progress = progress;
    this.splits =
        cluster.share(
            IntStream.range(0, source.splits().size()).boxed().toList(),
            source.uncompressedBytes());
  }

  List<WrittenFile> writeTo(StagedFiles staged, List<String> otherFiles) throws IOException {
    Broadcast<InputSummary> summary = cluster.context().broadcast(summarise(spec));
    KeySample sample = sampleKeys(spec, summary, source.rows());
    Partitioner.report(summary.value(), sample.groups(), options, progress);
    Set<String> keptInPaths = steps.keptInPaths(summary.value(), sample.groups(), otherFiles);
    WriteTask writer =
        new WriteTask(spec, ranges(spec, summary, sample), keptInPaths, staged.dataset);
    List<WrittenFile> files = name(write(spec, summary, writer), staged);
    Partitioner.checkComplete(files, source);
    return files;
  }

  /** Numbers the files of each directory, and of each cell that several tasks have shared. */
  private List<WrittenFile> name(List<WriteTask.Result> results, StagedFiles staged) {
    boolean cells = options.by().hasCells();
    Map<String, List<WriteTask.Result>> series = new LinkedHashMap<>();
    for (WriteTask.Result result : results) {
      String name = result.file().name();
      String prefix = cells ? name + "." : name.substring(0, name.lastIndexOf('/') + 1);
      series.computeIfAbsent(prefix, unused -> new ArrayList<>()).add(result);
    }
    List<WrittenFile> files = new ArrayList<>();
    series.forEach(
        (prefix, parts) -> {
          for (int i = 0; i < parts.size(); i++) {
            WrittenFile file = parts.get(i).file();
            String name =
                cells && parts.size() == 1 ? file.name() : WrittenFile.partName(prefix, i);
            staged.add(name, parts.get(i).stagedName());
            files.add(new WrittenFile(name, file.rows(), file.bytes()));
          }
        });
    return files;
  }

  // What a task uses is a parameter, so that its closure does not hold this object.
  private InputSummary summarise(Broadcast<JobSpec> input) throws IOException {
    return phase(
        "Reading",
        () ->
            splits
                .mapPartitions(
                    share ->
                        List.of(input.value().steps().summarise(input.value().splits(share)))
                            .iterator())
                .treeReduce(InputSummary::addAll));
  }

  private KeySample sampleKeys(Broadcast<JobSpec> input, Broadcast<InputSummary> summary, long rows)
      throws IOException {
    return phase(
        "Sampling",
        () ->
            splits
                .mapPartitions(
                    share ->
                        List.of(
                                KeySample.of(
                                    new KeyedRows(input.value(), summary.value(), share),
                                    rows,
                                    TaskContext.getPartitionId()))
                            .iterator())
                .treeReduce(KeySample::plus));
  }

  private KeyRanges ranges(
      Broadcast<JobSpec> input, Broadcast<InputSummary> summary, KeySample sample)
      throws IOException {
    long taskBytes =
        cluster.taskBytes(
            Math.max(Cluster.USUAL_TASK_BYTES, FILES_PER_TASK * options.preset().targetFileBytes));
    List<GroupSize> groups = sample.groups();
    KeyRanges even =
        new KeyRanges(
            cluster, groups, taskBytes, null, new SampledCuts(sample.sample(), taskBytes)::of);
    Integer files = options.partitions();
    if (files == null) {
      return even;
    }
    JavaPairRDD<byte[], byte[]> keys =
        records(input, summary, even)
            .filter(record -> !Shuffle.isTally(record._1()))
            .mapValues(row -> new byte[0]);
    ExactCuts cuts =
        phase(
            "Dividing",
            () -> new ExactCuts(groups, taskBytes, files, Shuffle.sort(keys, even).keys()));
    return new KeyRanges(cluster, groups, taskBytes, files, cuts::of);
  }

  private JavaPairRDD<byte[], byte[]> records(
      Broadcast<JobSpec> input, Broadcast<InputSummary> summary, KeyRanges ranges) {
    return splits.mapPartitionsToPair(
        share -> new Shuffle.Sent(new KeyedRows(input.value(), summary.value(), share), ranges));
  }

  private List<WriteTask.Result> write(
      Broadcast<JobSpec> input, Broadcast<InputSummary> summary, WriteTask writer)
      throws IOException {
    JavaPairRDD<byte[], byte[]> sorted =
        Shuffle.sort(records(input, summary, writer.ranges()), writer.ranges());
    return phase("Writing", () -> sorted.mapPartitions(writer::run).collect());
  }

  private <T> T phase(String name, Cluster.Job<T> job) throws IOException {
    progress.phase(name, 0);
    return cluster.run(name, job);
  }
}
