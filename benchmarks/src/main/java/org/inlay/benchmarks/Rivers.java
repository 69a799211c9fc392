package org.inlay.benchmarks;

import java.nio.file.Path;
import java.util.SplittableRandom;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineString;

/** Synthetic winding lines of 200 to 3,000 vertices, about 30 m apart, in the buildings' area. */
final class Rivers {
  private static final long SEED = 19_950_131;
  private static final double STEP_DEGREES = 0.0003;
  private static final GeometryFactory GEOMETRIES = new GeometryFactory();

  private Rivers() {}

  static LineString get(long number) {
    SplittableRandom random = new SplittableRandom(SEED + number);
    Envelope area = Buildings.AREA;
    double x = random.nextDouble(area.getMinX(), area.getMaxX());
    double y = random.nextDouble(area.getMinY(), area.getMaxY());
    double course = random.nextDouble(2 * Math.PI);
    double meander = 0;
    Coordinate[] vertices = new Coordinate[(int) (200 * StrictMath.pow(15, random.nextDouble()))];
    for (int i = 0; i < vertices.length; i++) {
      vertices[i] = new Coordinate(Buildings.sevenDecimals(x), Buildings.sevenDecimals(y));
      meander = 0.97 * meander + 0.25 * random.nextGaussian();
      x += 1.5 * STEP_DEGREES * StrictMath.cos(course + meander);
      y += STEP_DEGREES * StrictMath.sin(course + meander);
    }
    return GEOMETRIES.createLineString(vertices);
  }

  static void write(int rows, Path file) throws Exception {
    SourceFiles.write(
        "number INTEGER, wkb BLOB",
        table -> {
          for (int number = 0; number < rows; number++) {
            table.beginRow().append(number).append(SourceFiles.wkb(get(number))).endRow();
          }
        },
        "SELECT 'River ' || number AS name, (1 + number * 37 % 400) / 4 AS width,"
            + " ST_GeomFromWKB(wkb) AS geometry FROM generated",
        file);
  }
}
