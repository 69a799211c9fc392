package org.inlay.geoserver.wfs;

import java.util.Map;
import org.geoserver.config.GeoServer;
import org.geoserver.ows.AbstractDispatcherCallback;
import org.geoserver.ows.Request;
import org.geoserver.ows.Response;
import org.geoserver.platform.Operation;
import org.geoserver.wfs.WFSGetFeatureOutputFormat;
import org.geoserver.wfs.request.FeatureCollectionResponse;
import org.inlay.geoserver.Hook;

/**
 * Replaces the output format that GeoServer has chosen for a GetFeature on an Inlay layer with a
 * {@link Download}. Other layers, and the formats of other extensions, are left as they are.
 */
public final class DownloadCallback extends AbstractDispatcherCallback {
  private static final String DEFAULT_ENCODER =
      Boolean.parseBoolean(System.getProperty("inlay.encoders", "true")) ? "any" : "geoserver";

  private final Hook hook = new Hook("downloads");
  private final GeoServer geoServer;

  public DownloadCallback(GeoServer geoServer) {
    this.geoServer = geoServer;
  }

  @Override
  public Response responseDispatched(
      Request request, Operation operation, Object result, Response response) {
    return hook.attempt(() -> choose(request, operation, result, response), () -> response);
  }

  private Response choose(Request request, Operation operation, Object result, Response response) {
    FeatureCollectionResponse results =
        result instanceof FeatureCollectionResponse given
            ? given
            : FeatureCollectionResponse.adapt(result);
    if (results == null) {
      return response;
    }
    String name = response.getClass().getName();
    if (name.equals("org.geoserver.wms.featureinfo.GetFeatureInfoResponse")
        && response.getMimeType(result, operation).matches(".*(json|javascript).*")) {
      JsonValues.embedIn(results, each -> false);
    }
    if (response instanceof WFSGetFeatureOutputFormat ordinary
        && name.startsWith("org.geoserver.wfs.")
        && results.getFeatures().stream()
            .anyMatch(each -> LayerFeatures.inlayLayer(each, geoServer.getCatalog()) != null)) {
      return new Download(geoServer, ordinary, encoderOption(request), request.isSOAP(), hook);
    }
    return response;
  }

  private static String encoderOption(Request request) {
    return request.getKvp() != null
            && request.getKvp().get("FORMAT_OPTIONS") instanceof Map<?, ?> options
            && options.get("ENCODER") instanceof String given
        ? given
        : DEFAULT_ENCODER;
  }
}
