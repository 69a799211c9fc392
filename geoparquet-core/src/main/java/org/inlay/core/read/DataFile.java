package org.inlay.core.read;

import java.io.IOException;
import java.util.Map;
import org.inlay.core.cache.DataCache;
import org.inlay.core.memory.WorkingSet;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.Schema;
import org.inlay.core.sidecar.Sidecar;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.StoredFile;
import org.jspecify.annotations.Nullable;

/**
 * A file of a dataset, not yet opened.
 *
 * @param keys the typed values of the hive keys that the file has no column for
 * @param dataset the attributes that the file's columns are read as
 */
public record DataFile(
    FileEntry entry,
    StoredFile stored,
    Map<String, @Nullable Object> keys,
    Schema dataset,
    @Nullable Sidecar sidecar,
    DataCache cache) {

  public String name() {
    return entry.name();
  }

  /** The attribute that the entry's extent is of. */
  public @Nullable String primaryGeometry() {
    return dataset.geometryName();
  }

  public ValueRange range(Attribute attribute) {
    if (keys.containsKey(attribute.name())) {
      return ValueRange.constant(keys.get(attribute.name()));
    }
    ValueRange range = entry.ranges().getOrDefault(attribute.name(), ValueRange.UNKNOWN);
    return attribute.isGeometry() ? extent(attribute).nullness() : range.as(attribute.type());
  }

  public Extent extent(Attribute geometry) {
    return geometry.name().equals(primaryGeometry()) ? entry.extent() : Extent.UNKNOWN;
  }

  /**
   * Reads the footer, unless it is cached.
   *
   * @param readsGeometry whether the caller will decode the geometries of the rows that it finds
   */
  public OpenFile open(IoCounters io, boolean readsGeometry) throws IOException {
    return open(io, WorkingSet.uncounted(), readsGeometry);
  }

  /** The same for a request, whose working set accounts for the pages that it holds. */
  public OpenFile open(IoCounters io, WorkingSet memory, boolean readsGeometry) throws IOException {
    FileFooter layout = FileFooter.of(stored, cache, io);
    if (!layout.parquet().fingerprint().equals(entry.fingerprint())) {
      throw stored.fault("it is not the file that was indexed; run `inlay index` again");
    }
    return new OpenFile(this, layout.matchedTo(dataset), io, memory, readsGeometry);
  }

  /** Opens it for a caller that has read its footer already. */
  public OpenFile open(FileFooter footer, IoCounters io) {
    return new OpenFile(this, footer.matchedTo(dataset), io, WorkingSet.uncounted(), false);
  }
}
