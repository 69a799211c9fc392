package org.inlay.tools.partition.key;

/** Decides which rows share a file. Implementations are thread-safe. */
public interface PartitionStrategy {
  /** The file, in a strategy of cells, for rows that have no geometry or lie in no cell. */
  String UNPLACED = "unplaced";

  /** Files are even ranges of the sort order. */
  PartitionStrategy RANGES = shape -> "";

  /**
   * The name, without an extension, of the one file for this shape's cell; or the empty string if
   * files are ranges of the curve.
   */
  String cellOf(RowGeometry shape);
}
