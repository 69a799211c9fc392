package org.inlay.benchmarks;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;

/**
 * Synthetic buildings, clustered in towns over an area the size of Germany. A building depends on
 * its number alone, so a larger dataset starts with the rows of a smaller one, and consecutive rows
 * are unrelated in place, key and time.
 */
final class Buildings {
  static final Envelope AREA = new Envelope(5, 15, 47, 55);

  static final String ATTRIBUTES = "ref TEXT, class TEXT, height REAL, updated TIME";

  private static final long SEED = 20_240_601;
  private static final int TOWNS = 1000;
  private static final double RURAL_SHARE = 0.05;
  private static final double METRES_PER_DEGREE = 111_320;

  /** The spread of a town of weight 1; it gives about 2,000 buildings a km² at 5 million rows. */
  private static final double TOWN_SIGMA_METRES = 340;

  private static final long FIRST_UPDATE_SECONDS = 1_420_070_400;
  private static final long UPDATE_SPAN_SECONDS = 10L * 365 * 86_400;

  static final List<String> CLASSES =
      List.of(
          "house", "apartments", "garage", "commercial", "industrial", "farm", "school", "church");

  private static final double[] CLASS_SHARES = {0.55, 0.72, 0.84, 0.92, 0.96, 0.985, 0.995, 1};

  /** Outlines on the unit square, as x, y pairs: a rectangle, an L and a U. */
  private static final double[][] OUTLINES = {
    {0, 0, 1, 0, 1, 1, 0, 1},
    {0, 0, 1, 0, 1, 0.5, 0.6, 0.5, 0.6, 1, 0, 1},
    {0, 0, 1, 0, 1, 1, 0.7, 1, 0.7, 0.4, 0.3, 0.4, 0.3, 1, 0, 1}
  };

  private static final double[] OUTLINE_SHARES = {0.6, 0.9, 1};

  private static final GeometryFactory GEOMETRIES = new GeometryFactory();
  private static final Town[] TOWN_LIST = new Town[TOWNS];
  private static final double[] TOWN_SHARES = new double[TOWNS];

  record Building(String ref, String type, double height, long updatedSeconds, Polygon outline) {}

  private record Town(double x, double y, double sigmaMetres) {}

  static {
    SplittableRandom random = new SplittableRandom(SEED);
    double total = 0;
    for (int i = 0; i < TOWNS; i++) {
      double weight = StrictMath.exp(random.nextGaussian());
      TOWN_LIST[i] =
          new Town(inlandX(random), inlandY(random), TOWN_SIGMA_METRES * Math.sqrt(weight));
      total += weight;
      TOWN_SHARES[i] = total;
    }
    for (int i = 0; i < TOWNS; i++) {
      TOWN_SHARES[i] /= total;
    }
  }

  private Buildings() {}

  static Building get(long number) {
    // The generator's first output is a bijection of its seed, which makes the key unique.
    SplittableRandom random = new SplittableRandom(SEED + number);
    String ref = HexFormat.of().toHexDigits(random.nextLong());
    String type = CLASSES.get(pick(CLASS_SHARES, random));
    double height = Math.round(800 * StrictMath.exp(0.55 * random.nextGaussian())) / 100.0;
    long updated = FIRST_UPDATE_SECONDS + random.nextLong(UPDATE_SPAN_SECONDS);
    return new Building(ref, type, height, updated, outline(site(random), random));
  }

  /** Where people would look: at buildings drawn at random. */
  static List<Coordinate> places(int count) {
    return LongStream.rangeClosed(1, count)
        .mapToObj(i -> get(i).outline().getCoordinate())
        .toList();
  }

  static Geometry address(Building building) {
    return GEOMETRIES.createPoint(building.outline().getCoordinate());
  }

  /**
   * A bending line of 2 to 12 vertices, some 20 m apart, that starts along the building's front.
   */
  static Geometry street(Building building) {
    SplittableRandom random = new SplittableRandom(building.ref().hashCode());
    Coordinate[] corners = building.outline().getCoordinates();
    double course = StrictMath.atan2(corners[1].y - corners[0].y, corners[1].x - corners[0].x);
    double step = 20 / METRES_PER_DEGREE;
    Coordinate[] line = new Coordinate[random.nextInt(2, 13)];
    line[0] = corners[0];
    for (int i = 1; i < line.length; i++) {
      line[i] =
          new Coordinate(
              sevenDecimals(
                  line[i - 1].x + step * StrictMath.cos(course) / parallelScale(line[0].y)),
              sevenDecimals(line[i - 1].y + step * StrictMath.sin(course)));
      course += 0.3 * random.nextGaussian();
    }
    return GEOMETRIES.createLineString(line);
  }

  /** Writes the buildings numbered from {@code first}, each with a geometry made from it. */
  static void write(long first, long rows, Function<Building, Geometry> shape, Path file)
      throws Exception {
    SourceFiles.write(
        "ref VARCHAR, class VARCHAR, height DOUBLE, seconds BIGINT, wkb BLOB",
        table -> {
          for (long number = first; number < first + rows; number++) {
            Building building = get(number);
            table.beginRow().append(building.ref()).append(building.type());
            table.append(building.height()).append(building.updatedSeconds());
            table.append(SourceFiles.wkb(shape.apply(building))).endRow();
          }
        },
        "SELECT ref, class, height, make_timestamp(seconds * 1000000) AS updated,"
            + " ST_GeomFromWKB(wkb) AS geometry FROM generated",
        file);
  }

  private static Coordinate site(SplittableRandom random) {
    if (random.nextDouble() < RURAL_SHARE) {
      return new Coordinate(inlandX(random), inlandY(random));
    }
    Town town = TOWN_LIST[pick(TOWN_SHARES, random)];
    double sigma = town.sigmaMetres() / METRES_PER_DEGREE;
    return new Coordinate(
        town.x() + random.nextGaussian() * sigma / parallelScale(town.y()),
        town.y() + random.nextGaussian() * sigma);
  }

  private static Polygon outline(Coordinate site, SplittableRandom random) {
    double[] unit = OUTLINES[pick(OUTLINE_SHARES, random)];
    double width = random.nextDouble(7, 22) / METRES_PER_DEGREE;
    double depth = random.nextDouble(6, 15) / METRES_PER_DEGREE;
    double angle = random.nextDouble(Math.PI);
    double cos = StrictMath.cos(angle);
    double sin = StrictMath.sin(angle);
    double scale = parallelScale(site.y);
    Coordinate[] ring = new Coordinate[unit.length / 2 + 1];
    for (int i = 0; i < ring.length - 1; i++) {
      double u = unit[2 * i] * width;
      double v = unit[2 * i + 1] * depth;
      ring[i] =
          new Coordinate(
              sevenDecimals(site.x + (u * cos - v * sin) / scale),
              sevenDecimals(site.y + u * sin + v * cos));
    }
    ring[ring.length - 1] = ring[0].copy();
    return GEOMETRIES.createPolygon(ring);
  }

  private static int pick(double[] cumulativeShares, SplittableRandom random) {
    int found = Arrays.binarySearch(cumulativeShares, random.nextDouble());
    return found < 0 ? -found - 1 : found;
  }

  private static double inlandX(SplittableRandom random) {
    return random.nextDouble(AREA.getMinX() + 0.3, AREA.getMaxX() - 0.3);
  }

  private static double inlandY(SplittableRandom random) {
    return random.nextDouble(AREA.getMinY() + 0.2, AREA.getMaxY() - 0.2);
  }

  private static double parallelScale(double latitude) {
    return StrictMath.cos(Math.toRadians(latitude));
  }

  /** OpenStreetMap's precision. */
  static double sevenDecimals(double degrees) {
    return Math.round(degrees * 1e7) / 1e7;
  }
}
