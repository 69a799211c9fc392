/** Reading one data file: attribute values, geometries, boxes and statistics. */
@NullMarked
package org.inlay.core.read;

import org.jspecify.annotations.NullMarked;
