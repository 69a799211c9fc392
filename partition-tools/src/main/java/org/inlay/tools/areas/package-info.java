/** Finds the polygon that holds a point, for regions and for bins. */
@NullMarked
package org.inlay.tools.areas;

import org.jspecify.annotations.NullMarked;
