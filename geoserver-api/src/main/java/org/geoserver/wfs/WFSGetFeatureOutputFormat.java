package org.geoserver.wfs;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import org.geoserver.catalog.Catalog;
import org.geoserver.config.GeoServer;
import org.geoserver.platform.Operation;
import org.geoserver.wfs.request.FeatureCollectionResponse;
import org.geoserver.wfs.response.WFSResponse;

public abstract class WFSGetFeatureOutputFormat extends WFSResponse {
  public WFSGetFeatureOutputFormat(GeoServer gs, Set<String> outputFormats) {
    super(gs, FeatureCollectionResponse.class);
  }

  @Override
  public native String getMimeType(Object value, Operation operation);

  @Override
  public native void write(Object value, OutputStream output, Operation operation)
      throws IOException;

  public native List<String> getCapabilitiesElementNames();

  protected native boolean canHandleInternal(Operation operation);

  protected native int getNumDecimals(List<?> collections, GeoServer geoServer, Catalog catalog);

  protected native String getExtension(FeatureCollectionResponse response);

  protected abstract void write(
      FeatureCollectionResponse results, OutputStream output, Operation operation)
      throws IOException;
}
