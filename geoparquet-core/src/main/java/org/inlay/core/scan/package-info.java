/**
 * Running a request. {@link Scan} is the one way that rows are found, and the rest steers it or
 * feeds on it: {@link MapRows} for maps, {@link SortedRows} for sorting, {@link Summaries} and
 * {@link Grouping} for aggregates, and {@code ReadAhead} to fetch what a remote scan will need.
 */
@NullMarked
package org.inlay.core.scan;

import org.jspecify.annotations.NullMarked;
