/** Parquet's physical layer: footers, page positions and batch decoding. */
@NullMarked
package org.inlay.core.parquet;

import org.jspecify.annotations.NullMarked;
