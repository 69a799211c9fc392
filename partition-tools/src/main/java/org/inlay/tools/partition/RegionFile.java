package org.inlay.tools.partition;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.inlay.core.DataException;
import org.inlay.core.write.ByteBuilder;
import org.inlay.core.write.RowSpan;
import org.inlay.tools.partition.key.KeyColumn;
import org.inlay.tools.partition.key.RegionCells;
import org.inlay.tools.partition.key.RegionCells.Region;
import org.inlay.tools.partition.key.RowGeometry;
import org.inlay.tools.partition.source.Reprojection;
import org.inlay.tools.partition.source.RowReader;
import org.inlay.tools.partition.source.RowSource;
import org.inlay.tools.partition.source.Split;
import org.locationtech.jts.geom.Dimension;

/** Reads the boundaries of {@code --regions}. */
final class RegionFile {
  private RegionFile() {}

  static RegionCells read(Path file, String nameColumn, RowSource features) throws IOException {
    try (RowSource source = RowSource.open(List.of(file))) {
      KeyColumn names = KeyColumn.find(source.schema(), nameColumn, "--region-column");
      if (!names.hasText()) {
        throw new IllegalArgumentException(
            "--region-column: column " + nameColumn + " is not text or an integer");
      }
      List<Region> regions = new ArrayList<>();
      for (Split split : source.splits()) {
        for (RowReader reader = split.open(); reader.hasNext(); ) {
          readRegions(reader, names, regions);
        }
      }
      if (regions.stream().noneMatch(region -> region.boundary().getDimension() == Dimension.A)) {
        throw new DataException(source.location(), "it has no polygons to use as regions");
      }
      return new RegionCells(
          regions, Reprojection.between(features.crs(), source.crs(), features.location()));
    }
  }

  private static void readRegions(RowReader reader, KeyColumn names, List<Region> regions)
      throws IOException {
    RowSpan rows = reader.next(new ByteBuilder());
    RowGeometry shape = new RowGeometry();
    for (int row = 0; row < rows.count(); row++) {
      int value = names.locate(rows.bytes(), rows.start(row));
      try {
        shape.moveTo(rows.bytes(), rows.start(row));
        if (shape.isPlaced()) {
          regions.add(
              new Region(value < 0 ? "" : names.text(rows.bytes(), value), shape.toGeometry()));
        }
      } catch (IllegalArgumentException e) {
        throw reader.badGeometry(rows.firstNumber() + row, e);
      }
    }
  }
}
