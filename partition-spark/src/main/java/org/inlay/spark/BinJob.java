package org.inlay.spark;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.inlay.core.DataException;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.read.DataFile;
import org.inlay.core.remote.Address;
import org.inlay.tools.bin.Binner;
import org.inlay.tools.bin.Bins;
import org.inlay.tools.bin.Counts;
import org.inlay.tools.cli.Engine;
import org.inlay.tools.input.ReadOptions;
import org.jspecify.annotations.Nullable;

/** Counts Parquet points: a task takes some of a file's row groups. */
final class BinJob implements Serializable {
  private static final long serialVersionUID = 1;

  private final Place points;
  private final Bins bins;
  private transient @Nullable Snapshot snapshot;

  private record Share(int file, String fingerprint, int number, int of) implements Serializable {}

  private BinJob(Place points, Bins bins) {
    this.points = points;
    this.bins = bins;
  }

  /** Null if the input is neither a folder nor named as Parquet, or is given a CRS. */
  static @Nullable Counts count(Cluster cluster, Place points, ReadOptions format, Bins bins)
      throws IOException {
    boolean isParquet =
        points.location().matches("(?i).*\\.(parquet|geoparquet|parq|pq)")
            || (points.files().getFileStatus(points.path()).isDirectory()
                && !points.location().endsWith(".gdb"));
    if (!isParquet || format.crs() != null) {
      return null;
    }
    BinJob job = new BinJob(points, bins);
    List<DataFile> files = job.snapshot().files();
    long bytes = files.stream().mapToLong(file -> file.stored().size()).sum();
    long shareBytes =
        Math.min(
            cluster.taskBytes(Cluster.USUAL_TASK_BYTES),
            1 + bytes / cluster.context().defaultParallelism());
    List<Share> shares = new ArrayList<>();
    for (int file = 0; file < files.size(); file++) {
      int count = (int) (1 + files.get(file).stored().size() / shareBytes);
      for (int number = 0; number < count; number++) {
        shares.add(new Share(file, files.get(file).entry().fingerprint(), number, count));
      }
    }
    Broadcast<BinJob> shared = cluster.context().broadcast(job);
    return sum(cluster, cluster.share(shares, bytes).map(share -> shared.value().count(share)));
  }

  private Counts count(Share share) throws IOException {
    List<DataFile> files = snapshot().files();
    if (share.file >= files.size()
        || !files.get(share.file).entry().fingerprint().equals(share.fingerprint)) {
      throw new DataException(
          Address.display(points.location()),
          "an executor finds other files there than the driver did");
    }
    return Binner.count(
        snapshot(),
        Address.display(points.location()),
        bins,
        files.get(share.file),
        share.number,
        share.of);
  }

  static Counts sum(Cluster cluster, JavaRDD<Counts> parts) throws IOException {
    return cluster.run(
        "Counting",
        () ->
            parts.treeReduce(
                (sum, part) -> {
                  sum.addAll(part);
                  return sum;
                }));
  }

  private synchronized Snapshot snapshot() throws IOException {
    if (snapshot == null) {
      snapshot = Engine.readOnce(points.open()).snapshot();
    }
    return snapshot;
  }
}
