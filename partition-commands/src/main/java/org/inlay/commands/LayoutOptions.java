package org.inlay.commands;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.inlay.core.write.GeoParquetVersion;
import org.inlay.tools.partition.PartitionOptions;
import org.inlay.tools.partition.PartitionOptions.By;
import org.inlay.tools.partition.PartitionOptions.Grid;
import org.inlay.tools.partition.Preset;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that shape a dataset. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class LayoutOptions {
  @Option(
      names = "--by",
      paramLabel = "STRATEGY",
      description = {
        "hilbert (default), morton or geohash: balanced ranges of a curve.",
        "grid, h3 or region: a file for each cell."
      })
  private @Nullable By by;

  @Option(
      names = "--hive",
      paramLabel = "EXPR",
      description = "A level of directories: COL, year(COL), month(COL) or day(COL). Repeatable.")
  private List<String> hive = new ArrayList<>();

  @Option(
      names = "--sort",
      paramLabel = "COL",
      description = "Order rows by this column first, so that files are ranges of it.")
  private @Nullable String sort;

  @Option(
      names = "--partitions",
      paramLabel = "N",
      description = "Write N files of equal row count (in each directory), whatever their size.")
  @Nullable Integer partitions;

  @Option(
      names = "--level",
      paramLabel = "N",
      description = "Cut files only between the curve's cells of N bits an axis (1 to 28).")
  private @Nullable Integer level;

  @Option(
      names = "--grid",
      paramLabel = "COLSxROWS",
      converter = GridConverter.class,
      description = "The cells of --by grid.")
  private @Nullable Grid grid;

  @Option(
      names = "--resolution",
      paramLabel = "N",
      description = "A fixed H3 resolution (0 to 15). Default: split cells to fit the preset.")
  private @Nullable Integer resolution;

  @Option(names = "--regions", paramLabel = "FILE", description = "The polygons of --by region.")
  @Nullable Path regions;

  @Option(
      names = "--region-column",
      paramLabel = "COL",
      description = "The column of --regions that names the files.")
  private @Nullable String regionColumn;

  @Option(
      names = "--preset",
      paramLabel = "NAME",
      description =
          "File size: points (under 1 MB), tiles (1 to 10 MB, default), analytics (50 to 200 MB)"
              + " or spark (128 to 512 MB).")
  private Preset preset = Preset.TILES;

  @Option(names = "--geoparquet", paramLabel = "VERSION", description = "1.1 (default) or 2.0.")
  private GeoParquetVersion version = GeoParquetVersion.V1_1;

  @Mixin private LookupOption lookups;

  @Option(
      names = "--key",
      paramLabel = "COL",
      description = "A unique column, to be the feature id. Default: a table's primary key.")
  @Nullable String key;

  /** The options, given the boundary file as GeoParquet. */
  PartitionOptions toOptions(@Nullable Path regionsAsParquet) {
    return new PartitionOptions(
        by == null ? impliedStrategy() : by,
        hive,
        sort,
        partitions,
        level,
        grid,
        resolution,
        Objects.toString(regionsAsParquet, null),
        regionColumn,
        preset,
        version,
        lookups.columns);
  }

  private By impliedStrategy() {
    if (grid != null) {
      return By.GRID;
    }
    if (resolution != null) {
      return By.H3;
    }
    return regions == null ? By.HILBERT : By.REGION;
  }

  static final class GridConverter implements ITypeConverter<Grid> {
    @Override
    public Grid convert(String text) {
      Matcher size = Pattern.compile("\\s*(\\d{1,9})\\s*[xX×]\\s*(\\d{1,9})\\s*").matcher(text);
      if (!size.matches()) {
        throw new TypeConversionException("'" + text + "' is not COLSxROWS, such as 16x8");
      }
      return new Grid(Integer.parseInt(size.group(1)), Integer.parseInt(size.group(2)));
    }
  }
}
