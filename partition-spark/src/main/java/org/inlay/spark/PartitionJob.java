package org.inlay.spark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.inlay.tools.partition.PartitionOptions;
import org.inlay.tools.partition.Partitioner;
import org.inlay.tools.partition.Progress;
import org.inlay.tools.partition.Steps;
import org.inlay.tools.partition.Survey;
import org.inlay.tools.partition.WrittenFile;
import org.inlay.tools.partition.source.RowSource;

/** Three passes over the input: for its extent, for the ranges of keys, and to sort and write. */
final class PartitionJob {
  /** A task's rows are counted before compression, and must still fill a few files. */
  private static final int FILES_PER_TASK = 8;

  private final Cluster cluster;
  private final RowSource source;
  private final Steps steps;
  private final Broadcast<Recipe> recipe;
  private final PartitionOptions options;
  private final Progress progress;
  private final JavaRDD<Integer> splits;

  PartitionJob(Cluster cluster, Recipe recipe, PartitionOptions options, Progress progress)
      throws IOException {
    this.cluster = cluster;
    this.steps = recipe.steps();
    this.source = steps.source();
    this.recipe = cluster.context().broadcast(recipe);
    this.options = options;
    this.progress = progress;
    this.splits =
        cluster.share(
            IntStream.range(0, source.splits().size()).boxed().toList(),
            source.uncompressedBytes());
  }

  List<WrittenFile> writeTo(StagedFiles staged) throws IOException {
    Broadcast<Survey> survey = cluster.context().broadcast(survey(recipe));
    Census census = census(recipe, survey, source.rows());
    Partitioner.report(survey.value(), census.groups(), options, progress);
    long taskBytes =
        cluster.taskBytes(
            Math.max(Cluster.USUAL_TASK_BYTES, FILES_PER_TASK * options.preset().targetFileBytes));
    KeyRanges ranges =
        new KeyRanges(
            cluster.context().broadcast(KeyRanges.plan(census, taskBytes, options.partitions())));
    WriteTask writer =
        new WriteTask(
            recipe, ranges, steps.keptInPaths(survey.value(), census.groups()), staged.dataset);

    List<WrittenFile> files = new ArrayList<>();
    Map<String, Integer> partsInDirectory = new HashMap<>();
    for (WriteTask.Result result : write(recipe, survey, writer)) {
      String name = result.file().name();
      if (!options.by().hasCells()) {
        String directory = name.substring(0, name.lastIndexOf('/') + 1);
        name =
            WrittenFile.partName(directory, partsInDirectory.merge(directory, 1, Integer::sum) - 1);
      }
      staged.add(name, result.stagedName());
      files.add(new WrittenFile(name, result.file().rows(), result.file().bytes()));
    }
    Partitioner.checkComplete(files, source);
    return files;
  }

  // What a task uses is a parameter, so that its closure does not hold this object.
  private Survey survey(Broadcast<Recipe> input) throws IOException {
    return phase(
        "Reading",
        () ->
            splits
                .mapPartitions(
                    share ->
                        List.of(input.value().steps().survey(input.value().splits(share)))
                            .iterator())
                .treeReduce(Survey::addAll));
  }

  private Census census(Broadcast<Recipe> input, Broadcast<Survey> survey, long rows)
      throws IOException {
    return phase(
        "Sampling",
        () ->
            splits
                .mapPartitions(
                    share ->
                        List.of(
                                Census.of(
                                    new KeyedRows(input.value(), survey.value(), share),
                                    rows,
                                    TaskContext.getPartitionId()))
                            .iterator())
                .treeReduce(Census::plus));
  }

  private List<WriteTask.Result> write(
      Broadcast<Recipe> input, Broadcast<Survey> survey, WriteTask writer) throws IOException {
    KeyRanges ranges = writer.ranges();
    JavaPairRDD<byte[], byte[]> records =
        splits.mapPartitionsToPair(
            share -> new Shuffle.Sent(new KeyedRows(input.value(), survey.value(), share), ranges));
    return phase(
        "Writing", () -> Shuffle.sort(records, ranges).mapPartitions(writer::run).collect());
  }

  private <T> T phase(String name, Cluster.Job<T> job) throws IOException {
    progress.phase(name, 0);
    return cluster.run(name, job);
  }
}
