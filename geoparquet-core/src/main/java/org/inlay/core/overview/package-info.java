/** Stored overviews for maps: thinned levels of small features and simplified large ones. */
@NullMarked
package org.inlay.core.overview;

import org.jspecify.annotations.NullMarked;
