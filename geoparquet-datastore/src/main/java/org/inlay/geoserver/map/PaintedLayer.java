package org.inlay.geoserver.map;

import java.awt.Graphics2D;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.geoserver.wms.DefaultWebMapService;
import org.geoserver.wms.WMS;
import org.geoserver.wms.WMSMapContent;
import org.geotools.api.referencing.FactoryException;
import org.geotools.api.referencing.operation.TransformException;
import org.geotools.geometry.jts.ReferencedEnvelope;
import org.geotools.map.DirectLayer;
import org.geotools.map.MapContent;
import org.geotools.map.MapViewport;
import org.geotools.referencing.CRS;
import org.inlay.geoserver.Hook;
import org.inlay.output.paint.Painter;
import org.inlay.output.paint.Units;
import org.inlay.output.screen.Viewport;
import org.jspecify.annotations.Nullable;

/**
 * A layer that GeoServer's renderer leaves to the painter, when its turn among the layers comes.
 */
final class PaintedLayer extends DirectLayer {
  private final MapLayer layer;
  private final Hook hook;
  private final Painter painter;
  private final boolean repeats;

  PaintedLayer(MapLayer layer, Hook hook) {
    this.layer = layer;
    this.hook = hook;
    setTitle(layer.title());
    WMSMapContent content = layer.content();
    Map<String, Object> options = content.getRequest().getFormatOptions();
    double dpi =
        options.get("dpi") instanceof Number given ? given.doubleValue() : Units.STANDARD_DPI;
    Units units = new Units(dpi, content.getScaleDenominator(true));
    painter = new Painter(layer.style(), units, content.getBuffer());
    repeats =
        WMS.get().isAdvancedProjectionHandlingEnabled()
            && WMS.get().isContinuousMapWrappingEnabled()
            && isOn(options, "advancedProjectionHandling", true)
            && isOn(options, "mapWrapping", true);
  }

  /** Why the painter cannot draw a layer, or null if it can. */
  static @Nullable String refusal(MapLayer layer) {
    String ofStyle = Painter.refusal(layer.style());
    if (ofStyle != null) {
      return "the style has " + ofStyle;
    }
    WMS wms = WMS.get();
    WMSMapContent content = layer.content();
    Map<String, Object> options = content.getRequest().getFormatOptions();
    if (content.getAngle() != 0) {
      return "the map is rotated";
    }
    if (!options.getOrDefault("antialias", "full").toString().equalsIgnoreCase("full")
        || DefaultWebMapService.isLineWidthOptimizationEnabled()
        || isOn(options, "kmplacemark", false)) {
      return "the map asks for its own kind of lines or points";
    }
    // The renderer needs one buffer fewer, and applies the limit itself.
    long image = (long) Integer.BYTES * content.getMapWidth() * content.getMapHeight();
    long canvases =
        Painter.canvasBytes(layer.style(), content.getMapWidth(), content.getMapHeight());
    if (wms.getMaxRequestMemory() > 0 && image + canvases > 1024L * wms.getMaxRequestMemory()) {
      return "its canvases would pass the limit on rendering memory";
    }
    ReferencedEnvelope area = content.getRenderingArea();
    if (!Viewport.supports(area, layer.dataCrs())) {
      return "the map is in neither the layer's own CRS, EPSG:4326 nor EPSG:3857";
    }
    boolean densifies =
        isOn(
            options,
            "advancedProjectionHandlingDensification",
            wms.isAdvancedProjectionDensificationEnabled());
    if ((densifies
            && !CRS.equalsIgnoreMetadata(layer.dataCrs(), area.getCoordinateReferenceSystem()))
        || isOn(
            options,
            "disableDatelineWrappingHeuristic",
            wms.isDateLineWrappingHeuristicDisabled())) {
      return "the map asks for its own handling of projections";
    }
    return null;
  }

  private static boolean isOn(Map<String, Object> options, String name, boolean byDefault) {
    Object value = options.get(name);
    return value == null ? byDefault : !value.toString().equalsIgnoreCase("false");
  }

  /** It is too late to give this map to the renderer, but the hook gives it all later ones. */
  @Override
  public void draw(Graphics2D graphics, MapContent map, MapViewport unused) {
    hook.attempt(
        () -> {
          paint(graphics);
          return true;
        },
        () -> {
          throw new IllegalStateException("Inlay's painter does not fit this GeoServer; ask again");
        });
  }

  /**
   * A metatile is larger than the map that was asked for, so the size is read only here. GeoServer
   * interrupts this thread when the time for rendering is up, and then reports that itself.
   */
  private void paint(Graphics2D graphics) {
    WMSMapContent content = layer.content();
    try {
      Viewport viewport =
          new Viewport(
              content.getRenderingArea(),
              content.getMapWidth(),
              content.getMapHeight(),
              layer.dataCrs(),
              painter.margin(),
              repeats,
              layer.handoff().projectedExtent());
      // An earlier layer may have left its own opacity or blending on the graphics.
      graphics.setPaintMode();
      painter.paint(
          layer.title(),
          () -> layer.rows(viewport.boxes(), viewport),
          viewport,
          graphics,
          Thread.currentThread()::isInterrupted);
    } catch (IOException e) {
      if (!Thread.currentThread().isInterrupted()) {
        throw new UncheckedIOException(e.getMessage(), e);
      }
    } catch (FactoryException | TransformException e) {
      throw new IllegalArgumentException(layer.title() + ": " + e.getMessage(), e);
    }
  }

  @Override
  public ReferencedEnvelope getBounds() {
    return layer.content().getRenderingArea();
  }
}
