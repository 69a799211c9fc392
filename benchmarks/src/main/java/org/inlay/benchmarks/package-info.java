/** Inlay beside its peers, on the same rows, in one run. */
@NullMarked
package org.inlay.benchmarks;

import org.jspecify.annotations.NullMarked;
