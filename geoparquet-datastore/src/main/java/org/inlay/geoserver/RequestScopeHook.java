package org.inlay.geoserver;

import java.io.IOException;
import org.geoserver.ows.AbstractDispatcherCallback;
import org.geoserver.ows.Request;
import org.geoserver.ows.Response;
import org.geoserver.platform.Operation;
import org.inlay.datastore.OutputRules;
import org.inlay.datastore.RequestScope;

/** Keeps each WMS, WFS or tile request on one version of every dataset that it reads. */
public final class RequestScopeHook extends AbstractDispatcherCallback {
  @Override
  public Request init(Request request) {
    RequestScope.open();
    return request;
  }

  /** GetFeatureInfo has no callback that could put a hint on its queries. */
  @Override
  public Operation operationDispatched(Request request, Operation operation) {
    Object format = request.getKvp() == null ? null : request.getKvp().get("INFO_FORMAT");
    if (format != null) {
      RequestScope.useOutputRules(OutputRules.forFormat(format.toString(), false));
    }
    return operation;
  }

  /**
   * GeoServer ends an answer that fails part-way with status 200, and a CSV then looks whole. Asked
   * for an error status once the headers have left, the servlet container drops the connection.
   */
  @Override
  public Response responseDispatched(
      Request request, Operation operation, Object result, Response response) {
    RequestScope.translateLateFaults(
        fault -> new IOException(fault.getMessage(), FailedDownloads.report(fault)));
    return response;
  }

  /** GeoServer calls this once the response is written, however the request ends. */
  @Override
  public void finished(Request request) {
    RequestScope.noteFailure(request.getError());
    RequestScope.closeCurrent();
  }
}
