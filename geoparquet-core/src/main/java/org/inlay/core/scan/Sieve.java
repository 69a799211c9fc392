package org.inlay.core.scan;

import java.io.IOException;
import org.inlay.core.filter.Statistics;

/** Lets a scan's consumer deal with a whole file, row group or page from its statistics. */
@FunctionalInterface
interface Sieve {
  Sieve NONE = (region, allMatch) -> false;

  /** True if the consumer has no use for the region's rows, or has now accounted for them. */
  boolean absorbs(Statistics region, boolean allMatch) throws IOException;
}
