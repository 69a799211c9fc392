/** Reads datasets as packed rows of one schema. */
@NullMarked
package org.inlay.tools.partition.source;

import org.jspecify.annotations.NullMarked;
