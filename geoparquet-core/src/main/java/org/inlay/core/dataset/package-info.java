/** Finding a dataset's files, keeping up with changes, and indexing them. */
@NullMarked
package org.inlay.core.dataset;

import org.jspecify.annotations.NullMarked;
