package org.geoserver.catalog.event;

public interface CatalogListener {}
