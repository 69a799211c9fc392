package org.inlay.tools.input;

import java.io.Serializable;
import java.util.List;
import org.inlay.core.DataException;
import org.jspecify.annotations.Nullable;

/**
 * The columns that hold a table's geometry.
 *
 * @param x the column of x, or of WKT
 * @param y null for WKT
 */
public record GeometryNames(String x, @Nullable String y) implements Serializable {
  /** Finds them among Parquet's columns as in a CSV header, unless the user has named them. */
  public static GeometryNames among(
      List<String> names, @Nullable GeometryNames given, String location) throws DataException {
    CsvHeader header = CsvHeader.of(',', 0, names, given);
    if (header == null) {
      throw notFound(
          location,
          given == null ? "it has no geometry column, and none" : "no column of text or numbers",
          names,
          given);
    }
    header.requireOneGeometry(location);
    return new GeometryNames(
        names.get(header.xColumn()), header.hasWkt() ? null : names.get(header.yColumn()));
  }

  /**
   * @param nothing the subject of the message, such as "no header row"
   */
  static DataException notFound(
      String location, String nothing, List<String> names, @Nullable GeometryNames given) {
    List<String> found = names.stream().limit(20).map(InputFile::quote).toList();
    return new DataException(
        location,
        given == null
            ? "%s names coordinates or WKT; found %s; name them with --x and --y, or --wkt"
                .formatted(nothing, found)
            : "%s names %s; found %s"
                .formatted(
                    nothing, given.y == null ? given.x : given.x + " and " + given.y, found));
  }
}
