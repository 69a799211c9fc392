package org.inlay.tools.partition;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The memory, cores and temporary directory that a job may use. None of it changes the bytes
 * written.
 *
 * @param memory the heap that the whole job may use
 * @param tempDirectory where the sort spills; null for the destination's choice
 */
public record Resources(long memory, int cores, @Nullable Path tempDirectory) {
  private static final long MEGABYTE = 1 << 20;
  private static final long MIN_MEMORY = 48 * MEGABYTE;

  /** For a thread's input pages, its batch and a sorted run worth spilling. */
  private static final long MEMORY_PER_THREAD = 128 * MEGABYTE;

  /**
   * A row group is in memory as rows read back, as pages in a growing buffer, and as their copy.
   */
  private static final int COPIES_OF_ROW_GROUP = 4;

  /** The whole heap and every core. */
  public static Resources available() {
    Runtime runtime = Runtime.getRuntime();
    return new Resources(runtime.maxMemory(), runtime.availableProcessors(), null);
  }

  /** Fails at the start on what would otherwise fail after much of the work. */
  void check(Preset preset) {
    if (tempDirectory != null
        && !(Files.isDirectory(tempDirectory) && Files.isWritable(tempDirectory))) {
      throw new IllegalArgumentException(
          "--temp-dir: " + tempDirectory + " is not a writable directory");
    }
    long needed = Math.max(MIN_MEMORY, 7L * preset.rowGroupBytes);
    if (memory < needed) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "the %s preset needs at least --memory %dm",
              preset.name().toLowerCase(Locale.ROOT),
              2 * Long.highestOneBit(needed) / MEGABYTE));
    }
  }

  int threads() {
    return (int) Math.max(1, Math.min(cores, memory / MEMORY_PER_THREAD));
  }

  /** For rows being sorted. The rest is for pages being read or written, and for the collector. */
  long sortBytes() {
    return (memory - MIN_MEMORY / 2) * 2 / 5;
  }

  int rowGroupsInFlight(Preset preset) {
    long affordable = memory / 2 / COPIES_OF_ROW_GROUP / preset.rowGroupBytes;
    return (int) Math.max(1, Math.min(3L * threads(), affordable));
  }
}
