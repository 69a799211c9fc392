package org.geoserver.ows;

import java.util.Map;

public class Request {
  public native Map<String, Object> getKvp();

  public native Throwable getError();

  public native boolean isSOAP();
}
