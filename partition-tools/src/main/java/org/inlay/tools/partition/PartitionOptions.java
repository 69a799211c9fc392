package org.inlay.tools.partition;

import java.io.Serializable;
import java.util.List;
import org.inlay.core.geometry.Hilbert;
import org.inlay.core.write.GeoParquetVersion;
import org.inlay.tools.partition.key.H3Cells;
import org.jspecify.annotations.Nullable;

/**
 * The layout of a dataset. Each component is the {@code inlay partition} option of that name, and
 * null leaves the choice to the tool.
 */
public record PartitionOptions(
    By by,
    List<String> hive,
    @Nullable String sort,
    @Nullable Integer partitions,
    @Nullable Integer level,
    @Nullable Grid grid,
    @Nullable Integer resolution,
    @Nullable String regions,
    @Nullable String regionColumn,
    Preset preset,
    GeoParquetVersion version,
    List<String> lookups)
    implements Serializable {

  /** The strategies. */
  public enum By {
    HILBERT,
    MORTON,
    GEOHASH,
    GRID,
    H3,
    REGION;

    public boolean hasCells() {
      return this == GRID || this == H3 || this == REGION;
    }
  }

  public record Grid(int columns, int rows) implements Serializable {}

  public PartitionOptions {
    require(
        partitions == null || !by.hasCells(), "--partitions is for hilbert, morton and geohash");
    require(level == null || !by.hasCells(), "--level is for hilbert, morton and geohash");
    require(grid == null || by == By.GRID, "--grid is for --by grid");
    require(resolution == null || by == By.H3, "--resolution is for --by h3");
    require(
        by == By.REGION || (regions == null && regionColumn == null),
        "--regions and --region-column are for --by region");
    require(by != By.GRID || grid != null, "--by grid needs --grid COLSxROWS");
    require(
        by != By.REGION || (regions != null && regionColumn != null),
        "--by region needs --regions FILE and --region-column COL");
    require(grid == null || (grid.columns > 0 && grid.rows > 0), "--grid needs at least one cell");
    requireRange("--partitions", partitions, 1, GroupCounter.MAX_GROUPS);
    requireRange("--level", level, 1, Hilbert.MAX_LEVEL);
    requireRange("--resolution", resolution, 0, H3Cells.MAX_RESOLUTION);
  }

  /** These options with another {@code --partitions} and another copy of {@code --regions}. */
  public PartitionOptions with(@Nullable Integer files, @Nullable String boundaries) {
    return new PartitionOptions(
        by,
        hive,
        sort,
        files,
        level,
        grid,
        resolution,
        boundaries,
        regionColumn,
        preset,
        version,
        lookups);
  }

  private static void requireRange(String option, @Nullable Integer value, int min, int max) {
    require(
        value == null || (value >= min && value <= max),
        option + " must be from " + min + " to " + max);
  }

  private static void require(boolean condition, String fault) {
    if (!condition) {
      throw new IllegalArgumentException(fault);
    }
  }
}
