package org.inlay.tools.partition.sort;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.inlay.core.write.ByteBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Sorts any number of rows within a memory budget. Thread-safe.
 *
 * <p>Each thread sorts batches whose keys fit in the processor's cache. When memory runs short it
 * merges some of those into one run on disk. One last merge reads all runs, so a row is written to
 * disk at most once.
 */
public final class ExternalSorter implements Closeable {
  private static final int MAX_BATCH_BYTES = (8 << 20) - 64;

  /** Longer runs would take more memory and be no faster. */
  private static final int MAX_RUN_BYTES = 512 << 20;

  private static final int LEAST_BATCHES_IN_RUN = 8;

  private final long budget;
  private final long runBytes;
  private final int batchBytes;
  private final Path spillDirectory;
  private final List<SortedRunFile> files = new ArrayList<>();
  private final List<RunCursor> spilled = new ArrayList<>();

  /** The arrays of batches that are done with. Reusing them spares the collector. */
  private final Deque<byte[]> spare = new ArrayDeque<>();

  private List<SortedBlock> inMemory = new ArrayList<>();
  private long inMemoryBytes;
  private boolean overflowing;

  /** Gives rows their order. */
  public interface KeyFunction {
    /** Appends a key of 8 to 65,535 bytes that is not equal to, or the start of, any other. */
    void writeKey(byte[] row, int from, int to, long rowNumber, ByteBuilder key);
  }

  /**
   * Creates an empty sorter.
   *
   * @param threads how many {@link Feeder}s will work at once
   */
  public ExternalSorter(long budget, int threads, Path spillDirectory) {
    this.budget = budget;
    this.runBytes = Math.min(MAX_RUN_BYTES, budget / threads);
    this.batchBytes = (int) Math.min(MAX_BATCH_BYTES, runBytes / LEAST_BATCHES_IN_RUN);
    this.spillDirectory = spillDirectory;
  }

  public SortBatch newBatch() {
    byte[] array;
    synchronized (this) {
      array = spare.poll();
    }
    return new SortBatch(array == null ? new byte[batchBytes] : array);
  }

  /** Says that the rows will not fit, so that spilling starts before memory is full. */
  public synchronized void expectOverflow() {
    overflowing = true;
  }

  public synchronized int spilledRuns() {
    return spilled.size();
  }

  /** Reads the rows in order. Call it once, after all feeders are done. */
  public synchronized LoserTreeMerge merge() {
    List<RunCursor> runs = new ArrayList<>(spilled);
    inMemory.forEach(block -> runs.add(block.cursor()));
    spilled.clear(); // The merge lets go of each run as it ends.
    inMemory.clear();
    spare.clear();
    return new LoserTreeMerge(runs);
  }

  /** Keeps a sorted batch, and returns the batches that the caller must now spill. */
  private synchronized List<SortedBlock> keep(SortedBlock sorted) {
    inMemory.add(sorted);
    inMemoryBytes += sorted.bytes();
    overflowing |= inMemoryBytes > budget;
    if (!overflowing || inMemoryBytes < runBytes) {
      return List.of();
    }
    List<SortedBlock> claimed = inMemory;
    inMemory = new ArrayList<>();
    inMemoryBytes = 0;
    return claimed;
  }

  private synchronized SortedRunFile newFile() throws IOException {
    SortedRunFile file = new SortedRunFile(spillDirectory);
    files.add(file);
    return file;
  }

  private synchronized void addSpilled(RunCursor run, List<SortedBlock> emptied) {
    spilled.add(run);
    for (SortedBlock block : emptied) {
      if (block.rows().length == batchBytes && (long) spare.size() * batchBytes < runBytes) {
        spare.push(block.rows());
      }
    }
  }

  @Override
  public synchronized void close() throws IOException {
    for (SortedRunFile file : files) {
      file.close();
    }
  }

  public Feeder feeder(KeyFunction keys) {
    return new Feeder(keys);
  }

  /** One thread's way in. */
  public final class Feeder {
    private final BatchSort sort;
    private @Nullable SortedRunFile file;

    private Feeder(KeyFunction keys) {
      this.sort = new BatchSort(keys);
    }

    /** Takes over a batch that has some rows. */
    public void add(SortBatch batch) throws IOException {
      List<SortedBlock> toSpill = keep(sort.sort(batch));
      if (!toSpill.isEmpty()) {
        if (file == null) {
          file = newFile();
        }
        addSpilled(
            file.write(new LoserTreeMerge(toSpill.stream().map(SortedBlock::cursor).toList())),
            toSpill);
      }
    }
  }
}
