package org.inlay.tools.partition;

import java.io.IOException;
import java.io.Serializable;
import java.util.concurrent.atomic.LongAdder;
import org.inlay.core.DataException;
import org.inlay.core.geometry.Box;
import org.inlay.core.schema.Degrees;
import org.inlay.core.write.ByteBuilder;
import org.inlay.core.write.RowSpan;
import org.inlay.tools.partition.key.RowGeometry;
import org.inlay.tools.partition.key.RowSample;
import org.inlay.tools.partition.source.RowReader;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.util.LinearComponentExtracter;

/**
 * The extent, types and sample of the input's geometries, which the first pass of {@code partition}
 * collects. It trusts no metadata but Inlay's own. Thread-safe.
 */
public final class InputSummary implements Serializable {
  private static final long serialVersionUID = 1;

  private static final double HALF_TURN = 180;

  final RowSample sample;
  private final boolean geographic;
  private final Envelope extent = new Envelope();
  private final LongAdder crossing = new LongAdder();

  InputSummary(RowSample sample, boolean geographic) {
    this.sample = sample;
    this.geographic = geographic;
  }

  /** Takes in some rows that the reader has just given. */
  void observe(RowSpan rows, RowReader reader) throws DataException {
    observe(rows, reader, false);
  }

  /** Of rows whose extent is {@linkplain #trust trusted}, only the sample's are looked at. */
  void observe(RowSpan rows, RowReader reader, boolean isTrusted) throws DataException {
    RowGeometry shape = new RowGeometry();
    Envelope boxes = new Envelope();
    for (int row = 0; row < rows.count(); row++) {
      if (isTrusted) {
        long chosen = sample.nextChosen(rows.firstNumber() + row) - rows.firstNumber();
        if (chosen >= rows.count()) {
          break;
        }
        row = (int) chosen;
      }
      reader.measure(rows, row, shape);
      if (shape.isPlaced()) {
        reader.checkDegrees(rows.firstNumber() + row, shape.box());
        // A stray value such as -9999 would squeeze all the degrees into a corner of the curve.
        if (!geographic || shape.isWithin(4 * HALF_TURN)) {
          boxes.expandToInclude(shape.box());
        }
        sample.offer(rows.firstNumber() + row, shape);
        if (geographic && shape.box().getWidth() > HALF_TURN && jumpsAcrossAntimeridian(shape)) {
          crossing.increment();
        }
      }
    }
    include(boxes);
  }

  /** Takes in the extent of a dataset's file, unless it may hide strays or crossing edges. */
  boolean trust(@Nullable Box box) {
    if (box == null || !box.isFinite() || box.wraps()) {
      return false;
    }
    if (geographic && (!Degrees.RANGE.contains(box) || box.maxX() - box.minX() > HALF_TURN)) {
      return false;
    }
    include(box.toEnvelope());
    return true;
  }

  /** Takes in just the sample's rows, which spares most of the pages. */
  void sampleFrom(RowReader reader, ByteBuilder buffer) throws IOException {
    for (RowSpan row;
        (row = reader.geometryOf(sample.nextChosen(reader.nextNumber()), buffer)) != null; ) {
      observe(row, reader);
    }
  }

  /** Takes in the summary of other rows, and returns this one. */
  public InputSummary addAll(InputSummary other) {
    sample.addAll(other.sample);
    include(other.extent());
    crossing.add(other.crossingFeatures());
    return this;
  }

  private synchronized void include(Envelope box) {
    extent.expandToInclude(box);
  }

  synchronized Envelope extent() {
    return extent.copy();
  }

  /** How many features have an edge that is probably meant to go the short way round. */
  long crossingFeatures() {
    return crossing.sum();
  }

  private static boolean jumpsAcrossAntimeridian(RowGeometry shape) {
    for (Object line : LinearComponentExtracter.getLines(shape.toGeometry())) {
      CoordinateSequence vertices = ((LineString) line).getCoordinateSequence();
      for (int i = 1; i < vertices.size(); i++) {
        double step = Math.abs(vertices.getX(i) - vertices.getX(i - 1));
        // An edge from -180 to 180 is the side of a polar cap or of the world.
        if (step > HALF_TURN && step < 2 * HALF_TURN) {
          return true;
        }
      }
    }
    return false;
  }
}
