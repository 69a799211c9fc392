package org.inlay.core.scan;

import org.inlay.core.prefetch.GeometrySubstitutes;
import org.inlay.core.scan.CandidateQueue.DepthFirst;
import org.inlay.core.schema.Attribute;
import org.jspecify.annotations.Nullable;

/**
 * How a scan differs from one that returns every matching row in the order of their ids.
 *
 * @param queue decides the order in which files, row groups and pages are visited
 * @param shortcut may answer for any of them from its statistics, so that it is not read
 * @param pagedBy the attribute whose page statistics the queue or the shortcut uses, if any
 * @param readsGeometry whether the caller will decode the geometry of most rows that it is given
 * @param substitutes what a map reads in place of geometries, or null if the rows are not for a map
 */
public record ScanOptions(
    CandidateQueue queue,
    StatisticsShortcut shortcut,
    @Nullable Attribute pagedBy,
    boolean readsGeometry,
    @Nullable GeometrySubstitutes substitutes) {

  /** Every matching row, in the order of their ids. */
  public static ScanOptions allRows(boolean readsGeometry) {
    return new ScanOptions(new DepthFirst(), StatisticsShortcut.NONE, null, readsGeometry, null);
  }

  /** In the order of their ids, the matching rows that the shortcut does not answer for. */
  public static ScanOptions of(StatisticsShortcut shortcut, @Nullable Attribute pagedBy) {
    return of(new DepthFirst(), shortcut, pagedBy);
  }

  public static ScanOptions of(
      CandidateQueue queue, StatisticsShortcut shortcut, @Nullable Attribute pagedBy) {
    return new ScanOptions(queue, shortcut, pagedBy, false, null);
  }

  public ScanOptions forMap(GeometrySubstitutes read) {
    return new ScanOptions(queue, shortcut, pagedBy, readsGeometry, read);
  }
}
