package org.inlay.output.style;

import java.util.List;
import java.util.function.Function;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.style.PointSymbolizer;
import org.geotools.api.style.Symbolizer;
import org.geotools.api.style.TextSymbolizer;
import org.inlay.core.map.Symbology;
import org.inlay.core.map.Symbology.GeometryUse;
import org.jspecify.annotations.Nullable;

/**
 * The symbolizers, and the values in them, that a style gives to all the rows that it draws alike.
 */
public final class Symbol implements Symbology.Drawing {
  private final List<String> attributes;
  private final SimpleFeature feature;
  private final List<List<Symbolizer>> symbolizers;
  private final boolean opaque;
  private final boolean needsTrueShape;
  private long claims;
  private boolean drawsUnclaimed;
  private @Nullable Object prepared;

  Symbol(
      ActiveStyle style,
      SimpleFeature feature,
      List<List<Symbolizer>> drawn,
      List<SymbolizerCopy> copies) {
    this.attributes = style.attributes();
    this.feature = feature;
    this.symbolizers = drawn;
    opaque = style.geometryUse() != GeometryUse.SHAPE && copies.stream().allMatch(this::isOpaque);
    needsTrueShape =
        style.geometryUse() == GeometryUse.SHAPE
            || copies.stream()
                .anyMatch(copy -> copy.patterned || copy.symbolizer instanceof TextSymbolizer);
    for (int pass = 0; pass < drawn.size() && !style.dropsTiny(); pass++) {
      for (Symbolizer symbolizer : drawn.get(pass)) {
        if (symbolizer instanceof PointSymbolizer || !style.passes().get(pass).claims()) {
          drawsUnclaimed = true;
        } else if (!drawsUnclaimed) {
          // Once the renderer has projected a feature's true shape, it lets it claim no pixel.
          claims |= 1L << pass;
        }
      }
    }
  }

  private boolean isOpaque(SymbolizerCopy copy) {
    return !copy.external
        && !(copy.symbolizer instanceof TextSymbolizer)
        && !copy.symbolizer.hasOption("composite")
        && copy.opacities.stream()
            .map(opacity -> opacity.evaluate(feature, Double.class))
            .allMatch(opacity -> opacity == null || opacity >= 1 || opacity == 0);
  }

  /** Those that one of the style's passes draws, in order. */
  public List<Symbolizer> symbolizers(int pass) {
    return symbolizers.get(pass);
  }

  /** One of the rows, to evaluate the symbolizers' expressions on. Labels' attributes are null. */
  public SimpleFeature feature() {
    return feature;
  }

  /** What a function made of this symbol when first asked. All callers must pass the same one. */
  @SuppressWarnings("unchecked")
  public <T> T prepared(Function<Symbol, T> preparation) {
    if (prepared == null) {
      prepared = preparation.apply(this);
    }
    return (T) prepared;
  }

  @Override
  public long claims() {
    return claims;
  }

  @Override
  public boolean drawsUnclaimed() {
    return drawsUnclaimed;
  }

  @Override
  public boolean isOpaque() {
    return opaque;
  }

  @Override
  public boolean needsTrueShape() {
    return needsTrueShape;
  }

  @Override
  public @Nullable Object value(int attribute) {
    return feature.getAttribute(attributes.get(attribute));
  }
}
