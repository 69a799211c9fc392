package org.inlay.spark;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.inlay.commands.JobRunner;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.remote.RemoteUri;
import org.inlay.tools.bin.Binner;
import org.inlay.tools.bin.Bins;
import org.inlay.tools.bin.Counts;
import org.jspecify.annotations.Nullable;

/** Counts Parquet points: a task takes some of a file's row groups. */
final class ParquetBinJob implements Serializable {
  private static final long serialVersionUID = 1;

  private final SharedPath points;
  private final Bins bins;
  private transient @Nullable Snapshot snapshot;

  private ParquetBinJob(SharedPath points, Bins bins) {
    this.points = points;
    this.bins = bins;
  }

  static Counts count(Cluster cluster, SharedPath points, Bins bins)
      throws IOException, UnsplittableInputException {
    ParquetBinJob job = new ParquetBinJob(points, bins);
    if (job.snapshot().schema().geometry() == null) {
      throw new UnsplittableInputException("it has no geometry column; partition it first");
    }
    Binner binner = job.binner();
    long evenShare = binner.bytes() / cluster.context().defaultParallelism();
    List<Binner.Share> shares =
        binner.shares(Math.min(cluster.taskBytes(Cluster.USUAL_TASK_BYTES), evenShare));
    Broadcast<ParquetBinJob> shared = cluster.context().broadcast(job);
    JavaRDD<Counts> counts =
        cluster.share(shares, binner.bytes()).map(share -> shared.value().binner().count(share));
    return cluster.run("Counting", () -> counts.treeReduce(Counts::addAll));
  }

  private Binner binner() throws IOException {
    return new Binner(snapshot(), RemoteUri.display(points.location()), bins);
  }

  private synchronized Snapshot snapshot() throws IOException {
    if (snapshot == null) {
      snapshot = JobRunner.readOnce(points.open()).snapshot();
    }
    return snapshot;
  }
}
