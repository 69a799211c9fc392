package org.inlay.tools.overview;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.inlay.core.geometry.FlatGeometry;
import org.inlay.core.geometry.FlatGeometry.Kind;
import org.inlay.core.geometry.GeometryType;
import org.inlay.core.overview.CompactGeometryReader;
import org.inlay.core.write.ByteBuilder;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * The lines and polygons of one page, with their vertices in one array and ranked for all
 * tolerances. It writes a simplified copy in the form that {@link CompactGeometryReader} reads. An
 * instance serves one page after another.
 */
final class RankedPage {
  /** In tolerances: the size of a speck and of its cell, so that one stays near all in the cell. */
  private static final double SPECK = 0.45;

  /** In tolerances. A smaller hole is filled, as PostGIS fills it: a coast can have a million. */
  private static final double LEAST_HOLE = 1.25;

  /** Null stands for a row whose own geometry must be read. */
  private final List<@Nullable Shape> rows = new ArrayList<>();

  /** The rows of several parts. */
  private final List<Shape> multiparts = new ArrayList<>();

  private final ByteBuilder out = new ByteBuilder();

  /** Of the row being added. */
  private final Envelope box = new Envelope();

  /** The vertices of the line being written that show. */
  private int[] shownVertices = {};

  private double[] xy = {};
  private double[] squaredRanks = {};
  private int vertices;
  private double length;
  private double squaredSize;
  private double reach;

  /** The grid point of the last vertex written. */
  private long x;

  private long y;

  private record Shape(GeometryType type, Line[] lines) {}

  /** A line or ring, with the square of its box's diagonal. A polygon's holes follow its shell. */
  private record Line(int start, int end, boolean isHole, double squaredDiagonal) {}

  void clear() {
    rows.clear();
    multiparts.clear();
    vertices = 0;
    length = 0;
    squaredSize = 0;
    reach = 0;
  }

  /** Adds a row. Points, collections and geometries that are empty or not finite get no copy. */
  void add(@Nullable FlatGeometry geometry) {
    rows.add(geometry != null && isSimplifiable(geometry) ? rank(geometry) : null);
  }

  private static boolean isSimplifiable(FlatGeometry geometry) {
    Kind outline =
        switch (geometry.type()) {
          case LINESTRING, MULTILINESTRING -> Kind.LINE;
          case POLYGON, MULTIPOLYGON -> Kind.SHELL;
          default -> null;
        };
    for (int part = 0; part < geometry.parts(); part++) {
      Kind kind = geometry.kind(part);
      if (kind != outline && !(kind == Kind.HOLE && outline == Kind.SHELL && part > 0)) {
        return false;
      }
    }
    return geometry.parts() > 0;
  }

  private @Nullable Shape rank(FlatGeometry geometry) {
    int first = vertices;
    int end = first + geometry.vertices();
    if (squaredRanks.length < end) {
      squaredRanks = Arrays.copyOf(squaredRanks, end + end / 2);
      xy = Arrays.copyOf(xy, 2 * squaredRanks.length);
    }
    System.arraycopy(geometry.xy(), 0, xy, 2 * first, 2 * geometry.vertices());
    double lengthBefore = length;
    box.setToNull();
    Line[] lines = new Line[geometry.parts()];
    for (int i = 0; i < lines.length; i++) {
      lines[i] = rankLine(first + geometry.start(i), first + geometry.end(i), geometry.kind(i));
    }
    if (!Double.isFinite(length)) {
      length = lengthBefore;
      return null;
    }
    vertices = end;
    squaredSize =
        Math.max(squaredSize, box.getWidth() * box.getWidth() + box.getHeight() * box.getHeight());
    reach = Math.max(reach, Math.abs(xy[2 * first]) + Math.abs(xy[2 * first + 1]));
    Shape shape = new Shape(geometry.type(), lines);
    if (lines.length > 1 && shape.type != GeometryType.POLYGON) {
      multiparts.add(shape);
    }
    return shape;
  }

  private Line rankLine(int start, int end, Kind kind) {
    double minX = xy[2 * start];
    double minY = xy[2 * start + 1];
    double maxX = minX;
    double maxY = minY;
    for (int at = 2 * start + 2; at < 2 * end; at += 2) {
      double dx = xy[at] - xy[at - 2];
      double dy = xy[at + 1] - xy[at - 1];
      length += Math.sqrt(dx * dx + dy * dy);
      minX = Math.min(minX, xy[at]);
      maxX = Math.max(maxX, xy[at]);
      minY = Math.min(minY, xy[at + 1]);
      maxY = Math.max(maxY, xy[at + 1]);
    }
    box.expandToInclude(minX, minY);
    box.expandToInclude(maxX, maxY);
    double width = maxX - minX;
    double height = maxY - minY;
    // At this tolerance a hole loses all its vertices.
    double ceiling =
        kind == Kind.HOLE ? Math.max(width, height) / LEAST_HOLE : Double.POSITIVE_INFINITY;
    new DouglasPeuckerRanking(xy, squaredRanks)
        .rankLine(start, end, kind != Kind.LINE, ceiling * ceiling);
    return new Line(start, end, kind == Kind.HOLE, width * width + height * height);
  }

  /** The diagonal of the largest geometry's box. */
  double size() {
    return Math.sqrt(squaredSize);
  }

  /** An eighth of a typical edge, unless the coordinates are too coarse for that. */
  double finestTolerance() {
    return Math.max(length / Math.max(1, vertices) / 8, 64 * Math.ulp(reach + size()));
  }

  int vertices() {
    return vertices;
  }

  /** The vertices that show at a tolerance. */
  int verticesAt(double tolerance) {
    int shown = countRankedAbove(tolerance, 0, vertices);
    for (Shape shape : multiparts) {
      Line[] lines = shape.lines;
      shown -= countRankedAbove(tolerance, lines[0].start, lines[lines.length - 1].end);
      for (Line line : shownLines(shape, tolerance)) {
        shown += countRankedAbove(tolerance, line.start, line.end);
      }
    }
    return shown;
  }

  private int countRankedAbove(double tolerance, int start, int end) {
    int count = 0;
    for (int i = start; i < end; i++) {
      count += oneIfRankedAbove(tolerance, i);
    }
    return count;
  }

  /** Ranks order as their bits do, and no branch predictor could guess this comparison. */
  private int oneIfRankedAbove(double tolerance, int vertex) {
    long least = Double.doubleToRawLongBits(tolerance * tolerance);
    return (int) ((least - Double.doubleToRawLongBits(squaredRanks[vertex])) >>> (Long.SIZE - 1));
  }

  /** Leaves out filled holes, and of the parts that are mere specks all but one in each cell. */
  private Line[] shownLines(Shape shape, double tolerance) {
    if (shape.lines.length == 1) {
      return shape.lines;
    }
    double cell = SPECK * tolerance;
    Set<List<Long>> specks = new HashSet<>();
    List<Line> shown = new ArrayList<>();
    for (Line line : shape.lines) {
      int at = 2 * line.start;
      // The holes of a speck are smaller still, so they are filled.
      if (line.isHole
          ? squaredRanks[line.start] > tolerance * tolerance
          : line.squaredDiagonal > cell * cell
              || specks.add(List.of(Math.round(xy[at] / cell), Math.round(xy[at + 1] / cell)))) {
        shown.add(line);
      }
    }
    return shown.toArray(Line[]::new);
  }

  /** The page's copy for a tolerance. */
  byte[] simplify(double tolerance) {
    out.clear();
    x = 0;
    y = 0;
    for (Shape shape : rows) {
      out.writeVarint(shape == null ? 0 : shape.type.code());
      if (shape != null) {
        write(shape.type, shownLines(shape, tolerance), tolerance);
      }
    }
    return out.toArray();
  }

  private void write(GeometryType type, Line[] lines, double tolerance) {
    boolean polygonal = type == GeometryType.POLYGON || type == GeometryType.MULTIPOLYGON;
    boolean multi = type == GeometryType.MULTIPOLYGON || type == GeometryType.MULTILINESTRING;
    if (multi) {
      int parts = 0;
      for (Line line : lines) {
        parts += line.isHole ? 0 : 1;
      }
      out.writeVarint(parts);
    }
    for (int i = 0; i < lines.length; i++) {
      if (multi && !lines[i].isHole) {
        out.writeVarint((polygonal ? GeometryType.POLYGON : GeometryType.LINESTRING).code());
      }
      if (polygonal && !lines[i].isHole) {
        int rings = 1;
        while (i + rings < lines.length && lines[i + rings].isHole) {
          rings++;
        }
        out.writeVarint(rings);
      }
      write(lines[i], tolerance);
    }
  }

  private void write(Line line, double tolerance) {
    double stepsPerUnit = CompactGeometryReader.STEPS / tolerance;
    if (shownVertices.length < line.end - line.start) {
      shownVertices = new int[line.end - line.start];
    }
    int count = 0;
    for (int i = line.start; i < line.end; i++) {
      shownVertices[count] = i;
      count += oneIfRankedAbove(tolerance, i);
    }
    out.writeVarint(count);
    for (int i = 0; i < count; i++) {
      x = step(x, xy[2 * shownVertices[i]] * stepsPerUnit);
      y = step(y, xy[2 * shownVertices[i] + 1] * stepsPerUnit);
    }
  }

  private long step(long from, double ordinate) {
    long to = GridThinner.floor(ordinate + 0.5);
    out.writeSignedVarint(to - from);
    return to;
  }
}
