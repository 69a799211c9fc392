/** Writes GeoParquet whose pages prune well. */
@NullMarked
package org.inlay.tools.write;

import org.jspecify.annotations.NullMarked;
