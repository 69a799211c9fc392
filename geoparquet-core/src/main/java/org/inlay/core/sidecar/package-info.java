/** The container format of the files under {@code _inlay}. */
@NullMarked
package org.inlay.core.sidecar;

import org.jspecify.annotations.NullMarked;
