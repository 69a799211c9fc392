package org.inlay.tools.partition;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.inlay.core.DataException;
import org.inlay.tools.partition.key.KeyColumn;
import org.inlay.tools.partition.key.RegionCells;
import org.inlay.tools.partition.key.RegionCells.Region;
import org.inlay.tools.partition.key.Shape;
import org.inlay.tools.partition.source.Reprojection;
import org.inlay.tools.partition.source.RowReader;
import org.inlay.tools.partition.source.RowSource;
import org.inlay.tools.partition.source.Split;
import org.inlay.tools.write.Bytes;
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
        readRegions(split.open(), names, regions);
      }
      if (regions.stream().noneMatch(region -> region.boundary().getDimension() == Dimension.A)) {
        throw new DataException(source.location(), "it has no polygons to use as regions");
      }
      return new RegionCells(
          regions, Reprojection.between(features.crs(), source.crs(), features.location()));
    }
  }

  private static void readRegions(RowReader rows, KeyColumn names, List<Region> regions)
      throws IOException {
    Bytes row = new Bytes();
    Shape shape = new Shape();
    while (rows.remaining() > 0) {
      long rowNumber = rows.rowNumber();
      row.clear();
      rows.pack(row);
      int value = names.locate(row.array(), 0);
      try {
        shape.moveTo(row.array(), 0);
        if (shape.isPlaced()) {
          regions.add(
              new Region(value < 0 ? "" : names.text(row.array(), value), shape.geometry()));
        }
      } catch (IllegalArgumentException e) {
        throw rows.badGeometry(rowNumber, e);
      }
    }
  }
}
