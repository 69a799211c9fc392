package org.inlay.output.style;

import java.util.ArrayList;
import java.util.List;
import org.geotools.api.filter.FilterFactory;
import org.geotools.api.filter.expression.Expression;
import org.geotools.api.filter.expression.Function;
import org.geotools.api.filter.expression.Literal;
import org.geotools.api.style.ExternalGraphic;
import org.geotools.api.style.Fill;
import org.geotools.api.style.Graphic;
import org.geotools.api.style.Stroke;
import org.geotools.api.style.StyleFactory;
import org.geotools.api.style.Symbolizer;
import org.geotools.factory.CommonFactoryFinder;
import org.geotools.filter.visitor.SimplifyingFilterVisitor;
import org.geotools.styling.visitor.DuplicatingStyleVisitor;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a symbolizer with its constant parts, such as {@code env}, worked out, and notes on
 * what it holds. Equal symbolizers of two rules are different steps of a drawing, so copies are
 * never equal.
 */
final class SymbolizerCopy extends DuplicatingStyleVisitor {
  static final StyleFactory STYLES = CommonFactoryFinder.getStyleFactory();
  static final FilterFactory FILTERS = CommonFactoryFinder.getFilterFactory();

  final Symbolizer symbolizer;

  /** Its values that depend on the feature. The geometry that it draws is not one. */
  final List<Expression> variables = new ArrayList<>();

  final List<Expression> opacities = new ArrayList<>();

  /** Whether it draws an image, which may be translucent. */
  boolean external;

  /** Whether the name of an image or mark has an expression in it. */
  boolean templated;

  /** Whether it lays dashes or graphics along a line. */
  boolean patterned;

  @SuppressWarnings("ReferenceEquality") // The same attribute may also be used for a value.
  SymbolizerCopy(Symbolizer original, Simplifier simplifier) {
    super(STYLES, FILTERS, simplifier);
    symbolizer = copy(original);
    variables.removeIf(value -> value == symbolizer.getGeometry());
  }

  @Override
  protected Expression copy(Expression expression) {
    Expression copy = super.copy(expression);
    if (copy instanceof Literal literal) {
      templated |= literal.getValue() instanceof String text && text.contains("${");
    } else if (copy != null && !copy.equals(Expression.NIL)) {
      variables.add(copy);
    }
    return copy;
  }

  @Override
  public void visit(Fill fill) {
    super.visit(fill);
    noteOpacity(((Fill) getCopy()).getOpacity());
  }

  @Override
  public void visit(Stroke stroke) {
    super.visit(stroke);
    noteOpacity(((Stroke) getCopy()).getOpacity());
    patterned |=
        stroke.getGraphicStroke() != null
            || (stroke.dashArray() != null && !stroke.dashArray().isEmpty());
  }

  @Override
  public void visit(Graphic graphic) {
    super.visit(graphic);
    noteOpacity(((Graphic) getCopy()).getOpacity());
  }

  @Override
  public void visit(ExternalGraphic graphic) {
    super.visit(graphic);
    external = true;
    templated |= String.valueOf(graphic.getURI()).contains("${");
  }

  private void noteOpacity(@Nullable Expression opacity) {
    if (opacity != null) {
      opacities.add(opacity);
    }
  }

  /** Also turns {@code property('name')} into the attribute that it names. */
  static final class Simplifier extends SimplifyingFilterVisitor {
    @Override
    public Object visit(Function function, Object data) {
      Object simple = super.visit(function, data);
      return simple instanceof Function call
              && call.getName().equals("property")
              && call.getParameters().get(0) instanceof Literal name
          ? FILTERS.property(name.evaluate(null, String.class))
          : simple;
    }
  }
}
