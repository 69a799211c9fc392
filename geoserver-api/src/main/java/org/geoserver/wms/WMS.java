package org.geoserver.wms;

import org.geoserver.catalog.DimensionInfo;
import org.geoserver.catalog.ResourceInfo;
import org.geoserver.wms.dimension.DimensionDefaultValueSelectionStrategy;

public class WMS {
  private WMS() {}

  public static native WMS get();

  public native GetMapOutputFormat getMapOutputFormat(String format);

  public native DimensionDefaultValueSelectionStrategy getDefaultValueStrategy(
      ResourceInfo layer, String name, DimensionInfo dimension);

  public native int getPngCompression();

  public native boolean isAdvancedProjectionDensificationEnabled();

  public native boolean isDateLineWrappingHeuristicDisabled();

  public native int getMaxRenderingTime(GetMapRequest request);

  public native int getMaxRequestMemory();

  public native boolean isAdvancedProjectionHandlingEnabled();

  public native boolean isContinuousMapWrappingEnabled();
}
