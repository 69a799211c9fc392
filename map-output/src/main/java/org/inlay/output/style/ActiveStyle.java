package org.inlay.output.style;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.api.filter.Filter;
import org.geotools.api.filter.expression.Expression;
import org.geotools.api.filter.expression.Literal;
import org.geotools.api.style.FeatureTypeStyle;
import org.geotools.api.style.LineSymbolizer;
import org.geotools.api.style.PointSymbolizer;
import org.geotools.api.style.PolygonSymbolizer;
import org.geotools.api.style.Rule;
import org.geotools.api.style.Style;
import org.geotools.api.style.Symbolizer;
import org.geotools.api.style.TextSymbolizer;
import org.geotools.feature.FeatureTypes;
import org.geotools.feature.simple.SimpleFeatureImpl;
import org.geotools.filter.identity.FeatureIdImpl;
import org.inlay.core.map.Symbology;
import org.inlay.core.map.Symbology.GeometryUse;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/**
 * The part of a style that applies to a layer at one scale. It gives each row a {@link Symbol} by
 * the rules of GeoTools' renderer. For one request.
 */
public final class ActiveStyle implements Symbology<Symbol> {
  /** The renderer's allowance for rounding in a scale. */
  private static final double SCALE_TOLERANCE = 1e-6;

  /** The options of a FeatureTypeStyle that do not change which rows it gets, or their order. */
  private static final Set<String> KNOWN_OPTIONS =
      Set.of("ruleEvaluation", "composite", "composite-base", "inclusion");

  /** Bounds the memory for a style that draws every row differently. */
  private static final int MOST_SYMBOLS = 4096;

  private final SimpleFeatureType type;
  private final List<Pass> passes = new ArrayList<>();
  private final IdentityHashMap<Symbolizer, SymbolizerCopy> analysed = new IdentityHashMap<>();
  private final StyleInputs inputs;
  private final StyleInputs labelInputs;
  private final List<String> attributes;
  private final Map<List<@Nullable Object>, Symbol> symbols = new HashMap<>();
  private final SymbolizerCopy.Simplifier simplifier = new SymbolizerCopy.Simplifier();
  private final boolean dropsTiny;
  private @Nullable String refusal;

  /**
   * A FeatureTypeStyle with those of its rules that apply at the scale.
   *
   * @param claims whether the renderer draws only the first tiny line or polygon of each pixel
   */
  public record Pass(FeatureTypeStyle source, List<Rule> rules, boolean claims) {
    boolean stopsAtFirstMatch() {
      return "first".equals(source.getOptions().get("ruleEvaluation"));
    }

    /** The symbolizers of the rules that a feature matches, in the order to draw them. */
    private List<Symbolizer> match(SimpleFeature feature) {
      List<Symbolizer> drawn = new ArrayList<>();
      boolean matched = false;
      for (Rule rule : rules) {
        if (!rule.isElseFilter()
            && !(matched && stopsAtFirstMatch())
            && rule.getFilter().evaluate(feature)) {
          matched = true;
          drawn.addAll(rule.symbolizers());
        }
      }
      for (Rule rule : rules) {
        if (rule.isElseFilter() && !matched) {
          drawn.addAll(rule.symbolizers());
        }
      }
      return drawn;
    }
  }

  public static ActiveStyle of(Style style, SimpleFeatureType type, double scaleDenominator) {
    return new ActiveStyle(style, type, scaleDenominator, false);
  }

  /** With {@code dropsTiny}, no tiny line or polygon is drawn. */
  ActiveStyle(Style style, SimpleFeatureType type, double scale, boolean dropsTiny) {
    this.type = type;
    this.dropsTiny = dropsTiny;
    inputs = new StyleInputs(type);
    labelInputs = new StyleInputs(type);

    for (FeatureTypeStyle source : style.featureTypeStyles()) {
      List<Rule> rules = rulesOf(source, type, scale).map(this::copy).toList();
      if (!rules.isEmpty()) {
        passes.add(new Pass(source, rules, rules.stream().noneMatch(ActiveStyle::isTranslucent)));
        if (source.getTransformation() != null
            || !KNOWN_OPTIONS.containsAll(source.getOptions().keySet())) {
          refusal = "the style sorts or transforms its rows";
        }
      }
    }
    attributes = inputs.attributes();
    if (passes.size() > Long.SIZE) {
      refusal = "the style has more than " + Long.SIZE + " FeatureTypeStyles";
    }
  }

  /** The rules of a FeatureTypeStyle that a map of a layer uses at a scale. */
  static Stream<Rule> rulesOf(FeatureTypeStyle pass, SimpleFeatureType type, double scale) {
    boolean applies =
        isForMaps(pass.getOptions())
            && (pass.featureTypeNames().isEmpty()
                || pass.featureTypeNames().stream().anyMatch(n -> FeatureTypes.matches(type, n)));
    return pass.rules().stream()
        .filter(rule -> applies && isForMaps(rule.getOptions()))
        .filter(rule -> rule.getMinScaleDenominator() - SCALE_TOLERANCE <= scale)
        .filter(rule -> rule.getMaxScaleDenominator() + SCALE_TOLERANCE > scale);
  }

  private static boolean isForMaps(@Nullable Map<String, String> options) {
    return options == null || !"legendOnly".equalsIgnoreCase(options.get("inclusion"));
  }

  private Rule copy(Rule rule) {
    Rule copy = SymbolizerCopy.STYLES.createRule();
    copy.setElseFilter(rule.isElseFilter());
    Filter filter =
        rule.isElseFilter() || rule.getFilter() == null ? Filter.INCLUDE : rule.getFilter();
    copy.setFilter((Filter) filter.accept(simplifier, SymbolizerCopy.FILTERS));
    inputs.add(copy.getFilter());
    for (Symbolizer symbolizer : rule.symbolizers()) {
      if (isForMaps(symbolizer.getOptions())) {
        copy.symbolizers().add(register(new SymbolizerCopy(symbolizer, simplifier)));
      }
    }
    return copy;
  }

  private Symbolizer register(SymbolizerCopy copy) {
    Symbolizer symbolizer = copy.symbolizer;
    Expression geometry = symbolizer.getGeometry();
    if (geometry != null && !inputs.isGeometry(geometry)) {
      refusal = "a symbolizer draws " + geometry + " instead of the geometry";
    } else if (copy.templated) {
      refusal = "the name of a graphic has an expression in it";
    }
    analysed.put(symbolizer, copy);
    copy.variables.forEach((symbolizer instanceof TextSymbolizer ? labelInputs : inputs)::add);
    return symbolizer;
  }

  /** The renderer looks only at the literal opacities of lines and polygons. */
  private static boolean isTranslucent(Rule rule) {
    List<@Nullable Expression> opacities = new ArrayList<>();
    for (Symbolizer symbolizer : rule.symbolizers()) {
      if (symbolizer instanceof LineSymbolizer line && line.getStroke() != null) {
        opacities.add(line.getStroke().getOpacity());
      } else if (symbolizer instanceof PolygonSymbolizer area) {
        opacities.add(area.getStroke() == null ? null : area.getStroke().getOpacity());
        opacities.add(area.getFill() == null ? null : area.getFill().getOpacity());
      }
    }
    return opacities.stream()
        .map(opacity -> opacity instanceof Literal ? opacity.evaluate(null, Float.class) : null)
        .anyMatch(opacity -> opacity != null && opacity > 0.01 && opacity < 0.99);
  }

  /** Why rows cannot be given symbols, so that the renderer needs them all; or null. */
  public @Nullable String refusal() {
    return Stream.of(refusal, inputs.unknown(), labelInputs.unknown())
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** Whether a rule, a value or a label may be computed from a row's coordinates. */
  public boolean needsTrueShapes() {
    return inputs.geometryUse() == GeometryUse.SHAPE
        || labelInputs.geometryUse() == GeometryUse.SHAPE
        || inputs.unknown() != null
        || labelInputs.unknown() != null
        || symbolizers().stream()
            .map(Symbolizer::getGeometry)
            .anyMatch(geometry -> geometry != null && !inputs.isGeometry(geometry));
  }

  public List<Pass> passes() {
    return passes;
  }

  /** Those of all rules. */
  public List<Symbolizer> symbolizers() {
    return passes.stream()
        .flatMap(pass -> pass.rules().stream())
        .flatMap(rule -> rule.symbolizers().stream())
        .toList();
  }

  /** Every drawn row passes this filter, which lets statistics spare the reading of others. */
  public Filter drawnRows() {
    List<Filter> filters = new ArrayList<>();
    for (Pass pass : passes) {
      pass.rules().stream()
          .filter(rule -> !rule.symbolizers().isEmpty())
          .forEach(rule -> filters.add(rule.getFilter()));
    }
    if (filters.isEmpty()) {
      return Filter.EXCLUDE;
    }
    return filters.contains(Filter.INCLUDE) || inputs.geometryUse() != GeometryUse.NONE
        ? Filter.INCLUDE
        : SymbolizerCopy.FILTERS.or(filters);
  }

  @Override
  public List<String> attributes() {
    return attributes;
  }

  @Override
  public GeometryUse geometryUse() {
    return inputs.geometryUse();
  }

  @Override
  public double @Nullable [] thresholds(int attribute) {
    return inputs.thresholds(attributes.get(attribute));
  }

  @Override
  public long claims() {
    long claims = 0;
    for (int pass = 0; pass < passes.size() && !dropsTiny; pass++) {
      claims |= passes.get(pass).claims() ? 1L << pass : 0;
    }
    return claims;
  }

  @Override
  public boolean drawsUnclaimed() {
    return !dropsTiny
        && (!passes.stream().allMatch(Pass::claims)
            || analysed.keySet().stream().anyMatch(PointSymbolizer.class::isInstance));
  }

  @Override
  public @Nullable Symbol symbolOf(@Nullable Object[] values, @Nullable Geometry geometry) {
    @Nullable Object[] row = new Object[type.getAttributeCount()];
    for (int i = 0; i < values.length; i++) {
      row[type.indexOf(attributes.get(i))] = values[i];
    }
    row[type.indexOf(type.getGeometryDescriptor().getLocalName())] = geometry;
    SimpleFeature feature = new SimpleFeatureImpl(row, type, new FeatureIdImpl("symbol"), false);
    List<List<Symbolizer>> drawn = new ArrayList<>();
    List<SymbolizerCopy> copies = new ArrayList<>();
    List<@Nullable Object> key = new ArrayList<>();
    for (Pass pass : passes) {
      drawn.add(pass.match(feature));
      for (Symbolizer symbolizer : drawn.get(drawn.size() - 1)) {
        SymbolizerCopy copy = requireNonNull(analysed.get(symbolizer));
        copies.add(copy);
        key.add(copy);
        if (!(symbolizer instanceof TextSymbolizer)) {
          copy.variables.forEach(value -> key.add(value.evaluate(feature)));
        }
      }
    }
    if (symbols.size() == MOST_SYMBOLS) {
      symbols.clear();
    }
    return copies.isEmpty()
        ? null
        : symbols.computeIfAbsent(key, unused -> new Symbol(this, feature, drawn, copies));
  }

  boolean dropsTiny() {
    return dropsTiny;
  }
}
