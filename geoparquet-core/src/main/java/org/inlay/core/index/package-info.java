/** The sidecar index: its format, and lookups by key. */
@NullMarked
package org.inlay.core.index;

import org.jspecify.annotations.NullMarked;
