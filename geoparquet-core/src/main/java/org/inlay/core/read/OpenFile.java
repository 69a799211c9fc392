package org.inlay.core.read;

import java.nio.ByteBuffer;
import org.inlay.core.cache.DataCache;
import org.inlay.core.memory.WorkingSet;
import org.inlay.core.parquet.ColumnChunk;
import org.inlay.core.parquet.Field;
import org.inlay.core.parquet.PageDirectory;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.Column;
import org.inlay.core.sidecar.Sidecar;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.storage.ReadPlan;
import org.jspecify.annotations.Nullable;

/** A data file as one request reads it. It holds no handle, so there is nothing to close. */
public final class OpenFile {
  private static final int SIDECAR_HEAD = 128 << 10;

  private final DataFile file;
  private final FileFooter layout;
  private final ColumnChunk.Source source;
  private final boolean readsGeometry;

  private record Extents(Extent[] byRowGroup) implements DataCache.Weighed {
    @Override
    public long bytes() {
      return 80L * byRowGroup.length;
    }
  }

  OpenFile(
      DataFile file, FileFooter layout, IoCounters io, WorkingSet memory, boolean readsGeometry) {
    this.file = file;
    this.layout = layout;
    this.source =
        new ColumnChunk.Source(layout.parquet(), file.cache(), io, memory, this::savedPages);
    this.readsGeometry = readsGeometry;
  }

  public DataFile file() {
    return file;
  }

  public FileFooter layout() {
    return layout;
  }

  /** For reading leaf columns as they are stored. */
  public ColumnChunk.Source source() {
    return source;
  }

  public int rowGroups() {
    return layout.parquet().rowGroups();
  }

  public RowGroupReader rowGroup(int rowGroup) {
    return new RowGroupReader(this, rowGroup);
  }

  boolean readsGeometry() {
    return readsGeometry;
  }

  /** Adds to a plan what {@link #extent} reads, with the page positions and boxes before it. */
  public void planExtents(ReadPlan plan) {
    Sidecar sidecar = foreignSidecar();
    if (sidecar != null
        && layout.column(file.primaryGeometry()) instanceof Column.Geometries column) {
      ReadPlan extents = new ReadPlan();
      long key = FileSidecar.Section.ROW_GROUP_EXTENTS.key(0, column.field(), 0);
      sidecar.planEntry(key, extents, source.io());
      if (!extents.isSent()) {
        sidecar.planEntry(key, plan, source.io());
        plan.add(sidecar.file(), 0, Math.min(sidecar.file().size(), SIDECAR_HEAD));
      }
    }
  }

  /** Extents measured by {@code inlay index} outrank the file's own statistics. */
  Extent extent(Attribute geometry, int rowGroup) {
    Sidecar sidecar = foreignSidecar();
    if (sidecar != null && layout.column(geometry.name()) instanceof Column.Geometries column) {
      Extents saved =
          sidecar.get(
              FileSidecar.Section.ROW_GROUP_EXTENTS.key(0, column.field(), 0),
              bytes -> new Extents(FileSidecar.decodeExtents(bytes)),
              source.io());
      if (saved != null) {
        return saved.byRowGroup[rowGroup];
      }
    }
    return layout.extent(geometry.name(), rowGroup).within(file.extent(geometry));
  }

  @Nullable ByteBuffer saved(FileSidecar.Section section, int rowGroup, Field leaf, int page) {
    Sidecar sidecar = foreignSidecar();
    return sidecar == null ? null : sidecar.read(section.key(rowGroup, leaf, page), source.io());
  }

  /**
   * The sidecar of another writer's file, which may hold the page positions and boxes that it
   * lacks.
   */
  @Nullable Sidecar foreignSidecar() {
    return layout.parquet().trust().exactBoxes() ? null : file.sidecar();
  }

  private @Nullable PageDirectory savedPages(int rowGroup, Field leaf) {
    ByteBuffer saved = saved(FileSidecar.Section.PAGE_DIRECTORY, rowGroup, leaf, 0);
    return saved == null ? null : PageDirectory.fromBytes(saved);
  }
}
