package org.inlay.tools.input;

import java.util.List;
import java.util.Map;
import org.inlay.core.DataException;
import org.jspecify.annotations.Nullable;

/**
 * The columns that hold a table's geometry, recognised as in a CSV header.
 *
 * @param x the column of x, or of WKT
 * @param y null for WKT
 */
public record GeometryNames(String x, @Nullable String y) {
  public static GeometryNames among(List<String> names, TableOptions given, String location)
      throws DataException {
    ReadOptions options =
        new ReadOptions(
            "--",
            null,
            null,
            null,
            given.x(),
            given.y(),
            given.wkt(),
            null,
            null,
            List.of(),
            Map.of());
    CsvHeader header = CsvHeader.of(',', 0, names, options);
    if (header == null) {
      String sought = given.wkt() != null ? given.wkt() : given.x() + " and " + given.y();
      String found = names.stream().limit(20).map(InputFile::quote).toList().toString();
      throw new DataException(
          location,
          given.namesGeometry()
              ? "its columns of text and numbers do not include %s; found %s"
                  .formatted(sought, found)
              : "it has no geometry column, and none names coordinates or WKT; found %s; name them with --x and --y, or --wkt"
                  .formatted(found));
    }
    if (header.x().size() > 1 || header.y().size() > 1) {
      throw new DataException(
          location,
          "the geometry could be in %s; choose with --x and --y, or --wkt"
              .formatted(header.geometryNames()));
    }
    return new GeometryNames(
        names.get(header.xColumn()), header.hasWkt() ? null : names.get(header.yColumn()));
  }
}
