/** Turns GeoJSON, CSV, GeoPackage and GDAL's other formats into GeoParquet. */
@NullMarked
package org.inlay.tools.input;

import org.jspecify.annotations.NullMarked;
