package org.geoserver.wms;

public class WMS {
  private WMS() {}

  public static native WMS get();

  public native GetMapOutputFormat getMapOutputFormat(String format);

  public native int getPngCompression();

  public native boolean isAdvancedProjectionDensificationEnabled();

  public native boolean isDateLineWrappingHeuristicDisabled();

  public native int getMaxRenderingTime(GetMapRequest request);

  public native int getMaxRequestMemory();

  public native boolean isAdvancedProjectionHandlingEnabled();

  public native boolean isContinuousMapWrappingEnabled();
}
