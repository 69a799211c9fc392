/** The one byte-bounded cache of the process. */
@NullMarked
package org.inlay.core.cache;

import org.jspecify.annotations.NullMarked;
