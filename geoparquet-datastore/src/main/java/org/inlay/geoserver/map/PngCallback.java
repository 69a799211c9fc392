package org.inlay.geoserver.map;

import java.awt.image.BufferedImage;
import java.awt.image.RenderedImage;
import java.io.IOException;
import java.io.OutputStream;
import org.geoserver.ows.AbstractDispatcherCallback;
import org.geoserver.ows.Request;
import org.geoserver.ows.Response;
import org.geoserver.platform.Operation;
import org.geoserver.wms.WMS;
import org.geoserver.wms.WMSMapContent;
import org.geoserver.wms.map.PNGMapResponse;
import org.geoserver.wms.map.RenderedImageMap;
import org.inlay.geoserver.Hook;
import org.inlay.geoserver.InlayLayers;
import org.inlay.output.png.PngWriter;

/** Has Inlay's own writer encode a true-colour PNG that the painter drew, with no other store. */
public final class PngCallback extends AbstractDispatcherCallback {
  /** GeoServer's default, in percent. Whoever sets more wants the smallest file. */
  private static final int FAST_COMPRESSION = 25;

  private final Hook hook = new Hook("PNG");

  @Override
  public Response responseDispatched(
      Request request, Operation operation, Object result, Response response) {
    return hook.attempt(
        () -> response.getClass() == PNGMapResponse.class && isOurs(result) ? new Png() : response,
        () -> response);
  }

  private static boolean isOurs(Object result) {
    if (!(result instanceof RenderedImageMap map) || !PngWriter.accepts(map.getImage())) {
      return false;
    }
    WMSMapContent content = map.getMapContext();
    return content != null
        && content.layers().stream().anyMatch(PaintedLayer.class::isInstance)
        && content.layers().stream()
            .allMatch(layer -> layer instanceof PaintedLayer || InlayLayers.isInlay(layer))
        && content.getRequest().getFormat().equalsIgnoreCase("image/png")
        && content.getPalette() == null
        && WMS.get().getPngCompression() <= FAST_COMPRESSION;
  }

  private static final class Png extends PNGMapResponse {
    Png() {
      super(WMS.get());
    }

    @Override
    public void formatImageOutputStream(
        RenderedImage image, OutputStream out, WMSMapContent content) throws IOException {
      PngWriter.write((BufferedImage) image, out);
    }
  }
}
