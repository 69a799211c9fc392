package org.inlay.tools.partition.sort;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.inlay.tools.write.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Sorts any number of records within a memory budget.
 *
 * <p>Each thread sorts batches that are small enough for the processor's cache. When memory runs
 * short it merges some of those into one run on disk. One last merge reads all runs, so a record is
 * written to disk at most once.
 */
public final class Sorter implements Closeable {
  private final BlockPool pool;
  private final long budget;
  private final long runBytes;
  private final Path spillDirectory;
  private final List<SpillFile> files = new ArrayList<>();
  private final List<Run> spilled = new ArrayList<>();
  private List<Records> inMemory = new ArrayList<>();
  private long inMemoryBytes;
  private boolean overflowing;

  /** Gives records their order. */
  public interface KeyFunction {
    /**
     * Appends a key of 8 to {@link Records#MAX_KEY_BYTES} bytes that is not equal to, or the start
     * of, any other.
     */
    void writeKey(byte[] payload, int from, int to, long rowNumber, Bytes key) throws IOException;
  }

  /**
   * Creates an empty sorter.
   *
   * @param threads how many {@link Feeder}s will work at once
   */
  public Sorter(BlockPool pool, long budget, int threads, Path spillDirectory) {
    this.pool = pool;
    this.budget = budget;
    this.runBytes = budget / threads;
    this.spillDirectory = spillDirectory;
  }

  /** Says that the records will not fit, so that spilling starts before memory is full. */
  public synchronized void expectOverflow() {
    overflowing = true;
  }

  public synchronized int spilledRuns() {
    return spilled.size();
  }

  /** Reads the records in order. Call it once, after all feeders are done. */
  public synchronized Merge merge() {
    List<Run> runs = new ArrayList<>(spilled);
    runs.addAll(inMemory);
    return new Merge(runs, pool);
  }

  /** Keeps a sorted batch, and returns the batches that the caller must now spill. */
  private synchronized List<Records> keep(Records sorted) {
    inMemory.add(sorted);
    inMemoryBytes += sorted.bytes();
    overflowing |= pool.lentBytes() > budget;
    if (!overflowing || inMemoryBytes < runBytes) {
      return List.of();
    }
    List<Records> claimed = inMemory;
    inMemory = new ArrayList<>();
    inMemoryBytes = 0;
    return claimed;
  }

  private synchronized SpillFile newFile() throws IOException {
    SpillFile file = new SpillFile(spillDirectory, pool);
    files.add(file);
    return file;
  }

  private synchronized void addSpilled(Run run) {
    spilled.add(run);
  }

  @Override
  public synchronized void close() throws IOException {
    for (SpillFile file : files) {
      file.close();
    }
  }

  public Feeder feeder(KeyFunction keys) {
    return new Feeder(keys);
  }

  /** One thread's way in. */
  public final class Feeder {
    private final KeyFunction keys;
    private final BatchSort sort = new BatchSort();
    private @Nullable SpillFile file;

    private Feeder(KeyFunction keys) {
      this.keys = keys;
    }

    /** Takes over a batch of up to a million records whose keys are their row numbers. */
    public void add(Records batch) throws IOException {
      List<Records> toSpill = keep(sort.sort(batch, keys, pool));
      if (!toSpill.isEmpty()) {
        if (file == null) {
          file = newFile();
        }
        addSpilled(file.write(new Merge(toSpill, pool)));
      }
    }
  }
}
