package org.inlay.tools.write;

import java.util.List;
import java.util.Map;

/** A compressed row group, ready to be appended to one file. */
public final class EncodedRowGroup {
  final int rows;
  final List<EncodedChunk> chunks;
  final Map<String, GeometrySummary> geometries;

  EncodedRowGroup(int rows, List<EncodedChunk> chunks, Map<String, GeometrySummary> geometries) {
    this.rows = rows;
    this.chunks = chunks;
    this.geometries = geometries;
  }

  /** The bytes that this adds to a file, slightly overstated. */
  public long size() {
    return chunks.stream().mapToLong(EncodedChunk::size).sum();
  }
}
