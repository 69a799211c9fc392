package org.inlay.spark;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.inlay.core.dataset.FileKeys;
import org.inlay.core.dataset.Indexer;
import org.inlay.core.dataset.Source;
import org.inlay.core.dataset.Surveyor;
import org.inlay.core.index.Lookup;
import org.jspecify.annotations.Nullable;

/** Has the executors write the files' sidecars and index entries, and the lookups. */
record IndexJob(Cluster cluster, IndexJob.Target target) implements Surveyor {
  /** About the size of a file of the default preset. */
  private static final long FILE_BYTES = 8 << 20;

  /** A dataset, and where its sidecars go if not into it. */
  record Target(Place data, @Nullable Place indexDirectory) implements Serializable {
    Iterator<byte[]> describe(Iterator<Task> tasks) throws IOException {
      try (Source source = open()) {
        Indexer indexer = indexer(source);
        List<byte[]> entries = new ArrayList<>();
        while (tasks.hasNext()) {
          entries.add(indexer.describe(tasks.next()));
        }
        return entries.iterator();
      }
    }

    Lookup.Part writeLookupPart(long[] postings) throws IOException {
      try (Source source = open()) {
        return indexer(source).writeLookupPart(postings);
      }
    }

    private Source open() throws IOException {
      return indexDirectory == null
          ? data.open()
          : data.open().withSidecarsIn(indexDirectory.open().data());
    }

    private static Indexer indexer(Source source) throws IOException {
      return new Indexer(source, new Indexer.Options(List.of(), true));
    }
  }

  @Override
  public List<byte[]> describe(List<Task> tasks) throws IOException {
    JavaRDD<Task> files = cluster.share(tasks, FILE_BYTES * tasks.size());
    return cluster.run("Indexing", () -> files.mapPartitions(target::describe).collect());
  }

  @Override
  public List<Lookup.Part> writeLookup(List<FileKeys> files) throws IOException {
    return cluster.run("Building a lookup", () -> LookupJob.run(cluster, target, files));
  }
}
