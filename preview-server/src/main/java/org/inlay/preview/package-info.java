/** A small read-only WMS, WFS and map page, for trying a dataset without GeoServer. */
@NullMarked
package org.inlay.preview;

import org.jspecify.annotations.NullMarked;
