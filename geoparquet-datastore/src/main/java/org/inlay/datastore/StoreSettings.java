package org.inlay.datastore;

import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.inlay.core.dataset.Dataset;
import org.jspecify.annotations.Nullable;

/** A store's connection parameters other than its location, checked. Null means "not given". */
record StoreSettings(
    Dataset.Options options,
    @Nullable String namespace,
    @Nullable Integer layerDepth,
    @Nullable String idColumn,
    @Nullable CoordinateReferenceSystem crs,
    boolean decodesCrs) {}
