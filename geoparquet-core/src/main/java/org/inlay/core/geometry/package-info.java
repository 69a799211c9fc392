/** Boxes, the packed box tree and WKB. */
@NullMarked
package org.inlay.core.geometry;

import org.jspecify.annotations.NullMarked;
