package org.inlay.tools.input;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.inlay.core.geometry.Box;
import org.inlay.core.geometry.Wkb;
import org.inlay.core.geometry.WkbBounds;
import org.inlay.core.schema.Crs;
import org.inlay.core.schema.Degrees;
import org.inlay.core.write.GeometryColumn;
import org.inlay.core.write.TableWriter;
import org.inlay.core.write.TableWriter.Column;
import org.jspecify.annotations.Nullable;

/**
 * Writes the rows of a converted input as GeoParquet. It settles the CRS and column names, for
 * every format.
 */
final class ConvertedTableWriter implements Closeable {
  static final int MAX_COLUMNS = 10_000;

  /** An authority and a code, alone or at the end of an OGC URN or URL. */
  private static final Pattern CODE =
      Pattern.compile("(?i)(?:.*[:/]crs[:/])?(?:([a-z]+)[:/](?:[\\d.]*[:/])?)?(\\w+)");

  private final InputFile file;
  private final TableWriter table;
  private final boolean assumesDegrees;
  private final WkbBounds bounds = new WkbBounds();
  private long withoutGeometry;

  /**
   * @param declared the input's own CRS; null to take it as longitude and latitude
   */
  ConvertedTableWriter(InputFile file, @Nullable Crs declared, List<Column> columns, Path output)
      throws IOException {
    String given = file.options().crs();
    Crs crs = given != null ? crsNamed(given) : declared != null ? declared : Crs.DEFAULT;
    List<String> names =
        UniqueNames.of(columns.stream().map(Column::name).toList(), Set.of("geometry"), file::note);
    List<Column> named = new ArrayList<>();
    for (Column column : columns) {
      named.add(new Column(names.get(named.size()), column.type()));
    }
    this.file = file;
    this.assumesDegrees = given == null && declared == null;
    this.table =
        new TableWriter(output, GeometryColumn.of("geometry", CrsJson.of(crs, file.name())), named);
  }

  /** Reads {@code 3857}, {@code EPSG:3857}, {@code urn:ogc:def:crs:EPSG::3857} and the like. */
  static Crs crsNamed(String name) {
    if (name.equalsIgnoreCase("unknown")) {
      return Crs.UNKNOWN;
    }
    Matcher code = CODE.matcher(name.strip());
    if (!code.matches()) {
      return new Crs(name);
    }
    return new Crs((code.group(1) == null ? "EPSG" : code.group(1)) + ":" + code.group(2));
  }

  /**
   * @throws IllegalArgumentException if the geometry cannot be right; the caller knows where it is
   */
  void add(byte @Nullable [] wkb, @Nullable Object[] values) throws IOException {
    table.add(wkb, values);
    if (wkb == null) {
      withoutGeometry++;
    } else if (assumesDegrees && !Degrees.RANGE.contains(bounds.measure(Wkb.of(wkb)).box())) {
      Box box = bounds.box();
      throw new IllegalArgumentException(
          "(%s %s) is not a longitude and latitude; if x and y are not swapped, give the CRS, as in %s EPSG:3857"
              .formatted(box.maxX(), box.maxY(), file.options().crsOption()));
    }
  }

  /** Call after the last row. */
  void report() {
    if (withoutGeometry > 0) {
      file.note(String.format(Locale.ROOT, "%,d row(s) have no geometry", withoutGeometry));
    }
  }

  @Override
  public void close() throws IOException {
    table.close();
  }
}
