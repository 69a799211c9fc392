package org.inlay.datastore;

import org.geotools.geometry.jts.LiteCoordinateSequence;
import org.geotools.geometry.jts.LiteCoordinateSequenceFactory;
import org.geotools.util.factory.Hints;
import org.inlay.core.geometry.WkbReader;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.CoordinateSequenceFactory;
import org.locationtech.jts.geom.GeometryFactory;

/** Chooses, from a query's hints, what geometries are decoded into. */
final class GeometryDecoding {
  private static final GeometryFactory PLAIN = new GeometryFactory();

  private GeometryDecoding() {}

  static WkbReader of(LayerQuery query) {
    GeometryFactory factory =
        query.hint(Hints.JTS_GEOMETRY_FACTORY) instanceof GeometryFactory given ? given : PLAIN;
    if (query.hint(Hints.JTS_COORDINATE_SEQUENCE_FACTORY) instanceof CoordinateSequenceFactory given
        && given.getClass() != factory.getCoordinateSequenceFactory().getClass()) {
      factory = new GeometryFactory(factory.getPrecisionModel(), factory.getSRID(), given);
    }
    CoordinateSequenceFactory sequences = factory.getCoordinateSequenceFactory();
    return new WkbReader(
        factory,
        sequences instanceof LiteCoordinateSequenceFactory
            ? LiteCoordinateSequence::new
            : (ordinates, dimension, measures) -> copy(ordinates, dimension, measures, sequences),
        Boolean.TRUE.equals(query.hint(Hints.FEATURE_2D)));
  }

  private static CoordinateSequence copy(
      double[] ordinates, int dimension, int measures, CoordinateSequenceFactory sequences) {
    CoordinateSequence sequence =
        sequences.create(ordinates.length / dimension, dimension, measures);
    for (int vertex = 0; vertex < sequence.size(); vertex++) {
      for (int axis = 0; axis < dimension; axis++) {
        sequence.setOrdinate(vertex, axis, ordinates[vertex * dimension + axis]);
      }
    }
    return sequence;
  }
}
