package org.inlay.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.util.TaskCompletionListener;
import org.inlay.core.dataset.DatasetLocation;
import org.inlay.core.index.Lookup;
import org.inlay.tools.index.LookupKeys;
import org.inlay.tools.index.LookupKeys.Postings;
import org.inlay.tools.index.LookupWriter;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Sorts a lookup's postings, in blocks rather than one by one. Each task writes one range of them,
 * and a sample keeps the ranges even however often one value occurs.
 */
final class LookupJob {
  /** A task of the usual size gets a part of the usual size. */
  private static final long ROW_BYTES = Cluster.USUAL_TASK_BYTES / LookupWriter.POSTINGS_PER_PART;

  private LookupJob() {}

  static List<Lookup.Shard> run(Cluster cluster, IndexJob.Target target, List<LookupKeys> files) {
    long rows = files.stream().mapToLong(LookupKeys::rows).sum();
    int parts = (int) (1 + ROW_BYTES * rows / cluster.taskBytes(Cluster.USUAL_TASK_BYTES));
    JavaRDD<long[]> blocks =
        cluster
            .share(files, ROW_BYTES * rows)
            .mapPartitions(share -> new Blocks(target.data(), share));
    long[] cuts = parts == 1 ? new long[0] : cuts(blocks, rows, parts);
    // A part's number is its own hash, so each part is one task's, and they are in order.
    return blocks
        .flatMapToPair(block -> slices(block, cuts))
        .groupByKey(cuts.length + 1)
        .map(part -> target.writeLookupPart(sorted(part._2())))
        .collect();
  }

  /** The first posting of each part but the first. */
  private static long[] cuts(JavaRDD<long[]> blocks, long rows, int parts) {
    long stride = 1 + rows / KeySample.SAMPLE_SIZE;
    long[] sample = sorted(blocks.map(block -> drawn(block, stride)).collect());
    return IntStream.range(1, sample.length == 0 ? 0 : parts)
        .mapToLong(part -> sample[(int) ((long) sample.length * part / parts)])
        .toArray();
  }

  private static long[] drawn(long[] block, long stride) {
    SplittableRandom random = new SplittableRandom(Arrays.hashCode(block));
    return Arrays.stream(block).filter(unused -> random.nextLong(stride) == 0).toArray();
  }

  private static Iterator<Tuple2<Integer, long[]>> slices(long[] block, long[] cuts) {
    Arrays.sort(block);
    List<Tuple2<Integer, long[]>> slices = new ArrayList<>();
    for (int part = 0, end = 0; end < block.length; part++) {
      int start = end;
      while (end < block.length && (part == cuts.length || block[end] < cuts[part])) {
        end++;
      }
      if (end > start) {
        slices.add(new Tuple2<>(part, Arrays.copyOfRange(block, start, end)));
      }
    }
    return slices.iterator();
  }

  private static long[] sorted(Iterable<long[]> blocks) {
    return StreamSupport.stream(blocks.spliterator(), false)
        .flatMapToLong(Arrays::stream)
        .sorted()
        .toArray();
  }

  /** The postings of a task's files. */
  private static final class Blocks implements Iterator<long[]> {
    private final DatasetLocation dataset;
    private final Iterator<LookupKeys> files;
    private @Nullable Postings file;

    Blocks(SharedPath place, Iterator<LookupKeys> files) throws IOException {
      this.dataset = place.open();
      this.files = files;
      TaskContext.get().addTaskCompletionListener((TaskCompletionListener) done -> dataset.close());
    }

    @Override
    public boolean hasNext() {
      return file != null || files.hasNext();
    }

    @Override
    public long[] next() {
      try {
        file = file == null ? files.next().open(dataset.data()) : file;
        long[] block = file.next();
        file = block == null ? null : file;
        return block == null ? new long[0] : block;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
