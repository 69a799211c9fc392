/** The engine that reads GeoParquet datasets. It knows nothing of GeoTools. */
@NullMarked
package org.inlay.core;

import org.jspecify.annotations.NullMarked;
