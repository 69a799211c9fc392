/** An external merge sort of opaque rows by their key bytes. */
@NullMarked
package org.inlay.tools.partition.sort;

import org.jspecify.annotations.NullMarked;
