package org.inlay.core.storage;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.inlay.core.storage.RemoteBlockCache.Block;
import org.inlay.core.storage.RemoteBlockCache.Run;

/**
 * Ranges of remote files that are about to be read. They are fetched together, and stay in memory
 * while the plan is held. Ranges of local files are ignored. For one thread.
 */
public final class ReadPlan {
  /**
   * The unwanted bytes that one round of requests may take in, so as to be fewer. It spans the
   * attribute columns of a row group prepared for tiles, and takes a few milliseconds to arrive.
   */
  private static final int SPARE_BLOCKS = (448 << 10) / RemoteBlockCache.SIZE;

  private final Map<RemoteBlockCache, BitSet> missing = new LinkedHashMap<>();
  private final Set<Block> held = new HashSet<>();
  private final LongPredicate mayHold;
  private long missingBlocks;
  private boolean full;

  private record Gap(RemoteBlockCache file, BitSet wanted, Run run) {}

  public ReadPlan() {
    this(bytes -> true);
  }

  /** A plan that leaves out any range which would make it hold more bytes than it may. */
  public ReadPlan(LongPredicate mayHold) {
    this.mayHold = mayHold;
  }

  /** Whether a range has been left out for want of memory. */
  public boolean isFull() {
    return full;
  }

  /** A range that does not lie in the file is left for the read itself to report. */
  public ReadPlan add(StoredFile file, long offset, long length) {
    RemoteBlockCache blocks = file.blocks();
    if (blocks == null || offset < 0 || length <= 0 || length > file.size() - offset) {
      return this;
    }
    if (!mayHold.test(bytes() + length)) {
      full = true;
      return this;
    }
    Run run = Run.covering(offset, length);
    for (int number = run.first(); number < run.end(); number++) {
      Block block = blocks.find(number);
      if (block == null) {
        BitSet wanted = missing.computeIfAbsent(blocks, unused -> new BitSet());
        missingBlocks += wanted.get(number) ? 0 : 1;
        wanted.set(number);
      } else if (held.add(block)) {
        blocks.keep(number, block);
      }
    }
    return this;
  }

  /** The memory that the ranges take, once they have arrived. */
  public long bytes() {
    return (held.size() + missingBlocks) * RemoteBlockCache.SIZE;
  }

  /** Whether every range has arrived or is on its way. */
  public boolean isSent() {
    return missing.isEmpty();
  }

  /** Sends for what has been added since the last call, without waiting for it. */
  public ReadPlan send(IoCounters io) {
    bridgeGaps();
    missing.forEach(
        (file, numbers) -> runs(numbers).forEach(run -> held.addAll(file.request(run, io))));
    missing.clear();
    missingBlocks = 0;
    return this;
  }

  /** Each gap that is filled saves one request, so the smallest go first. */
  private void bridgeGaps() {
    List<Gap> gaps = new ArrayList<>();
    missing.forEach(
        (file, numbers) -> {
          List<Run> runs = runs(numbers);
          for (int i = 1; i < runs.size(); i++) {
            int first = runs.get(i - 1).end();
            int end = runs.get(i).first();
            gaps.add(new Gap(file, numbers, new Run(first, end)));
          }
        });
    gaps.sort(Comparator.comparingInt(gap -> gap.run.size()));
    int spare = SPARE_BLOCKS;
    for (Gap gap : gaps) {
      IntStream numbers = IntStream.range(gap.run.first(), gap.run.end());
      if (gap.run.size() <= spare && numbers.allMatch(n -> gap.file.find(n) == null)) {
        gap.wanted.set(gap.run.first(), gap.run.end());
        spare -= gap.run.size();
      }
    }
  }

  private static List<Run> runs(BitSet numbers) {
    List<Run> runs = new ArrayList<>();
    for (int first = numbers.nextSetBit(0); first >= 0; ) {
      int end = numbers.nextClearBit(first);
      runs.add(new Run(first, end));
      first = numbers.nextSetBit(end);
    }
    return runs;
  }
}
