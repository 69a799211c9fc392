package org.inlay.datastore;

import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Days;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

/** Rows of awkward values. Each column drifts through its values, so statistics can prune. */
final class SampleRows {
  static final GeometryFactory SHAPES = new GeometryFactory();
  static final long FIRST_DAY = 19_790;

  /** By attribute, in ascending order. */
  static final Map<String, List<Object>> VALUES = new LinkedHashMap<>();

  static {
    long exact = 1L << 53;
    put("small", Integer.MIN_VALUE, -70_000, -2, -1, 0, 1, 2, 3, 10, 100, Integer.MAX_VALUE);
    put("big", Long.MIN_VALUE, -exact - 1, -2L, -1L, 0L, 1L, 2L, 10L, 16_777_217L, 1L << 32);
    put("big", exact - 1, exact, exact + 1, exact + 2, Long.MAX_VALUE - 1, Long.MAX_VALUE);
    put("single", Float.NEGATIVE_INFINITY, -1.5f, -0f, 0f, 0.1f, 1f, 1.1f, 2.5f, 1e20f, Float.NaN);
    put("real", Double.NEGATIVE_INFINITY, -1.5, -0.0, 0.0, Double.MIN_VALUE, 0.1, (double) 0.1f);
    put("real", 1.0, 1.1, 2.0, 2.5, 1e20, Double.POSITIVE_INFINITY, Double.NaN);
    Stream.of("-1.50", "0.00", "0.10", "1.00", "1.10", "2.50", "9999999.99")
        .forEach(text -> put("price", new BigDecimal(text)));
    put("name", "", "Alpha", "alpha", "alpha beta", "alphabet", "a.c", "a%c", "abc", "z", "é");
    put("name", "Straße 1", "Straße 2", "東京都", "東京都庁", "z\uD7FF", "z\uFB01", "z\uFFFD", "z😀");
    put("name", "\uFB01n", "😀", "😀😀", "line\nbreak");
    put("code", "-1", "007", "1", "1.0", "10", "1e1", "2", "7", "NaN", "x");
    put("flag", false, true);
    LongStream.of(-20_000, -1, 0, FIRST_DAY, FIRST_DAY + 1, FIRST_DAY + 2, FIRST_DAY + 4, 30_000)
        .forEach(day -> put("day", Days.toDate(day)));
    Stream.of(
            "1969-12-31T23:59:59.999500Z",
            "1970-01-01T00:00:00Z",
            "2024-03-10T00:00:00Z",
            "2024-03-10T00:00:00.000001Z",
            "2024-03-10T00:00:00.001Z",
            "2024-03-10T00:00:00.500Z",
            "2024-03-10T10:00:00Z",
            "2024-03-11T00:00:00Z",
            "2200-01-01T00:00:00Z")
        .forEach(text -> put("time", Timestamp.from(Instant.parse(text))));
    put("address.city", "Berlin", "Köln", "Lyon", "Zürich");
    put("address.floor", -1, 0, 1, 2, 30);
  }

  private SampleRows() {}

  private static void put(String attribute, Object... values) {
    List<Object> known = VALUES.computeIfAbsent(attribute, unused -> new ArrayList<>());
    known.addAll(List.of(values));
    known.sort((Comparator<Object>) AttributeType::compare);
  }

  /** A null is an absent key. "ref" and "serial" are unique and in no order. */
  static List<Map<String, Object>> generate(Random random, int count) {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Map<String, Object> row = new HashMap<>();
      row.put("serial", i * 7919L % 10_007);
      if (i % 50 != 49) {
        row.put("ref", List.of("k", "k.", "ü_x", "😀 ").get(i % 4) + row.get("serial"));
      }
      Geometry shape = shape(random, -170 + 340.0 * i / count, 40 * Math.sin(i / 60.0));
      boolean gappy = i / 100 % 3 == 1;
      if (!gappy || random.nextInt(8) > 0) {
        row.put("geometry", gappy && random.nextInt(8) == 0 ? SHAPES.createPolygon() : shape);
      }
      rows.add(row);
    }
    VALUES.forEach((attribute, values) -> drift(random, rows, attribute, values));
    return rows;
  }

  /** Runs of rows that are constant, all null, mixed with neighbours or mixed with nulls. */
  private static void drift(
      Random random, List<Map<String, Object>> rows, String attribute, List<Object> values) {
    int start = random.nextInt(values.size());
    int mode = 0;
    for (int i = 0; i < rows.size(); i++) {
      mode = random.nextInt(25) == 0 ? random.nextInt(8) : mode;
      int position = start + i * values.size() / rows.size() + (mode < 3 ? 0 : random.nextInt(3));
      if (mode != 7 && (mode != 6 || random.nextBoolean())) {
        rows.get(i).put(attribute, values.get(position % values.size()));
      }
    }
  }

  /** Corners are tenths, which floats cannot hold, and often coincide with other shapes'. */
  static Geometry shape(Random random, double nearX, double nearY) {
    double x = Math.round(nearX * 10 + random.nextInt(20)) / 10.0;
    double y = Math.round(nearY * 10 + random.nextInt(20)) / 10.0;
    double size = random.nextInt(30) == 0 ? 25.1 : (1 + random.nextInt(20)) / 10.0;
    Coordinate corner = new Coordinate(x, y);
    Coordinate opposite = new Coordinate(x + size, y + size);
    return switch (random.nextInt(4)) {
      case 0 -> SHAPES.createPoint(corner);
      case 1 -> SHAPES.createLineString(new Coordinate[] {corner, opposite});
      case 2 -> SHAPES.toGeometry(new Envelope(corner, opposite));
      default ->
          SHAPES.createPolygon(
              new Coordinate[] {corner, new Coordinate(x + size, y), opposite, corner});
    };
  }
}
