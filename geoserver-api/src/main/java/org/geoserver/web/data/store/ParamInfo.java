package org.geoserver.web.data.store;

public class ParamInfo {
  private ParamInfo() {}

  public native String getName();

  public native Class<?> getBinding();
}
