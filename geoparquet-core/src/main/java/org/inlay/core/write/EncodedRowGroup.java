package org.inlay.core.write;

import java.util.List;
import java.util.Map;

/**
 * A compressed row group, ready to be appended to one file.
 *
 * @param boxes the covering: four floats a row, as {@link org.inlay.core.geometry.Box} stores them
 */
public record EncodedRowGroup(
    float[] boxes, List<EncodedChunk> chunks, Map<String, GeometrySummary> geometries) {
  public int rows() {
    return boxes.length / 4;
  }

  /** The bytes that this adds to a file, slightly overstated. */
  public long size() {
    return chunks.stream().mapToLong(EncodedChunk::size).sum();
  }
}
