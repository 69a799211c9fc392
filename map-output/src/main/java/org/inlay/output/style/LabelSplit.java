package org.inlay.output.style;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.geotools.api.feature.simple.SimpleFeatureType;
import org.geotools.api.style.FeatureTypeStyle;
import org.geotools.api.style.Rule;
import org.geotools.api.style.Style;
import org.geotools.api.style.Symbolizer;
import org.geotools.api.style.TextSymbolizer;
import org.jspecify.annotations.Nullable;

/**
 * A style divided into its labels and all the rest. Labels are drawn over the whole map anyway, so
 * the two can be drawn apart.
 *
 * @param labels null if the style has none at the scale
 */
public record LabelSplit(ActiveStyle shapes, @Nullable Style labels, boolean labelsTiny) {

  public static LabelSplit of(Style style, SimpleFeatureType type, double scale) {
    List<Rule> labelled =
        style.featureTypeStyles().stream()
            .flatMap(pass -> ActiveStyle.rulesOf(pass, type, scale))
            .filter(rule -> rule.symbolizers().stream().anyMatch(TextSymbolizer.class::isInstance))
            .toList();
    if (labelled.isEmpty()) {
      return new LabelSplit(ActiveStyle.of(style, type, scale), null, false);
    }
    ActiveStyle shapes = ActiveStyle.of(part(style, type, scale, false), type, scale);
    // The renderer drops a tiny feature's label if the feature itself has just claimed the pixel.
    boolean labelsTiny =
        shapes.drawsUnclaimed()
            || labelled.stream().anyMatch(r -> r.symbolizers().get(0) instanceof TextSymbolizer);
    return new LabelSplit(shapes, part(style, type, scale, true), labelsTiny);
  }

  /** What the labels need of the rows; only if there are labels. */
  public ActiveStyle activeLabels(SimpleFeatureType type, double scale) {
    return new ActiveStyle(requireNonNull(labels), type, scale, !labelsTiny);
  }

  private static Style part(Style style, SimpleFeatureType type, double scale, boolean labels) {
    Style part = SymbolizerCopy.STYLES.createStyle();
    for (FeatureTypeStyle source : style.featureTypeStyles()) {
      FeatureTypeStyle pass = SymbolizerCopy.STYLES.createFeatureTypeStyle();
      pass.getOptions().putAll(source.getOptions());
      pass.setTransformation(source.getTransformation());
      ActiveStyle.rulesOf(source, type, scale).forEach(r -> pass.rules().add(part(r, labels)));
      // A rule that draws nothing still keeps its rows from an else rule, or from later rules.
      if (pass.rules().stream().noneMatch(Rule::isElseFilter) && pass.getOptions().isEmpty()) {
        pass.rules().removeIf(rule -> rule.symbolizers().isEmpty());
      }
      if (pass.rules().stream().anyMatch(rule -> !rule.symbolizers().isEmpty())) {
        part.featureTypeStyles().add(pass);
      }
    }
    return part;
  }

  private static Rule part(Rule rule, boolean labels) {
    Rule part = SymbolizerCopy.STYLES.createRule();
    part.setFilter(rule.getFilter());
    part.setElseFilter(rule.isElseFilter());
    for (Symbolizer symbolizer : rule.symbolizers()) {
      if (symbolizer instanceof TextSymbolizer == labels) {
        part.symbolizers().add(symbolizer);
      }
    }
    return part;
  }
}
