/** Counts features per polygon or per H3 cell. */
@NullMarked
package org.inlay.tools.bin;

import org.jspecify.annotations.NullMarked;
