package org.geoserver.gwc.config;

public class GWCConfig {
  public native boolean isDirectWMSIntegrationEnabled();
}
