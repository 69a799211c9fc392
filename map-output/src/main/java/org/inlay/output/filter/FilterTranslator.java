package org.inlay.output.filter;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.api.filter.And;
import org.geotools.api.filter.BinaryLogicOperator;
import org.geotools.api.filter.Filter;
import org.geotools.api.filter.Id;
import org.geotools.api.filter.Not;
import org.geotools.api.filter.Or;
import org.geotools.api.filter.PropertyIsLike;
import org.geotools.api.filter.PropertyIsNull;
import org.geotools.api.filter.expression.BinaryExpression;
import org.geotools.api.filter.expression.Expression;
import org.geotools.api.filter.expression.Function;
import org.geotools.api.filter.expression.Literal;
import org.geotools.api.filter.spatial.Beyond;
import org.geotools.api.filter.spatial.BinarySpatialOperator;
import org.geotools.api.filter.temporal.BinaryTemporalOperator;
import org.geotools.feature.simple.SimpleFeatureImpl;
import org.geotools.filter.FilterAttributeExtractor;
import org.inlay.core.filter.Condition;
import org.inlay.core.filter.NullMatch;
import org.inlay.core.filter.RowMatch;
import org.inlay.core.filter.ValueMatch;
import org.inlay.core.schema.Attribute;
import org.inlay.output.filter.FeatureMapping.Projection;
import org.jspecify.annotations.Nullable;

/**
 * Turns any filter into a condition on rows, which selects what GeoServer's PostGIS store would.
 * Tests of one attribute against literals can prune; the rest are put to each remaining row.
 */
public final class FilterTranslator {
  /** Planning recurses once for each level, and must stay well within a thread's stack. */
  private static final int MAX_DEPTH = 100;

  private final FeatureMapping mapping;
  private final boolean nullIsUnknown;
  private int depth;

  /** Whether an odd number of NOTs surround the filter at hand. */
  private boolean negated;

  public FilterTranslator(FeatureMapping mapping) {
    this(mapping, false);
  }

  /** GeoServer takes a comparison with null for false, and SQL for unknown. */
  FilterTranslator(FeatureMapping mapping, boolean nullIsUnknown) {
    this.mapping = mapping;
    this.nullIsUnknown = nullIsUnknown;
  }

  public Condition translate(Filter filter) {
    if (++depth > MAX_DEPTH) {
      throw new IllegalArgumentException("The filter nests deeper than " + MAX_DEPTH + " levels");
    }
    Condition condition = translateLevel(filter);
    depth--;
    return condition;
  }

  /** Clients send a long list as a chain of pairs, which counts as one level. */
  private static List<Filter> operands(Filter chain, Class<? extends BinaryLogicOperator> kind) {
    List<Filter> operands = new ArrayList<>();
    Deque<Filter> pending = new ArrayDeque<>(List.of(chain));
    while (!pending.isEmpty()) {
      Filter next = pending.removeLast();
      if (kind.isInstance(next)) {
        pending.addAll(kind.cast(next).getChildren());
      } else {
        operands.add(next);
      }
    }
    Collections.reverse(operands);
    return operands;
  }

  private Condition translateLevel(Filter filter) {
    if (filter == Filter.INCLUDE || filter == Filter.EXCLUDE) {
      return Condition.of(filter == Filter.INCLUDE);
    }
    if (filter instanceof ConditionFilter ready) {
      return ready.condition();
    }
    if (filter instanceof And and) {
      return Condition.and(operands(and, And.class).stream().map(this::translate).toList());
    }
    if (filter instanceof Or or) {
      return anyOf(operands(or, Or.class));
    }
    if (filter instanceof Not not) {
      negated = !negated;
      Condition operand = translate(not.getFilter());
      negated = !negated;
      return Condition.not(operand);
    }
    if (filter instanceof Id id) {
      return mapping.ids().matching(id.getIDs());
    }
    if (filter instanceof PropertyIsNull test) {
      Attribute attribute = mapping.find(test.getExpression());
      return attribute == null ? byRow(filter, filter::evaluate) : new NullMatch(attribute);
    }
    if (filter instanceof PropertyIsLike like) {
      return unknownForNull(like, List.of(like.getExpression()), like(like));
    }
    if (filter instanceof BinarySpatialOperator operator) {
      return spatial(operator);
    }
    if (filter instanceof BinaryTemporalOperator operator) {
      return temporal(operator);
    }
    Comparison comparison = Comparison.of(filter);
    return comparison == null
        ? byRow(filter, filter::evaluate)
        : unknownForNull(filter, comparison.operands(), comparison(comparison));
  }

  private Condition unknownForNull(Filter filter, List<Expression> operands, Condition condition) {
    if (!nullIsUnknown) {
      return condition;
    }
    Condition anyNull =
        Condition.or(operands.stream().map(operand -> isNull(filter, operand)).toList());
    boolean failsNull = condition instanceof ValueMatch match && !match.passesNull();
    return unknownWhere(
        anyNull, failsNull ? condition : Condition.and(List.of(condition, Condition.not(anyNull))));
  }

  /** GeoTools' arithmetic takes null for NaN, so its operands are tested instead. */
  private Condition isNull(Filter filter, Expression operand) {
    if (operand instanceof Literal literal) {
      return Condition.of(literal.getValue() == null);
    }
    if (operand instanceof BinaryExpression sum) {
      return Condition.or(
          List.of(isNull(filter, sum.getExpression1()), isNull(filter, sum.getExpression2())));
    }
    Attribute attribute = mapping.find(operand);
    return attribute != null
        ? new NullMatch(attribute)
        : byRow(filter, feature -> operand.evaluate(feature) == null);
  }

  /** An attribute that a filter tests against literals alone, and its place among the operands. */
  private record Subject(Attribute attribute, int position) {}

  private @Nullable Subject subject(List<Expression> operands) {
    List<Expression> variable =
        operands.stream().filter(each -> !(each instanceof Literal)).toList();
    Attribute attribute = variable.size() == 1 ? mapping.find(variable.get(0)) : null;
    return attribute == null ? null : new Subject(attribute, operands.indexOf(variable.get(0)));
  }

  private Condition comparison(Comparison comparison) {
    Subject subject = subject(comparison.operands());
    return subject == null || subject.attribute.isGeometry()
        ? byRow(comparison.filter(), comparison::evaluate)
        : ValueTranslator.comparison(comparison, subject.attribute, subject.position);
  }

  private Condition like(PropertyIsLike like) {
    LikePattern pattern = LikePattern.of(like);
    Attribute attribute = mapping.find(like.getExpression());
    if (attribute == null || attribute.isGeometry()) {
      return byRow(
          like,
          feature -> {
            Object value = like.getExpression().evaluate(feature);
            return value instanceof Collection ? like.evaluate(feature) : pattern.matches(value);
          });
    }
    boolean text = attribute.type().binding() == String.class;
    return new ValueMatch(attribute, pattern::matches, text ? pattern.zones() : null);
  }

  private Condition temporal(BinaryTemporalOperator operator) {
    Subject subject = subject(List.of(operator.getExpression1(), operator.getExpression2()));
    if (subject == null || !ValueTranslator.isTime(subject.attribute.type())) {
      return byRow(operator, operator::evaluate);
    }
    Attribute time = subject.attribute;
    return unknownWhere(
        new NullMatch(time),
        ValueTranslator.temporal(operator, time, filter -> test(filter, time)));
  }

  private Condition spatial(BinarySpatialOperator operator) {
    List<Expression> operands = List.of(operator.getExpression1(), operator.getExpression2());
    Subject subject = subject(operands);
    if (subject == null || !subject.attribute.isGeometry()) {
      return byRow(
          operator, SpatialTranslator.byFeature(operator, mapping.crs(mapping.geometry())));
    }
    Attribute geometry = subject.attribute;
    Condition condition =
        SpatialTranslator.translate(
            operator,
            geometry,
            subject.position == 0,
            mapping.crs(geometry),
            test(operator, geometry));
    if (condition == null) {
      return byRow(operator, operator::evaluate);
    }
    // An empty geometry is at no distance at all.
    return unknownWhere(
        operator instanceof Beyond ? SpatialTranslator.nowhere(geometry) : new NullMatch(geometry),
        condition);
  }

  /**
   * SQL's third truth value: a row for which a test has no answer passes neither the test nor its
   * negation. The condition must be false for such a row.
   */
  private Condition unknownWhere(Condition unanswerable, Condition condition) {
    return negated ? Condition.or(List.of(condition, unanswerable)) : condition;
  }

  /** An IN list arrives as an OR of equalities, which one binary search can replace. */
  private Condition anyOf(List<Filter> filters) {
    List<Condition> options = new ArrayList<>();
    Map<Attribute, Set<Object>> lists = new LinkedHashMap<>();
    for (Filter filter : filters) {
      Condition option = translate(filter);
      List<Object> values = option instanceof ValueMatch match ? match.onlyValues() : null;
      if (values == null) {
        options.add(option);
      } else {
        lists.computeIfAbsent(option.attributes().get(0), unused -> new HashSet<>()).addAll(values);
      }
    }
    lists.forEach((attribute, values) -> options.add(ValueMatch.anyOf(attribute, values)));
    return Condition.or(options);
  }

  /** The filter as a test of one attribute's value. */
  private Predicate<@Nullable Object> test(Filter filter, Attribute attribute) {
    SimpleFeatureType type = mapping.project(List.of(mapping.property(attribute))).type();
    return value ->
        filter.evaluate(new SimpleFeatureImpl(new Object[] {value}, type, new RowId("", 0), false));
  }

  /** Tests each row as a feature of just the attributes that the filter reads. */
  private Condition byRow(Filter filter, Predicate<Object> test) {
    Projection inputs = inputs(filter);
    Attribute idColumn = mapping.ids().column();
    int key = idColumn == null ? -1 : inputs.attributes().indexOf(idColumn);
    return new RowMatch(
        inputs.attributes(),
        (row, values) ->
            test.test(
                new SimpleFeatureImpl(
                    values,
                    inputs.type(),
                    mapping.ids().of(row, key < 0 ? null : values[key]),
                    false)));
  }

  private Projection inputs(Filter filter) {
    Set<String> properties = new LinkedHashSet<>();
    Attribute geometry = mapping.geometry();
    FilterAttributeExtractor extractor =
        new FilterAttributeExtractor() {
          /** Some functions read the feature itself: geometry(), and property() by any name. */
          @Override
          public Object visit(Function function, Object data) {
            if (geometry != null && function.getParameters().isEmpty()) {
              properties.add(mapping.property(geometry));
            }
            if (function.getName().regionMatches(true, 0, "property", 0, "property".length())) {
              mapping.whole().attributes().stream().map(mapping::property).forEach(properties::add);
            }
            return super.visit(function, data);
          }
        };
    filter.accept(extractor, null);

    extractor.getAttributeNameSet().stream()
        .filter(name -> mapping.find(name) != null)
        .forEach(properties::add);
    Attribute idColumn = mapping.ids().column();
    if (idColumn != null) {
      properties.add(mapping.property(idColumn));
    }
    return mapping.project(List.copyOf(properties));
  }
}
