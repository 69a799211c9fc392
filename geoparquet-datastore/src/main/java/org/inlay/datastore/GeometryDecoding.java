package org.inlay.datastore;

import org.geotools.geometry.jts.LiteCoordinateSequence;
import org.geotools.geometry.jts.LiteCoordinateSequenceFactory;
import org.geotools.util.factory.Hints;
import org.inlay.core.geometry.WkbReader;
import org.inlay.core.geometry.WkbReader.Sequences;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.CoordinateSequenceFactory;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.impl.PackedCoordinateSequence;

/** Chooses, from a query's hints, what geometries are decoded into. */
final class GeometryDecoding {
  private static final GeometryFactory PLAIN = new GeometryFactory();

  /** How many times its WKB a geometry takes in GeoServer's renderer, which copies and clips it. */
  private static final int RENDERED = 4;

  /** The same in its encoders: JTS's coordinates, and for GML all their text in one buffer. */
  private static final int ENCODED = 10;

  private GeometryDecoding() {}

  static WkbReader of(LayerQuery query) {
    GeometryFactory factory =
        query.hint(Hints.JTS_GEOMETRY_FACTORY) instanceof GeometryFactory given ? given : PLAIN;
    if (query.hint(Hints.JTS_COORDINATE_SEQUENCE_FACTORY) instanceof CoordinateSequenceFactory given
        && given.getClass() != factory.getCoordinateSequenceFactory().getClass()) {
      factory = new GeometryFactory(factory.getPrecisionModel(), factory.getSRID(), given);
    }
    CoordinateSequenceFactory sequences = factory.getCoordinateSequenceFactory();
    Sequences all =
        sequences instanceof LiteCoordinateSequenceFactory
            ? GeometryDecoding::lite
            : (ordinates, dimension, measures) ->
                sequences.create(
                    new PackedCoordinateSequence.Double(ordinates, dimension, measures));
    boolean dropM = query.hint(OutputRules.HINT) instanceof OutputRules rules && !rules.measures();
    boolean flatten = Boolean.TRUE.equals(query.hint(Hints.FEATURE_2D));
    int expansion = query.hint(OutputRules.HINT) != null ? ENCODED : RENDERED;
    return new WkbReader(factory, dropM ? withoutM(all) : all, flatten)
        .expanding(RequestScope.isOpen() ? expansion : 1);
  }

  /** A copy of GeoTools' sequence takes M for Z, and an empty one has no envelope. */
  private static CoordinateSequence lite(double[] ordinates, int dimension, int measures) {
    return measures == 0 && ordinates.length > 0
        ? new LiteCoordinateSequence(ordinates, dimension)
        : new PackedCoordinateSequence.Double(ordinates, dimension, measures);
  }

  private static Sequences withoutM(Sequences sequences) {
    return (ordinates, dimension, measures) -> {
      int kept = dimension - measures;
      double[] spatial =
          measures == 0 ? ordinates : new double[ordinates.length / dimension * kept];
      for (int at = 0; measures > 0 && at < spatial.length; at++) {
        spatial[at] = ordinates[at / kept * dimension + at % kept];
      }
      return sequences.wrap(spatial, kept, 0);
    };
  }
}
