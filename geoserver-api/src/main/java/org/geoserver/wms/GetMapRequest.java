package org.geoserver.wms;

import java.util.Map;

public class GetMapRequest {
  public native String getFormat();

  public native void setFormat(String format);

  public native Map<String, String> getRawKvp();

  public native Map<String, Object> getFormatOptions();
}
