package org.inlay.spark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.inlay.core.dataset.Indexer;
import org.inlay.core.dataset.Source;
import org.inlay.core.dataset.Surveyor;
import org.jspecify.annotations.Nullable;

/** Has the executors write the files' sidecars and index entries. */
record IndexJob(Cluster cluster, Place dataset, @Nullable Place indexDirectory)
    implements Surveyor {
  /** About the size of a file of the default preset. */
  private static final long FILE_BYTES = 8 << 20;

  @Override
  public List<byte[]> describe(List<Task> tasks) throws IOException {
    Place data = dataset;
    Place sidecars = indexDirectory;
    JavaRDD<Task> files = cluster.share(tasks, FILE_BYTES * tasks.size());
    return cluster.run(
        "Indexing", () -> files.mapPartitions(share -> describe(data, sidecars, share)).collect());
  }

  private static Iterator<byte[]> describe(
      Place data, @Nullable Place sidecars, Iterator<Task> tasks) throws IOException {
    try (Source source =
        sidecars == null ? data.open() : data.open().withSidecarsIn(sidecars.open().data())) {
      Indexer indexer = new Indexer(source, new Indexer.Options(List.of(), true));
      List<byte[]> entries = new ArrayList<>();
      while (tasks.hasNext()) {
        entries.add(indexer.describe(tasks.next()));
      }
      return entries.iterator();
    }
  }
}
