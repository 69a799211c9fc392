package org.geotools.map;

import java.util.Map;
import org.geotools.api.style.Style;
import org.geotools.geometry.jts.ReferencedEnvelope;

public abstract class Layer {
  protected Layer() {}

  public native String getTitle();

  public native void setTitle(String title);

  public native Map<String, Object> getUserData();

  public native Style getStyle();

  public abstract ReferencedEnvelope getBounds();

  public native void dispose();
}
