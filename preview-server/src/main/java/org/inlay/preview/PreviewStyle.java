package org.inlay.preview;

import java.awt.Color;
import org.geotools.api.filter.FilterFactory;
import org.geotools.api.style.FeatureTypeStyle;
import org.geotools.api.style.Rule;
import org.geotools.api.style.Style;
import org.geotools.api.style.Symbolizer;
import org.geotools.styling.StyleBuilder;

/** The one style of the preview: dots, thin lines and pale areas, in a colour for each layer. */
final class PreviewStyle {
  /** In pixels: the size of a far dot, and about that of a tiny line or polygon with its stroke. */
  static final double SMALLEST_MARK = 1.6;

  private static final int[] INKS = {0x7a8f66, 0x1f5fa8, 0x8a4f9e, 0x0f8b8d, 0xa8671f, 0xb23a62};

  /** The painter adds half a pixel, as GeoServer does. */
  private static final double STROKE_WIDTH = 0.5;

  private static final StyleBuilder STYLES = new StyleBuilder();

  private PreviewStyle() {}

  static Color ink(int layerPosition) {
    return new Color(INKS[layerPosition % INKS.length]);
  }

  /** In pixels. Dots grow as the map zooms in and they thin out. */
  static double dotSize(double degreesPerPixel) {
    return Math.max(SMALLEST_MARK, Math.min(8, -1.4 - 2.6 * Math.log10(degreesPerPixel)));
  }

  static Style of(Color ink, double size) {
    Color pale = new Color(tint(ink.getRed()), tint(ink.getGreen()), tint(ink.getBlue()));
    var dot = STYLES.createMark(STYLES.literalExpression("circle"), STYLES.createFill(ink), null);
    Symbolizer[] byDimension = {
      STYLES.createPointSymbolizer(STYLES.createGraphic(null, dot, null, 1, size, 0)),
      STYLES.createLineSymbolizer(ink, STROKE_WIDTH),
      STYLES.createPolygonSymbolizer(pale, ink, STROKE_WIDTH)
    };
    FilterFactory filters = STYLES.getFilterFactory();
    FeatureTypeStyle pass = STYLES.getStyleFactory().createFeatureTypeStyle();
    for (int dimension = 0; dimension < byDimension.length; dimension++) {
      Rule rule = STYLES.createRule(byDimension[dimension]);
      var ofRow = filters.function("dimension", filters.function("geometry"));
      rule.setFilter(filters.equals(ofRow, filters.literal(dimension)));
      pass.rules().add(rule);
    }
    Style style = STYLES.createStyle();
    style.featureTypeStyles().add(pass);
    return style;
  }

  private static int tint(int channel) {
    return 255 - (255 - channel) / 5;
  }
}
