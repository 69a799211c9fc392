package org.inlay.output.paint;

import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.geotools.api.style.RasterSymbolizer;
import org.geotools.api.style.Symbolizer;
import org.inlay.core.map.MapRows;
import org.inlay.core.memory.MemoryBudget;
import org.inlay.output.raster.Canvas;
import org.inlay.output.raster.Filler;
import org.inlay.output.raster.Stamp;
import org.inlay.output.screen.Viewport;
import org.inlay.output.style.ActiveStyle;
import org.inlay.output.style.Symbol;
import org.jspecify.annotations.Nullable;

/**
 * Draws a layer as GeoTools' renderer would, straight from the coordinates of its rows. Each pass
 * of the style has a canvas, and these are laid over each other at the end. For one request.
 */
public final class Painter {
  /** A wider margin would have a request read, and dash, far more than it shows. */
  private static final int MAX_MARGIN = 4096;

  /** GeoTools' renderer clips this many pixels beyond the reach of a stroke. */
  static final int CLIP_GUTTER = 10;

  private final ActiveStyle style;
  private final Units units;
  private final int buffer;
  private final Margins margins;
  private final BrushPainter.Tools tools = new BrushPainter.Tools();

  /** Opens the rows that lie in a viewport's boxes. */
  public interface Source {
    MapRows<Symbol> open() throws IOException;
  }

  /**
   * @param style one that has no {@link #refusal}
   * @param buffer the pixels around the image from which the request wants features drawn, or 0
   */
  public Painter(ActiveStyle style, Units units, int buffer) {
    this.style = style;
    this.units = units;
    this.buffer = buffer;
    margins = Margins.of(vectorOnly(style.symbolizers()), units);
  }

  /** What in a style the painter cannot draw, or null if there is nothing. */
  public static @Nullable String refusal(ActiveStyle style) {
    for (ActiveStyle.Pass pass : style.passes()) {
      if (pass.source().getOptions().keySet().stream().anyMatch(o -> o.startsWith("composite"))) {
        return "compositing";
      }
    }
    return vectorOnly(style.symbolizers()).stream()
        .map(Brushes::refusal)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** A raster symbolizer, such as that of GeoServer's generic style, draws nothing for a row. */
  private static List<Symbolizer> vectorOnly(List<Symbolizer> symbolizers) {
    return symbolizers.stream().filter(each -> !(each instanceof RasterSymbolizer)).toList();
  }

  /** The bytes of the canvases for an image. */
  public static long canvasBytes(ActiveStyle style, int width, int height) {
    return (long) Integer.BYTES * width * height * style.passes().size();
  }

  /** The margin, in pixels, that a viewport for this painter needs. */
  public double margin() {
    return Math.min(MAX_MARGIN, Math.max(buffer, margins.reach()));
  }

  /**
   * Draws the layer onto an image that is the size of the viewport.
   *
   * @param layer its name, for messages
   * @param stopped asked between rows; once it is true, what has been painted so far is drawn
   */
  @SuppressWarnings("try")
  public void paint(
      String layer, Source source, Viewport viewport, Graphics2D image, BooleanSupplier stopped)
      throws IOException {
    if (style.passes().isEmpty() || viewport.boxes().isEmpty()) {
      return;
    }
    int width = viewport.width();
    int height = viewport.height();
    long bytes =
        canvasBytes(style, width, height)
            + Math.min(Filler.MAX_BYTES + Stamp.Allowance.BYTES, 32L * width * height);
    String purpose = "a map of " + width + " by " + height + " pixels";
    try (var reserved = MemoryBudget.shared().reserve(bytes, layer, purpose);
        MapRows<Symbol> rows = source.open()) {
      if (!rows.next()) {
        return;
      }
      BufferedImage painted = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB_PRE);
      Canvas[] canvases = new Canvas[style.passes().size()];
      for (int pass = 0; pass < canvases.length; pass++) {
        canvases[pass] = pass == 0 ? new Canvas(painted) : new Canvas(width, height);
      }
      double estimate = buffer > 0 ? 0 : margins.estimate();
      RowPainter painter =
          new RowPainter(style, viewport, canvases, estimate + CLIP_GUTTER, margin() + CLIP_GUTTER);
      do {
        painter.paint(rows, rows.symbol().prepared(this::painters));
      } while (!stopped.getAsBoolean() && rows.next());
      for (int pass = 1; pass < canvases.length; pass++) {
        canvases[0].draw(canvases[pass], 0, 0);
      }
      image.drawImage(painted, 0, 0, null);
    }
  }

  /** For each pass, those that a symbol draws with. */
  private BrushPainter[][] painters(Symbol symbol) {
    Brushes brushes = new Brushes(symbol.feature(), units.density());
    BrushPainter[][] painters = new BrushPainter[style.passes().size()][];
    for (int pass = 0; pass < painters.length; pass++) {
      painters[pass] =
          vectorOnly(symbol.symbolizers(pass)).stream()
              .map(symbolizer -> new BrushPainter(brushes.of(units.inPixels(symbolizer)), tools))
              .toArray(BrushPainter[]::new);
    }
    return painters;
  }
}
