package org.geoserver.wms.map;

import org.geoserver.wms.GetMapOutputFormat;

public abstract class RenderedImageMapOutputFormat implements GetMapOutputFormat {
  private RenderedImageMapOutputFormat() {}
}
