package org.inlay.tools.partition;

import org.inlay.core.write.PageFormat;

/** Sizes of files, row groups and pages that suit one use. */
public enum Preset {
  /** Under 1 MB, for clients that fetch whole files. */
  POINTS(800_000, 1_000_000, 256 << 10, new PageFormat(256, false, false)),
  /** 1 to 10 MB, for serving maps. */
  TILES(7_000_000, 10_000_000, 4 << 20, PageFormat.SERVING),
  /** 50 to 200 MB. */
  ANALYTICS(150_000_000, 200_000_000, 32 << 20, new PageFormat(1024, false, false)),
  /** 128 to 512 MB. */
  SPARK(400_000_000, 512_000_000, 64 << 20, new PageFormat(4096, false, false));

  /** Rows are shared evenly among the fewest files of at most this size, so each is over half. */
  public final long targetFileBytes;

  final long maxFileBytes;

  /** Before compression. */
  final int rowGroupBytes;

  @SuppressWarnings("ImmutableEnumChecker") // a record of primitives
  final PageFormat pages;

  Preset(long targetFileBytes, long maxFileBytes, int rowGroupBytes, PageFormat pages) {
    this.targetFileBytes = targetFileBytes;
    this.maxFileBytes = maxFileBytes;
    this.rowGroupBytes = rowGroupBytes;
    this.pages = pages;
  }
}
