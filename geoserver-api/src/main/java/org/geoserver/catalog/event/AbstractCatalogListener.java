package org.geoserver.catalog.event;

public class AbstractCatalogListener implements CatalogListener {
  public native void handlePostModifyEvent(CatalogPostModifyEvent event);
}
