package org.inlay.tools.input;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.inlay.core.DataException;
import org.jspecify.annotations.Nullable;

/**
 * The row that names a table's columns. Of the first rows, under each delimiter, it is the widest
 * that names a geometry, so titles and comments above it need no syntax of their own.
 *
 * @param x the column of x or of WKT; several if the names leave it open
 * @param y the column of y, likewise; none for WKT
 */
record CsvHeader(char delimiter, long line, List<String> names, List<Integer> x, List<Integer> y)
    implements Serializable {
  private static final char[] DELIMITERS = {',', ';', '\t', '|'};
  private static final int ROWS_SEARCHED = 100;
  private static final int MAX_NAME_LENGTH = 200;

  private static final Set<String> WKT =
      Set.of("wkt", "geometry", "geom", "the geom", "wkb geometry");
  private static final Set<String> LONGITUDE = Set.of("longitude", "lon", "lng", "long");
  private static final Set<String> LATITUDE = Set.of("latitude", "lat");

  static CsvHeader find(InputFile file) throws IOException {
    CsvHeader best = null;
    List<String> widest = List.of();
    DataException failure = null;
    for (char delimiter : DELIMITERS) {
      try (CsvRows rows = new CsvRows(file, delimiter, 0)) {
        List<String> row;
        for (int i = 0; i < ROWS_SEARCHED && (row = rows.next()) != null; i++) {
          CsvHeader header = of(delimiter, rows.line(), row, file.options().geometry());
          if (header != null && (best == null || width(row) > width(best.names))) {
            best = header;
          }
          widest = width(row) > width(widest) ? row : widest;
        }
      } catch (DataException e) { // Under a wrong delimiter, quotes are out of place.
        failure = failure == null ? e : failure;
      }
    }
    if (best == null) {
      throw failure != null && widest.size() <= 1
          ? failure
          : GeometryNames.notFound(file.name(), "no header row", widest, file.options().geometry());
    }
    best.requireOneGeometry(file.name());
    return best;
  }

  void requireOneGeometry(String location) throws DataException {
    if (x.size() > 1 || y.size() > 1) {
      List<String> candidates =
          Stream.concat(x.stream(), y.stream()).sorted().map(names::get).toList();
      throw new DataException(
          location,
          "the geometry could be in " + candidates + "; choose with --x and --y, or --wkt");
    }
  }

  private static long width(List<String> row) {
    return row.stream().filter(field -> !field.isEmpty()).count();
  }

  static @Nullable CsvHeader of(
      char delimiter, long line, List<String> row, @Nullable GeometryNames given) {
    List<String> words = row.stream().map(CsvHeader::words).toList();
    List<List<Integer>> pairs = new ArrayList<>();
    List<Integer> wkt = List.of();
    if (given != null && given.y() == null) {
      wkt = named(row, given.x());
    } else if (given != null && given.y() != null) {
      pairs.addAll(List.of(named(row, given.x()), named(row, given.y())));
    } else {
      wkt = where(words, WKT::contains);
      pairs.add(where(words, LONGITUDE::contains));
      pairs.add(where(words, LATITUDE::contains));
      pairs.add(where(words, Set.of("x", "easting")::contains));
      pairs.add(where(words, Set.of("y", "northing")::contains));
      pairs.add(withWord(words, LONGITUDE));
      pairs.add(withWord(words, LATITUDE));
    }
    if (!wkt.isEmpty()) {
      return new CsvHeader(delimiter, line, row, wkt, List.of());
    }
    for (int i = 0; i < pairs.size(); i += 2) {
      List<Integer> x = pairs.get(i);
      List<Integer> y = pairs.get(i + 1);
      if (!x.isEmpty() && !y.isEmpty() && x.stream().noneMatch(y::contains)) {
        return new CsvHeader(delimiter, line, row, x, y);
      }
    }
    return null;
  }

  /** "decimalLongitude (°)" gives "decimal longitude". */
  private static String words(String name) {
    if (name.length() > MAX_NAME_LENGTH) {
      return "";
    }
    return name.replaceAll("\\(.*\\)|\\[.*]", "")
        .replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", " ")
        .replaceAll("[^\\p{L}\\d]+", " ")
        .strip()
        .toLowerCase(Locale.ROOT);
  }

  private static List<Integer> named(List<String> row, String name) {
    List<Integer> exact = where(row, name::equals);
    return exact.isEmpty() ? where(row, name::equalsIgnoreCase) : exact;
  }

  private static List<Integer> withWord(List<String> names, Set<String> words) {
    // Within a longer name, "long" is an adjective unless it ends it.
    return where(
        names,
        name ->
            List.of(name.replace("long ", "").split(" ", -1)).stream().anyMatch(words::contains));
  }

  private static List<Integer> where(List<String> names, Predicate<String> test) {
    return IntStream.range(0, names.size()).filter(i -> test.test(names.get(i))).boxed().toList();
  }

  boolean hasWkt() {
    return y.isEmpty();
  }

  int xColumn() {
    return x.get(0);
  }

  int yColumn() {
    return y.get(0);
  }
}
