package org.inlay.core.overview;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.inlay.core.geometry.GeometryType;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Lineal;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.Polygonal;

/**
 * A geometry of lines or polygons, ready to be written at any tolerance in a compact form: WKB's
 * structure in variable-length integers, each vertex a step on a grid finer than the tolerance.
 *
 * @param lines a line alone, or a polygon's shell and holes
 * @param parts those of a multi-geometry
 */
record Outline(GeometryType type, List<RankedLine> lines, List<Outline> parts) {
  /** Grid steps to a tolerance. Rounding adds less than a tenth to the error. */
  private static final int STEPS = 8;

  /** In tolerances: the size of a speck and of its cell, so that one stays near all in the cell. */
  private static final double SPECK = 0.45;

  /** Null for a geometry that is empty, not finite, or of another type. */
  static @Nullable Outline of(@Nullable Geometry geometry) {
    if (!(geometry instanceof Polygonal || geometry instanceof Lineal)
        || geometry.isEmpty()
        || !Double.isFinite(geometry.getLength())) {
      return null;
    }
    List<RankedLine> lines = new ArrayList<>();
    if (geometry instanceof LineString line) {
      lines.add(new RankedLine(line.getCoordinateSequence(), false));
      return new Outline(GeometryType.LINESTRING, lines, List.of());
    }
    if (geometry instanceof Polygon polygon) {
      for (int ring = -1; ring < polygon.getNumInteriorRing(); ring++) {
        LineString line = ring < 0 ? polygon.getExteriorRing() : polygon.getInteriorRingN(ring);
        lines.add(new RankedLine(line.getCoordinateSequence(), true));
      }
      return new Outline(GeometryType.POLYGON, lines, List.of());
    }
    List<Outline> parts = new ArrayList<>();
    for (int i = 0; i < geometry.getNumGeometries(); i++) {
      Outline part = of(geometry.getGeometryN(i));
      if (part != null) {
        parts.add(part);
      }
    }
    boolean areal = geometry instanceof Polygonal;
    return new Outline(
        areal ? GeometryType.MULTIPOLYGON : GeometryType.MULTILINESTRING, lines, parts);
  }

  /** Writes outlines one after another. */
  static final class Encoder {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final double tolerance;
    private long x;
    private long y;
    private long vertices;

    Encoder(double tolerance) {
      this.tolerance = tolerance;
    }

    /** Null stands for a row whose own geometry must be read. */
    void add(@Nullable Outline outline) {
      write(outline == null ? 0 : outline.type.code());
      if (outline == null) {
        return;
      }
      Set<List<Long>> specks = new HashSet<>();
      if (outline.type == GeometryType.LINESTRING) {
        line(outline.lines.get(0));
      } else if (outline.type == GeometryType.POLYGON) {
        List<RankedLine> holes = outline.lines.subList(1, outline.lines.size());
        List<RankedLine> shown = holes.stream().filter(this::isVisible).toList();
        write(1 + shown.size());
        line(outline.lines.get(0));
        shown.forEach(this::line);
      } else {
        List<Outline> shown =
            outline.parts.stream().filter(part -> shows(part.lines.get(0), specks)).toList();
        write(shown.size());
        shown.forEach(this::add);
      }
    }

    /** A smaller hole is filled, as PostGIS fills it: a coast can have a million such lakes. */
    private boolean isVisible(RankedLine hole) {
      return Math.max(hole.envelope().getWidth(), hole.envelope().getHeight()) > 1.25 * tolerance;
    }

    /** Of the parts that are mere specks, one in each small cell is enough. */
    private boolean shows(RankedLine line, Set<List<Long>> specks) {
      double cell = SPECK * tolerance;
      return line.size() > 0
          && (line.envelope().getDiameter() > cell
              || specks.add(List.of(Math.round(line.x(0) / cell), Math.round(line.y(0) / cell))));
    }

    private void line(RankedLine line) {
      int count = 0;
      for (int i = 0; i < line.size(); i++) {
        count += line.keeps(i, tolerance) ? 1 : 0;
      }
      write(count);
      vertices += count;
      for (int i = 0; i < line.size(); i++) {
        if (line.keeps(i, tolerance)) {
          x = step(x, line.x(i));
          y = step(y, line.y(i));
        }
      }
    }

    private long step(long from, double ordinate) {
      long to = Math.round(ordinate * STEPS / tolerance);
      write(((to - from) << 1) ^ ((to - from) >> 63));
      return to;
    }

    private void write(long value) {
      long rest = value;
      for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
        out.write((int) (rest | 0x80));
      }
      out.write((int) rest);
    }

    long vertices() {
      return vertices;
    }

    byte[] bytes() {
      return out.toByteArray();
    }
  }

  /** Turns what an {@link Encoder} wrote back into WKB. */
  static final class Decoder {
    private final ByteBuffer in;
    private final double step;
    private long x;
    private long y;

    Decoder(ByteBuffer in, double tolerance) {
      this.in = in;
      this.step = tolerance / STEPS;
    }

    /** An ordinate of one byte becomes eight; nothing grows more. */
    ByteBuffer newOutput() {
      return ByteBuffer.allocate(Math.multiplyExact(Double.BYTES, in.remaining()));
    }

    /** Appends the next outline's big-endian WKB, or nothing for a row that has none. */
    void next(ByteBuffer wkb) {
      GeometryType type = GeometryType.ofCode((int) read());
      if (type == null) {
        return;
      }
      wkb.put((byte) 0).putInt(type.code());
      if (type == GeometryType.LINESTRING) {
        line(wkb);
        return;
      }
      int count = (int) read();
      wkb.putInt(count);
      for (int i = 0; i < count; i++) {
        if (type == GeometryType.POLYGON) {
          line(wkb);
        } else {
          next(wkb);
        }
      }
    }

    private void line(ByteBuffer wkb) {
      int count = (int) read();
      wkb.putInt(count);
      for (int i = 0; i < count; i++) {
        x += readSigned();
        y += readSigned();
        wkb.putDouble(x * step).putDouble(y * step);
      }
    }

    private long readSigned() {
      long value = read();
      return (value >>> 1) ^ -(value & 1);
    }

    private long read() {
      long value = 0;
      for (int shift = 0; ; shift += 7) {
        byte next = in.get();
        value |= (next & 0x7fL) << shift;
        if (next >= 0) {
          return value;
        }
      }
    }
  }
}
