package org.inlay.datastore;

import org.geotools.api.filter.FilterVisitor;
import org.geotools.api.filter.expression.Expression;
import org.geotools.api.filter.spatial.BBOX;
import org.geotools.api.geometry.BoundingBox;
import org.geotools.geometry.jts.ReferencedEnvelope;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

/** Stands in for the renderer's filter of this name, which compares boxes only. */
record FastBBOX(Envelope window) implements BBOX {
  @Override
  public boolean evaluate(Object feature) {
    return getExpression1().evaluate(feature) instanceof Geometry shape
        && window.intersects(shape.getEnvelopeInternal());
  }

  @Override
  public Object accept(FilterVisitor visitor, Object data) {
    Object visited = visitor.visit(this, data);
    return visited instanceof BBOX ? this : visited;
  }

  @Override
  public BoundingBox getBounds() {
    return new ReferencedEnvelope(window, null);
  }

  @Override
  public Expression getExpression1() {
    return RandomQueries.FILTERS.property("geometry");
  }

  @Override
  public Expression getExpression2() {
    return RandomQueries.FILTERS.literal(window);
  }

  @Override
  public MatchAction getMatchAction() {
    return MatchAction.ANY;
  }
}
